// Counts of instructions in translated code. Each way out of a block has one counter, from which the rest follow.

import type { Kernel } from '#kernels/x86';
import type { Code } from '../../../rig/wasm/code';
import { add, load, store } from '../../../rig/wasm/i64';
import { Area, Reach } from '../kernel/terms';
import type { Instruction } from './site';

/** After so many of a block's instructions, the last of which may be a conditional jump that was taken. */
export interface Exit {
  readonly address: number;
  readonly instructions: readonly Instruction[];
  readonly count: number;
  readonly isTaken: boolean;
}

const MOST_EXITS: number = (Area.End - Area.Tallies) / 8;
/** More than one region can have. */
const EXITS_A_REGION = 4096;

export class Tallies {
  private exits: Exit[] = [];

  get isFull(): boolean {
    return this.exits.length + EXITS_A_REGION > MOST_EXITS;
  }

  count(exit: Exit): Code {
    const counter = Area.Tallies + 8 * (this.exits.push(exit) - 1);
    return store(8, counter, add(load(8, counter), 1));
  }

  /** Adds what has been counted to the interpreter's counts. The translations must then be dropped. */
  settle({ memory: { buffer } }: Kernel): void {
    if (this.exits.length === 0) return;
    const [tallies, runs, taken] = [Area.Tallies, Area.Runs, Area.Taken].map((at) => new BigUint64Array(buffer, at));
    for (const [number, { address, instructions, count, isTaken }] of this.exits.entries()) {
      const times = tallies[number];
      tallies[number] = 0n;
      for (let at = 0, start = address; times > 0n && at < count && start < Reach.Conventional; at++) {
        runs[start] += times;
        if (isTaken && at === count - 1) taken[start] += times;
        start += instructions[at].length;
      }
    }
    this.exits = [];
  }
}
