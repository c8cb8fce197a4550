// A device on the processor's bus. It lists its ports and memory, and the board routes accesses to it.

export interface MemoryRange {
  readonly start: number;
  readonly end: number;
}

export interface Device {
  readonly ports: readonly number[];
  /** What a program can write to. Memory that no device claims is read-only. */
  readonly memory?: readonly MemoryRange[];
  /** True if what a read returns does not depend on the time, and a second read changes nothing. A loop that polls it is then quick. */
  readonly isSteady?: boolean;
  /** True if a write may change when its next interrupt is due. Such a write ends the processor's run. */
  readonly movesEvents?: boolean;
  /** All that can change in it, which snapshots copy. */
  readonly stateful: readonly object[];
  readPort(port: number): number;
  writePort?(port: number, value: number): void;
}

/** Ends the run, because the program has asked for something that is not simulated. */
export type Refuse = (message: string) => never;

export function portsFrom(first: number, last: number): number[] {
  const ports: number[] = [];
  for (let port = first; port <= last; port++) ports.push(port);
  return ports;
}
