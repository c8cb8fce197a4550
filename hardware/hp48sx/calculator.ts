// The board with a Saturn behind it, which runs whatever firmware it is given. The processor runs from one event to the next:
// the end of the tick, a timer passing zero, or an instruction that tells a device something.

import { hex } from '../rig/base/text';
import type { Input, Model } from '../rig/contract/machine';
import { Crash } from '../rig/contract/stop';
import { CALCULATOR, CalculatorBoard } from './boards/board';
import { CycleMeter } from './boards/cycle-meter';
import { Interrupts } from './boards/interrupts';
import { IoBlock } from './boards/io-block';
import { Beeper } from './devices/beeper';
import { ADDRESS_MASK, RAM_START } from './devices/memory';
import { COUNTS_PER_SECOND, COUNTS_PER_TICK } from './devices/timers';
import type { Bus } from './saturn/processor';
import { Processor } from './saturn/processor';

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
  readonly meter: CycleMeter = new CycleMeter();
  readonly state = {
    /** How far into the tick the timers are, in their own counts. */
    counted: 0,
    /** The cycles of the last tick that were spent asleep. */
    slept: 0,
    /** Whether a key went down or up in the last tick. */
    keysMoved: false,
  };
  /** The files that have been handed in, for the program to take. */
  readonly tray: Drop[] = [];
  readonly stateful: readonly object[];
  private readonly io: IoBlock = new IoBlock(this.memory, this.lcd, this.timers, this.interrupts);
  private hasFirmware = false;

  /** The processor's `now` is its cycle within the tick. An instruction that runs past the end takes from the next one. */
  constructor(readonly processor: Processor = new Processor()) {
    super(processor.memory);
    processor.connect(this.bus());
    const parts = [this.interrupts.state, this.beeper.state, this.meter.state, this.state, this.tray];
    this.stateful = [...processor.stateful, ...this.deviceState, ...parts];
  }

  get isAsleep(): boolean {
    return this.interrupts.state.isAsleep;
  }

  /** Until there is one, a tick does nothing. */
  insert(firmware: Uint8Array): void {
    this.processor.insert(firmware);
    this.hasFirmware = true;
  }

  override input(input: Input): void {
    if (input.kind === 'drop') this.tray.push(Object.freeze({ ...input }));
    else if (input.kind === 'mark') this.meter.mark();
    else super.input(input);
  }

  tick(): void {
    if (!this.hasFirmware) return;
    const { processor, state, interrupts } = this;
    processor.refresh();
    this.beeper.beginTick();
    state.slept = 0;
    state.keysMoved = this.matrix.state.waiting.length > 0 && this.matrix.settle();
    if (state.keysMoved) interrupts.sense();
    while (processor.now < CYCLES_PER_TICK) {
      const event = Math.min(COUNTS_PER_TICK, state.counted + this.timers.untilWrap) * CYCLES_PER_COUNT;
      if (interrupts.isAwake()) this.runTo(event);
      else this.sleepTo(event);
      this.catchUp();
    }
    processor.now -= CYCLES_PER_TICK;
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
    const { registers } = processor;
    const saved = processor.state.slice();
    const resumeAt = registers.pc;
    const parts = [state, processor.totals, interrupts.state, this.timers.state, this.matrix.state, this.beeper.state];
    const before = parts.map((part) => ({ ...part }));
    processor.push((resumeAt - SHUTDN_NIBBLES) & ADDRESS_MASK);
    registers.pc = address;
    processor.refresh();
    interrupts.state.isAsleep = false;
    for (let left = runs; left > 0 && !this.isAsleep && !processor.isStuck; left--) {
      // Each run is before the tick's start, so the timers never catch up with it.
      processor.now = -CYCLES_PER_TICK;
      processor.runTo(0);
    }
    const hasReturned = this.isAsleep && registers.pc === resumeAt;
    processor.state.set(saved);
    for (const [at, part] of parts.entries()) Object.assign(part, before[at]);
    return hasReturned;
  }

  dispose(): void {
    this.processor.dispose();
  }

  private runTo(event: number): void {
    const { processor } = this;
    const { registers } = processor;
    if (this.interrupts.take()) {
      processor.push(registers.pc);
      registers.pc = INTERRUPT_HANDLER;
    }
    const { now } = processor;
    if (this.interrupts.state.sensed !== 0) this.meter.noteKey();
    processor.runTo(event);
    this.meter.noteRun(processor.now - now);
    if (this.isAsleep) this.meter.noteSleep(Math.max(registers.pc, processor.returnAddress) < RAM_START);
    if (processor.isStuck) throw new Crash('the instruction there is undefined', hex(registers.pc, 5));
  }

  private sleepTo(event: number): void {
    this.state.slept += event - this.processor.now;
    this.processor.now = event;
  }

  /** Advances the timers to the processor's time. */
  private catchUp(): void {
    const counts = Math.floor(this.processor.now / CYCLES_PER_COUNT) - this.state.counted;
    if (counts <= 0) return;
    this.state.counted += counts;
    this.timers.advance(counts);
  }

  private bus(): Bus {
    const { interrupts, io } = this;
    const { state } = interrupts;
    return {
      readIo: (offset) => {
        this.catchUp();
        return io.read(offset, this.state.counted);
      },
      writeIo: (offset, nibble) => {
        this.catchUp();
        io.write(offset, nibble);
      },
      readIn: () => state.sensed,
      writeOut: (lines) => {
        this.matrix.writeOut(lines);
        this.beeper.drive(lines, this.processor.now / CYCLES_PER_SECOND);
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
  countsClocks: true,
  create: () => new SaturnCalculator(),
};
