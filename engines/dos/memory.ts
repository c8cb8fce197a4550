/** The machine's memory, by linear address. */
export interface Memory {
  byte(address: number): number;
  word(address: number): number;
  setByte(address: number, value: number): void;
  setWord(address: number, value: number): void;
  read(address: number, length: number): Uint8Array;
  write(address: number, bytes: Uint8Array): void;
  /**
   * Marks bytes as uninitialised: executing one is a crash, until `write` or the program has stored something there.
   */
  makeBlank(start: number, end: number): void;
}
