// What DOS needs of the machine under it.

type Name = `${'a' | 'b' | 'c' | 'd'}${'x' | 'h' | 'l'}` | 'si' | 'di' | 'bp' | 'sp' | 'ds' | 'es' | 'ss';

/** What is stored in one is cut to its size. */
export type Registers = Record<Name, number>;

export interface Memory {
  byte(address: number): number;
  word(address: number): number;
  setByte(address: number, value: number): void;
  setWord(address: number, value: number): void;
  read(address: number, length: number): Uint8Array;
  write(address: number, bytes: Uint8Array): void;
  /** To run these bytes is a crash, until `write` or the program has put something there. */
  makeBlank(start: number, end: number): void;
}

export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

export interface Clock {
  readonly date: CalendarDate;
  /** Says whether there is such a day. */
  setDate(date: CalendarDate): boolean;
  /** Since midnight. */
  hundredths: number;
}

/**
 * How a call ends. All but the first are errands in the machine's own code, after which the call is made again: to look
 * for a key, to wait for one, or to let INT 23h deal with Ctrl+C.
 */
export type Ending = 'return' | 'peekKey' | 'readKey' | 'break';

/** A call finds the frame of its interrupt on top of the stack, and returns through whatever frame it leaves there. */
export interface Computer {
  readonly registers: Registers;
  readonly memory: Memory;
  readonly clock: Clock;
  /** The far address of a routine that only returns. */
  readonly emptyRoutine: { readonly segment: number; readonly offset: number };
  push(word: number): void;
  pop(): number;
  returnCarry(isSet: boolean): void;
  returnZero(isSet: boolean): void;
  endWith(ending: Ending): void;
  /** Says that this call has changed nothing outside the registers and memory. */
  noteHarmless(): void;
  /** Lets time pass for work on so many bytes. */
  charge(bytes: number): void;
  /** Text is a character a byte, here and in all of DOS. */
  show(text: string): void;
  readonly column: number;
  /** From Unicode. */
  encode(text: string): string;
  /** Takes Ctrl+C or Ctrl+Break if it is the next key. */
  takeBreak(): boolean;
  discardKeys(): void;
  /** The last program has ended. */
  switchOff(): void;
  /** Ends the run, for want of something that is not simulated, unless it is the user's input that is wrong. */
  refuse(message: string, cause?: 'input'): never;
  /** The same, where the program is at fault. */
  crash(message: string): never;
}
