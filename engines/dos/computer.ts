// What DOS needs of the machine under it.
import type { Executable } from './executable';
import type { Memory } from './memory';

type Name = `${'a' | 'b' | 'c' | 'd'}${'x' | 'h' | 'l'}` | 'si' | 'di' | 'bp' | 'sp' | 'ds' | 'es' | 'ss';

/** A value stored in a register is truncated to its width. */
export type Registers = Record<Name, number>;

export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

export interface Clock {
  readonly date: CalendarDate;
  /** Returns false, and changes nothing, if the date is invalid. */
  setDate(date: CalendarDate): boolean;
  /** Since midnight. */
  hundredths: number;
}

/**
 * How a call ends. `idle` calls INT 28h before it returns. Three run an 8086 routine and then retry the call: `peekKey`
 * looks for a key, `readKey` waits for one, and `break` calls INT 23h for Ctrl+C.
 */
export type Ending = 'return' | 'idle' | 'peekKey' | 'readKey' | 'break';

/**
 * A call starts with its INT's frame (IP, CS, flags) on top of the stack, and ends with an IRET through the frame
 * there.
 */
export interface Computer {
  readonly registers: Registers;
  readonly memory: Memory;
  readonly clock: Clock;
  /** The names of the character devices that the machine has before DOS starts, such as EMS's. */
  readonly drivers: readonly string[];
  push(word: number): void;
  pop(): number;
  returnCarry(isSet: boolean): void;
  returnZero(isSet: boolean): void;
  endWith(ending: Ending): void;
  /** Says that this call has changed nothing outside the registers and memory. */
  noteNoSideEffect(): void;
  /** Spends the emulated time that processing this many bytes takes. */
  charge(bytes: number): void;
  /** Writes to the screen. Text has one character per byte, here and in all of DOS. */
  show(text: string): void;
  /** Converts Unicode to DOS's text. */
  encode(text: string): string;
  /** The word at the head of the BIOS's buffer. */
  readonly nextKey: number | undefined;
  dropKey(): void;
  discardKeys(): void;
  /** For symbols and debuggers: a program or an overlay is about to be put at this segment. */
  noteLoad(path: string, executable: Executable, segment: number): void;
  /** For the same: the current program is about to end, and the registers are still its own. */
  noteExit(): void;
  /** The last program has ended. */
  switchOff(): void;
  /** Ends the run because something is not simulated or, with the cause `input`, because the user's input is wrong. */
  refuse(message: string, cause?: 'input'): never;
  /** Ends the run because a division has overflowed. */
  crashOnDivision(): never;
}
