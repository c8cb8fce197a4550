// What the 8086 and the Saturn have in common. Each is a kernel that spends a budget of clocks, and a translator.
import type { Stateful } from '../contract/snapshot';

/** The part of a kernel's `Cpu` record by which it is run. */
export interface RunRegisters {
  /** Clocks left to spend. An instruction starts as long as there is one, so the last of a run may overdraw. */
  budget: number;
  /** Instructions in this run. */
  executed: number;
}

export abstract class KernelProcessor<Bus> implements Stateful {
  abstract readonly registers: RunRegisters;
  abstract readonly stateful: readonly object[];
  /** The time at which the last run was to end, and the instructions before that run. */
  readonly totals = { clocks: 0, instructions: 0 };

  abstract connect(bus: Bus): void;

  /** Runs to the end of the first instruction that reaches this time, or that may have moved a device's next event. */
  abstract runTo(time: number): void;

  /** Gives the kernel's instance back for reuse. */
  abstract dispose(): void;

  /** In clocks. It is right in the middle of a run too. */
  get now(): number {
    return this.totals.clocks - this.registers.budget;
  }

  set now(time: number) {
    this.totals.clocks = time + this.registers.budget;
  }

  get instructions(): number {
    return this.totals.instructions + this.registers.executed;
  }

  set instructions(count: number) {
    this.totals.instructions = count - this.registers.executed;
  }

  /** Begins a run, with the budget that ends it at this time. */
  aimAt(time: number): void {
    const { registers, totals } = this;
    totals.instructions = this.instructions;
    registers.executed = 0;
    registers.budget = time - this.now;
    totals.clocks = time;
  }
}
