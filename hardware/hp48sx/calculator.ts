// The board with a Saturn behind it, which becomes the model whose firmware it is given. The processor runs from one event to
// the next: the end of the tick, a timer passing zero, or an instruction that tells a device something.

import { hex } from '../rig/base/text';
import type { Input, Model } from '../rig/contract/machine';
import type { Picture } from '../rig/contract/picture';
import { Crash } from '../rig/contract/stop';
import { CALCULATOR, CalculatorBoard } from './boards/board';
import { CycleMeter } from './boards/cycle-meter';
import { Interrupts } from './boards/interrupts';
import { IoBlock } from './boards/io-block';
import { Beeper } from './devices/beeper';
import { Blend, sharesOf } from './devices/blend';
import { HEIGHT, isShade, LAST_ROW_AT, WIDTH } from './devices/lcd';
import { ADDRESS_MASK } from './devices/memory';
import { COUNTS_PER_SECOND, COUNTS_PER_TICK } from './devices/timers';
import { type CalculatorModel, SX } from './models';
import { type Bus, type CardSizes, Processor } from './saturn/processor';

const NO_CARDS: CardSizes = [0, 0];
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
    /** The count of instructions when the blend last had a refresh. */
    blendedAt: 0,
  };
  /** The files that have been handed in, for the program to take. */
  readonly tray: Drop[] = [];
  model: CalculatorModel = SX;
  cardSizes: CardSizes = NO_CARDS;
  /** Hears where code in RAM reads nothing, or writes to no RAM. */
  onStray?: (address: number) => void;
  private readonly io: IoBlock = new IoBlock(this.memory, this.lcd, this.timers, this.interrupts);
  private hasFirmware = false;
  private blend?: Blend;

  /** The processor's `now` is its cycle within the tick. An instruction that runs past the end takes from the next one. */
  constructor(readonly processor: Processor = new Processor()) {
    super(processor.memory);
    processor.connect(this.bus());
  }

  get stateful(): readonly object[] {
    const parts = [this.interrupts.state, this.beeper.state, this.meter.state, this.state, this.tray];
    return [...this.processor.stateful, ...this.deviceState, ...parts, ...(this.blend ? [this.blend.state] : [])];
  }

  get isAsleep(): boolean {
    return this.interrupts.state.isAsleep;
  }

  get cyclesPerTick(): number {
    return this.model.cyclesPerCount * COUNTS_PER_TICK;
  }

  get cyclesPerSecond(): number {
    return this.model.cyclesPerCount * COUNTS_PER_SECOND;
  }

  /** Until there is firmware, a tick does nothing. The cards are empty. */
  insert(firmware: Uint8Array, model: CalculatorModel = SX, cardSizes: CardSizes = NO_CARDS): void {
    this.processor.insert(firmware, model.wiring, cardSizes);
    this.model = model;
    this.cardSizes = cardSizes;
    this.lcd.usualContrast = model.usualContrast;
    this.io.cardStatus = model.ports.reduce((bits, { status }, at) => (cardSizes[at] ? bits | status : bits), 0);
    this.hasFirmware = true;
  }

  /** From now on its pictures are of so many refreshes. */
  startBlend(refreshes: number): void {
    this.blend = new Blend(refreshes, this.lcd.scan());
    this.state.blendedAt = this.processor.instructions;
  }

  override picture(): Picture {
    const { blend, lcd } = this;
    if (!blend) return lcd.picture();
    return { width: WIDTH, height: HEIGHT, pixels: blend.pixels(), palette: lcd.palette(sharesOf(blend.refreshes)) };
  }

  /** In a blend, the panel is a byte a pixel. */
  override visible(): Uint8Array {
    if (!this.blend) return super.visible();
    const indicators = this.indicators();
    const bytes = new Uint8Array(WIDTH * HEIGHT + indicators.length);
    bytes.set(this.blend.pixels());
    bytes.set(indicators, WIDTH * HEIGHT);
    return bytes;
  }

  /** What looks dark, laid out as a GROB. */
  ink(): Uint8Array {
    return this.blend?.mostlyDark() ?? this.lcd.scan();
  }

  override input(input: Input): void {
    if (input.kind === 'drop') this.tray.push(Object.freeze({ ...input }));
    else if (input.kind === 'mark') this.meter.mark();
    else super.input(input);
  }

  tick(): void {
    if (!this.hasFirmware) return;
    const { processor, state, interrupts, blend } = this;
    processor.refresh();
    this.beeper.beginTick();
    state.slept = 0;
    state.keysMoved = this.matrix.state.waiting.length > 0 && this.matrix.settle();
    if (state.keysMoved) interrupts.sense();
    if (blend) {
      // A program starts on its next plane as the row counter reaches 0, so by the end of the tick it is too late.
      this.passTo(LAST_ROW_AT);
      blend.add(state.blendedAt === processor.instructions ? undefined : this.lcd.scan());
      state.blendedAt = processor.instructions;
    }
    this.passTo(COUNTS_PER_TICK);
    processor.now -= this.cyclesPerTick;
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
      processor.now = -this.cyclesPerTick;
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

  /** To so many counts into the tick. */
  private passTo(counts: number): void {
    const { cyclesPerCount } = this.model;
    while (this.processor.now < counts * cyclesPerCount) {
      const event = Math.min(counts, this.state.counted + this.timers.untilWrap) * cyclesPerCount;
      if (this.interrupts.isAwake()) this.runTo(event);
      else this.sleepTo(event);
      this.catchUp();
    }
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
    if (this.isAsleep) this.meter.noteSleep(Math.max(registers.pc, processor.returnAddress) < this.model.ramStart);
    if (processor.isStuck) throw new Crash('the instruction there is undefined', hex(registers.pc, 5));
  }

  private sleepTo(event: number): void {
    this.state.slept += event - this.processor.now;
    this.processor.now = event;
  }

  /** Advances the timers to the processor's time. */
  private catchUp(): void {
    const counts = Math.floor(this.processor.now / this.model.cyclesPerCount) - this.state.counted;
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
      stray: (address) => this.onStray?.(address),
      readIn: () => state.sensed,
      writeOut: (lines) => {
        this.matrix.writeOut(lines);
        this.beeper.drive(lines, this.processor.now / this.cyclesPerSecond);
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
  summary: 'HP48SX or GX calculator: Saturn processor, 131x64 LCD, 49 keys, beeper, two card ports',
  isShade,
  peer: false,
  takesFiles: true,
  countsClocks: true,
  create: () => new SaturnCalculator(),
};
