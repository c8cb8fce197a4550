// A second calculator, on which the firmware is asked to compile or to show an object. It has a copy of the first one's memory,
// and so the same libraries and modes, while the first one's command line, last arguments and clock are left as they were.
import { CELL, cellOf, END_OF_COMPOSITE, PROLOGUE } from '../../../engines/rpl/objects';
import { SaturnCalculator } from '../../../hardware/hp48sx/calculator';
import type { CalculatorModel } from '../../../hardware/hp48sx/models';
import type { CardSizes } from '../../../hardware/hp48sx/saturn/processor';
import { RplMemory } from './memory';
import { PATIENCE_TICKS, Settling } from './settling';
import { findVariable } from './variables';

/** A sleeping calculator's memory. It is frozen, so snapshots share it, and it shares its pages with the copy before it. */
export interface MemoryCopy {
  readonly firmware: Uint8Array;
  readonly model: CalculatorModel;
  readonly cardSizes: CardSizes;
  /** For the map of the memory controller. */
  readonly chip: Uint8Array;
  readonly memories: readonly (readonly Int32Array[])[];
}

/** They are in the directory that has no name. */
const ALARMS = 'HOME//Alarms';
const FLAG = { clock: -40, userKeys: -62 } as const;

export function copyOf({ processor, model, cardSizes }: SaturnCalculator, firmware: Uint8Array): MemoryCopy {
  const memories = processor.memories.map((memory) => memory.save());
  return Object.freeze({ firmware, model, cardSizes, chip: processor.state.slice(), memories });
}

export class Spare {
  readonly memory: RplMemory;
  private readonly settling: Settling;

  private constructor(machine: SaturnCalculator) {
    this.memory = new RplMemory(machine);
    this.settling = new Settling(machine);
  }

  /** With the memory as it was. Nothing may be run. */
  static asleep<T>(copy: MemoryCopy, use: (memory: RplMemory) => T): T {
    return Spare.with(copy, copy.memories, ({ memory }) => {
      memory.machine.processor.state.set(copy.chip);
      return use(memory);
    });
  }

  /**
   * Started warm, which keeps the variables and empties the stack; or `isCleared`, with no variable and no library. Gives
   * nothing if it does not start.
   */
  static started<T>(copy: MemoryCopy, isCleared: boolean, use: (spare: Spare) => T): T | undefined {
    return Spare.with(copy, isCleared ? [] : copy.memories, (spare) => {
      if (!isCleared) spare.silenceAlarms(copy);
      if (!spare.settling.boot(isCleared)) return undefined;
      for (const flag of Object.values(FLAG)) spare.memory.setFlag(flag, false);
      return use(spare);
    });
  }

  private static with<T>(copy: MemoryCopy, memories: MemoryCopy['memories'], use: (spare: Spare) => T): T {
    const machine = new SaturnCalculator();
    try {
      machine.insert(copy.firmware, copy.model, copy.cardSizes);
      for (const [at, saved] of memories.entries()) machine.processor.memories[at].restore(saved);
      return use(new Spare(machine));
    } finally {
      machine.dispose();
    }
  }

  /** An alarm would run its program in the middle of the work, so their list is made to end at once. Call before it starts. */
  private silenceAlarms({ chip }: MemoryCopy): void {
    const { memory } = this;
    const { state } = memory.machine.processor;
    const atPowerUp = state.slice();
    state.set(chip);
    const alarms = findVariable(memory, ALARMS);
    if (alarms !== undefined && memory.peek(alarms, CELL) === PROLOGUE.list)
      memory.write(alarms + CELL, cellOf(END_OF_COMPOSITE));
    state.set(atPowerUp);
  }

  /** Runs a routine of the firmware on one argument. Gives the addresses on the stack, or none if there was no room. */
  call(routine: number, argument: Uint8Array): number[] {
    const { memory, settling } = this;
    const program = Uint8Array.from([PROLOGUE.program, routine, END_OF_COMPOSITE].flatMap((cell) => cellOf(cell)));
    memory.clearError();
    const hasRun = memory.push(argument) && memory.push(program) && settling.tap('eval', PATIENCE_TICKS);
    return hasRun && memory.isSound && !memory.hasRunOut ? memory.levels() : [];
  }
}
