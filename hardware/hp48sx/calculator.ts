// The board with a Saturn behind it, which runs whatever ROM it is given. The processor runs from one event to the next:
// the end of the tick, a timer passing zero, or an instruction that tells a device something.

import { hex } from '../rig/base/text';
import type { Input, Model } from '../rig/contract/machine';
import { PagedMemory } from '../rig/contract/snapshot';
import { Crash } from '../rig/contract/stop';
import { CALCULATOR, CalculatorBoard } from './boards/board';
import { Interrupts } from './boards/interrupts';
import { IoBlock } from './boards/io-block';
import { Beeper } from './devices/beeper';
import { ADDRESS_MASK } from './devices/memory';
import { COUNTS_PER_SECOND, COUNTS_PER_TICK } from './devices/timers';
import { Processor, type Wiring } from './saturn/processor';

/** About 2 MHz. */
const CYCLES_PER_COUNT = 244;
export const CYCLES_PER_TICK: number = CYCLES_PER_COUNT * COUNTS_PER_TICK;
export const CYCLES_PER_SECOND: number = CYCLES_PER_COUNT * COUNTS_PER_SECOND;
const INTERRUPT_HANDLER = 0x0000f;
const SHUTDN_NIBBLES = 3;

export type Drop = Extract<Input, { kind: 'drop' }>;

export class SaturnCalculator extends CalculatorBoard {
  readonly interrupts: Interrupts = new Interrupts(this.matrix, this.timers);
  readonly beeper: Beeper = new Beeper();
  readonly state: { cycle: number; counted: number; slept: number; instructions: number; keysMoved: boolean } = {
    /** How far into the tick the processor is. An instruction that runs past the end takes from the next one. */
    cycle: 0,
    /** How far into the tick the timers are, in their own counts. */
    counted: 0,
    /** The cycles of the last tick that were spent asleep. */
    slept: 0,
    instructions: 0,
    /** Whether a key went down or up in the last tick. */
    keysMoved: false,
  };
  /** The files that have been handed in, for the program to take. */
  readonly tray: Drop[] = [];
  readonly stateful: readonly object[];
  private readonly io: IoBlock = new IoBlock(this.memory, this.lcd, this.timers, this.interrupts);
  /** The cycle at which the present run would end. */
  private horizon = 0;
  private hasRom = false;

  constructor(readonly processor: Processor = Processor.take()) {
    super(processor.memory);
    processor.connect(this.wiring());
    const parts = [this.interrupts.state, this.beeper.state, this.state, this.tray];
    this.stateful = [processor.chip, new PagedMemory(this.memory.ram), ...this.deviceState, ...parts];
  }

  get isAsleep(): boolean {
    return this.interrupts.state.isAsleep;
  }

  /** Until there is one, a tick does nothing. */
  insert(rom: Uint8Array): void {
    this.processor.insert(rom);
    this.hasRom = true;
  }

  override input(input: Input): void {
    if (input.kind === 'drop') this.tray.push(Object.freeze({ ...input }));
    else super.input(input);
  }

  tick(): void {
    if (!this.hasRom) return;
    const { state, interrupts } = this;
    this.processor.refresh();
    this.beeper.beginTick();
    state.slept = 0;
    state.keysMoved = this.matrix.state.waiting.length > 0 && this.matrix.settle();
    if (state.keysMoved) interrupts.sense();
    while (state.cycle < CYCLES_PER_TICK) {
      this.horizon = Math.min(COUNTS_PER_TICK, state.counted + this.timers.untilWrap) * CYCLES_PER_COUNT;
      if (interrupts.isAwake()) this.runToHorizon();
      else this.sleepToHorizon();
      this.bringTimersTo(state.cycle);
    }
    state.cycle -= CYCLES_PER_TICK;
    state.counted -= COUNTS_PER_TICK;
  }

  tone(): number {
    return this.beeper.tone;
  }

  /** A nibble as a read would give it, but with no effect on any device. */
  inspect(address: number): number {
    const { processor } = this;
    const offset = processor.ioOffsetOf(address);
    if (offset === undefined) return processor.peek(address, 1);
    return processor.crcNibbleAt(offset) ?? this.io.peek(offset, this.state.counted);
  }

  /**
   * Has the sleeping processor run a subroutine, outside time and with no interrupts, and says whether it returned within
   * so many ticks' worth of runs. Only the RAM is left changed.
   */
  callWhileAsleep(address: number, runs: number): boolean {
    const { processor, interrupts, state } = this;
    const [chip, resumeAt] = [processor.chip.slice(), processor.get('pc')];
    const parts = [state, interrupts.state, this.timers.state, this.matrix.state, this.beeper.state];
    const before = parts.map((part) => ({ ...part }));
    processor.push((resumeAt - SHUTDN_NIBBLES) & ADDRESS_MASK);
    processor.set('pc', address);
    processor.refresh();
    interrupts.state.isAsleep = false;
    this.horizon = 0;
    for (let left = runs; left > 0 && !this.isAsleep && processor.run(CYCLES_PER_TICK); left--);
    const hasReturned = this.isAsleep && processor.get('pc') === resumeAt;
    processor.chip.set(chip);
    for (const [at, part] of parts.entries()) Object.assign(part, before[at]);
    return hasReturned;
  }

  dispose(): void {
    this.processor.dispose();
  }

  private runToHorizon(): void {
    const { processor, state } = this;
    if (this.interrupts.take()) {
      processor.push(processor.get('pc'));
      processor.set('pc', INTERRUPT_HANDLER);
    }
    const isDefined = processor.run(this.horizon - state.cycle);
    state.instructions += processor.executed;
    if (!isDefined) throw new Crash('the instruction there is undefined', hex(processor.get('pc'), 5));
    state.cycle = this.now;
  }

  private sleepToHorizon(): void {
    this.state.slept += this.horizon - this.state.cycle;
    this.state.cycle = this.horizon;
  }

  /** The cycle that a run has reached. */
  private get now(): number {
    return this.horizon - this.processor.budget;
  }

  private bringTimersTo(cycle: number): void {
    const counts = Math.floor(cycle / CYCLES_PER_COUNT) - this.state.counted;
    if (counts <= 0) return;
    this.state.counted += counts;
    this.timers.advance(counts);
  }

  private wiring(): Wiring {
    const { interrupts, io } = this;
    const { state } = interrupts;
    return {
      readIo: (offset) => {
        this.bringTimersTo(this.now);
        return io.read(offset, this.state.counted);
      },
      writeIo: (offset, nibble) => {
        this.bringTimersTo(this.now);
        io.write(offset, nibble);
      },
      readIn: () => state.sensed,
      writeOut: (lines) => {
        this.matrix.writeOut(lines);
        this.beeper.drive(lines, this.now / CYCLES_PER_SECOND);
        interrupts.sense();
      },
      shutDown: () => {
        state.isAsleep = true;
      },
      allowKeys: () => {
        state.areKeysAllowed = true;
      },
      holdBackKeys: () => {
        state.areKeysAllowed = false;
      },
      rearmKeys: () => interrupts.rearmKeys(),
      endInterrupt: () => {
        state.isInService = false;
      },
    };
  }
}

export const saturnCalculator: Model<SaturnCalculator> = {
  ...CALCULATOR,
  summary: 'HP48SX calculator: Saturn processor, 131x64 LCD, 49 keys, beeper',
  peer: false,
  takesFiles: true,
  create: () => new SaturnCalculator(),
};
