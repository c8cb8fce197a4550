// How a device is plugged in behind a processor: it claims ports and memory, and the board sends it what falls there.

export interface MemoryRange {
  readonly start: number;
  readonly end: number;
}

export interface Device {
  readonly ports: readonly number[];
  /** What a program can write to. Memory that no device claims is read-only. */
  readonly memory?: readonly MemoryRange[];
  /** Whether a read gives the same whenever it is made, so that a loop which polls it may be skipped as idle. */
  readonly isSteady?: boolean;
  /** Whether a write may move its next interrupt, which ends the processor's run. */
  readonly movesEvents?: boolean;
  /** What snapshots keep of it, beyond the chips that every board has. */
  readonly stateful?: readonly object[];
  readPort(port: number): number;
  writePort?(port: number, value: number): void;
}

export function portsFrom(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}
