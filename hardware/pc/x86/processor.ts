// The typed wrapper of the x86's kernel and its translator.

import instantiate, { type Imports, type Kernel, RECORDS } from '#kernels/x86';
import { Pool } from '../../rig/base/pool';
import { PagedMemory } from '../../rig/contract/snapshot';
import { KernelProcessor } from '../../rig/wasm/kernel-processor';
import { X87Area } from '../x87/kernel/terms';
import { Area, Reach } from './kernel/terms';
import { Memory } from './memory';
import { CPU_TRAITS, type CpuModel, type Traits } from './models';
import { type AddressRange, type Counts, countsIn, markRanges, modesOf, type Observer } from './observer';
import { type Registers, registersOf } from './registers';
import { Translator } from './translator/translator';

/** What the processor is wired to. */
export type Bus = Omit<Imports, 'abandon' | 'translate' | `${string}Translation${string}` | keyof Observer>;

/** Translating takes about as long as interpreting a short loop this many times. */
const USUALLY_HOT = 8192;
export const NEVER_HOT = -1;

const A20: number = Reach.Megabyte;

/** WASM cannot leave an instruction from deep inside it, so a fault is thrown through the kernel. */
class Abandoned {
  constructor(readonly vector: number) {}
}

/** An instance of the kernel, which outlives the processors that use it. */
class Chip {
  bus?: Bus;
  observer?: Observer;
  /** A new one is clear already, and memory that is never touched costs nothing. */
  isUsed = false;
  readonly translator: Translator = new Translator();
  readonly kernel: Kernel = instantiate({
    readPort: (port) => (this.bus as Bus).readPort(port),
    writePort: (port, value) => (this.bus as Bus).writePort(port, value),
    acknowledge: () => (this.bus as Bus).acknowledge(),
    callService: () => (this.bus as Bus).callService(),
    notice: (what, offset) => (this.bus as Bus).notice(what, offset),
    raiseCoprocessorError: () => (this.bus as Bus).raiseCoprocessorError(),
    mirror: (address, value) => (this.bus as Bus).mirror(address, value),
    repeatPolls: (count, clocks, instructions) => (this.bus as Bus).repeatPolls(count, clocks, instructions),
    repeatWrites: (place, length) => (this.bus as Bus).repeatWrites(place, length),
    rest: (clocks, instructions, rounds) => {
      (this.bus as Bus).rest(clocks, instructions, rounds);
      if (rounds > 1) this.observer?.afterRounds?.(rounds - 1, clocks / rounds);
    },
    beforeStep: () => this.observer?.beforeStep?.(),
    beforeStore: (address, length) => this.observer?.beforeStore?.(address, length),
    beforeInterrupt: () => this.observer?.beforeInterrupt?.(),
    afterInterrupt: (vector, ip) => this.observer?.afterInterrupt?.(vector, ip),
    afterTransfer: (op, cs, ip, next, sp) => this.observer?.afterTransfer?.(op, cs, ip, next, sp),
    beforeRound: () => this.observer?.beforeRound?.(),
    abandon: (vector) => {
      throw new Abandoned(vector);
    },
    translate: () => this.translator.translate(this.kernel, this.registers.cs, this.registers.ip),
    enterTranslation: this.translator.enter,
    dropTranslations: (address, length) => this.translator.footprints.drop(address, address + length),
    checkTranslations: (address, length) => this.translator.footprints.check(address, address + length),
  });
  readonly registers = registersOf(this.kernel);

  /** Ends the instruction that threw this, if it was a fault. */
  recover(thrown: unknown): void {
    if (!(thrown instanceof Abandoned)) throw thrown;
    this.kernel.raiseFault(thrown.vector);
  }

  dropTranslations(): void {
    this.translator.dropAll(this.kernel);
  }
}

const chips = new Pool(() => new Chip());

/** Memory, and its guards, which follow it. Going back to a snapshot may change any code. */
class CodeMemory extends PagedMemory {
  constructor(private readonly chip: Chip) {
    super(new Uint8Array(chip.kernel.memory.buffer, Area.Ram, Area.History - Area.Ram));
  }

  override restore(saved: readonly Int32Array[]): void {
    this.chip.dropTranslations();
    super.restore(saved);
    const { kernel, observer } = this.chip;
    kernel.clearPassingGuards();
    if (observer) markRanges(kernel, observer, true);
  }
}

export class Processor extends KernelProcessor<Bus> {
  readonly chip: Chip = chips.take();
  readonly registers: Registers = this.chip.registers;
  readonly memory: Memory = new Memory(this.chip.kernel, this.registers);
  readonly stateful: readonly object[] = [
    this.chip.registers.words,
    new Int32Array(this.chip.kernel.memory.buffer, Area.System, (X87Area.End - Area.System) / 4),
    this.totals,
    new CodeMemory(this.chip),
  ];
  /** How often an instruction is interpreted before it is translated. It changes nothing but speed. */
  hot: number = USUALLY_HOT;
  /** From `reset`. */
  traits!: Traits;

  get isA20On(): boolean {
    return (this.registers.addressMask & A20) !== 0;
  }

  set isA20On(isOn: boolean) {
    this.registers.addressMask = (isOn ? A20 : 0) | (A20 - 1);
  }

  /** Clears the registers and memory. */
  reset(model: CpuModel): void {
    const { kernel, translator } = this.chip;
    this.traits = CPU_TRAITS[model];
    translator.dropAll(kernel);
    translator.highSegments.clear();
    if (this.chip.isUsed) kernel.clear();
    this.chip.isUsed = true;
    new Int32Array(kernel.memory.buffer, kernel.traits()).set(RECORDS.Model.map((name) => Number(this.traits[name])));
    kernel.powerUp();
  }

  connect(bus: Bus): void {
    this.chip.bus = bus;
  }

  /** There is one observer at a time. With none, it runs at full speed again. */
  observe(observer?: Observer): void {
    const { chip } = this;
    if (observer === chip.observer) return;
    chip.dropTranslations();
    if (chip.observer) markRanges(chip.kernel, chip.observer, false);
    if (observer) markRanges(chip.kernel, observer, true);
    chip.observer = observer;
    chip.translator.observing = observer ? modesOf(observer) : 0;
    chip.kernel.observe(chip.translator.observing);
  }

  /** Lets `read` see what has been counted in a range, and then counts there from 0 again. */
  takeCounts(range: AddressRange, read?: (counts: Counts) => void): void {
    this.chip.dropTranslations();
    const counts = countsIn(this.chip.kernel, range);
    read?.(counts);
    counts.runs.fill(0n);
    counts.taken.fill(0n);
  }

  runTo(time: number): void {
    this.aimAt(time);
    while (this.registers.budget > 0) {
      try {
        if (this.chip.observer) this.chip.kernel.runObserved(this.hot);
        else this.chip.kernel.run(this.hot);
      } catch (thrown) {
        this.chip.recover(thrown);
      } finally {
        this.chip.kernel.endRun();
      }
    }
  }

  /** Runs a few hundred instructions at most, unless they show a loop that changes nothing. That is skipped to `time`. */
  skipIdleLoopTo(time: number): boolean {
    this.aimAt(time);
    try {
      return this.chip.kernel.skipIdleLoop() === 1;
    } catch (thrown) {
      this.chip.recover(thrown);
      return false;
    } finally {
      this.chip.kernel.endRun();
    }
  }

  /** Ends the run after this instruction, because the next event may have moved. */
  stop(): void {
    this.totals.clocks = this.now;
    this.registers.budget = 0;
    this.noteSideEffect();
  }

  /** Says that a device has changed, or given an answer that depends on the time, so that this is no idle loop. */
  noteSideEffect(): void {
    this.registers.hasSideEffect = 1;
  }

  push(word: number): void {
    this.chip.kernel.pushWord(word);
  }

  pop(): number {
    return this.chip.kernel.popWord();
  }

  dispose(): void {
    this.observe(undefined);
    this.chip.bus = undefined;
    chips.give(this.chip);
  }
}
