// Looking on while the processor runs. An observer changes nothing: a run is the same with it and without.

import type { Kernel } from '#kernels/x86';
import { Area, Guard, History, Observing, type Op, Reach } from './kernel/terms';

export interface AddressRange {
  readonly start: number;
  readonly end: number;
}

export const ALL_MEMORY: AddressRange = { start: 0, end: Reach.Bytes };

export const meets = (range: AddressRange, start: number, end: number): boolean =>
  start < range.end && end > range.start;

/** What it does not ask for still runs as translated code. It may throw, and the machine is then good only to look at. */
export interface Observer {
  /** The instructions that start here are reported by `beforeStep`. */
  readonly traced?: readonly AddressRange[];
  /** Stores here are reported by `beforeStore`, whether they are an instruction's or a service's. */
  readonly watched?: readonly AddressRange[];
  /** Whether instructions and taken jumps are counted, for `takeCounts`. */
  readonly counts?: boolean;
  beforeStep?(): void;
  /** It may be of a block that only partly meets what is watched. */
  beforeStore?(address: number, length: number): void;
  /** The processor is about to answer INTR. */
  beforeInterrupt?(): void;
  /** It is at the start of any interrupt's handler. `ip` is of the last instruction that began. */
  afterInterrupt?(vector: number, ip: number): void;
  /** After a call, a return, or a far or indirect jump. The arguments are from before it, and `next` is the IP that follows it. */
  afterTransfer?(op: Op, cs: number, ip: number, next: number, sp: number): void;
  /** What follows may turn out to be one round of a loop that changes nothing. */
  beforeRound?(): void;
  /** It has, and so many more rounds have just been skipped. */
  afterRounds?(rounds: number, clocksARound: number): void;
}

/** By address, from the start of a range: how often an instruction there has run, and how often it has jumped. */
export interface Counts {
  readonly runs: BigUint64Array;
  readonly taken: BigUint64Array;
}

export function modesOf({ traced, watched, counts, afterTransfer }: Observer): number {
  const steps = traced ? Observing.Steps : 0;
  const stores = watched ? Observing.Stores : 0;
  return steps | stores | (counts ? Observing.Counts : 0) | (afterTransfer ? Observing.Calls : 0);
}

/** Sets or clears the bits by which the kernel knows what to report. */
export function markRanges(kernel: Kernel, { traced = [], watched = [] }: Observer, isSet: boolean): void {
  for (const { start, end } of traced)
    kernel.changeHistory(start, end - start, History.Traced, isSet ? History.Traced : 0);
  for (const { start, end } of watched)
    kernel.changeGuards(start, Math.min(end, Reach.Bytes) - start, Guard.Watched, isSet ? Guard.Watched : 0);
}

/** The kernel's own counters. */
export function countsIn({ memory: { buffer } }: Kernel, { start, end }: AddressRange): Counts {
  const [from, to] = [start, end].map((address) => Math.min(address, Reach.Conventional));
  const view = (area: Area): BigUint64Array => new BigUint64Array(buffer, area + 8 * from, to - from);
  return { runs: view(Area.Runs), taken: view(Area.Taken) };
}
