// The typed wrapper of the Saturn's kernel and its translator.

import instantiate, { type Imports, type Kernel, RECORDS } from '#kernels/saturn';
import { Pool } from '../../rig/base/pool';
import { PagedMemory } from '../../rig/contract/snapshot';
import { KernelProcessor } from '../../rig/wasm/kernel-processor';
import { copyOfRecord, viewer } from '../../rig/wasm/record';
import { IO_NIBBLES, Memory, RAM_BYTES } from '../devices/memory';
import { RunEnd } from './kernel/chip/terms';
import { Translator } from './translator/translator';

/** What the processor is wired to. */
export type Bus = Omit<Imports, 'translate' | 'enterTranslation'>;
export type Registers = Record<(typeof RECORDS.Cpu)[number], number>;
export type ModuleState = Readonly<Record<(typeof RECORDS.Module)[number], number>>;
/** The plain core is the reference for the quick one. */
export type Core = 'quick' | 'plain';

const WORKING_AND_SCRATCH = 9;

/** Memory as the controller has it mapped at the moment. */
class MappedMemory extends Memory {
  constructor(private readonly kernel: Kernel) {
    const { buffer } = kernel.memory;
    super(new Uint8Array(buffer, kernel.RAM.value, RAM_BYTES), new Uint8Array(buffer, kernel.IO.value, IO_NIBBLES));
  }

  override byteAt(address: number): number {
    return this.kernel.peekNumber(address, 2);
  }
}

const registersAt = viewer(RECORDS.Cpu);

/** An instance of the kernel, which outlives the processors that use it. */
class Chip {
  bus?: Bus;
  /** What was decoded from it lasts until another is put in. */
  firmware?: Uint8Array;
  readonly kernel: Kernel = instantiate({
    readIo: (offset) => (this.bus as Bus).readIo(offset),
    writeIo: (offset, nibble) => (this.bus as Bus).writeIo(offset, nibble),
    readIn: () => (this.bus as Bus).readIn(),
    writeOut: (lines) => (this.bus as Bus).writeOut(lines),
    shutDown: () => (this.bus as Bus).shutDown(),
    allowKeys: () => (this.bus as Bus).allowKeys(),
    holdBackKeys: () => (this.bus as Bus).holdBackKeys(),
    rearmKeys: () => (this.bus as Bus).rearmKeys(),
    endInterrupt: () => (this.bus as Bus).endInterrupt(),
    translate: (decoded) => this.translator.translate(decoded),
    enterTranslation: () => this.translator.enter(),
  });
  readonly translator: Translator = new Translator(this.kernel);
}

const chips = new Pool(() => new Chip());

/** It starts as at power-up, and must be given firmware before it runs. */
export class Processor extends KernelProcessor<Bus> {
  readonly chip: Chip = chips.take();
  readonly registers: Registers;
  /** A, B, C, D and R0 to R4. */
  readonly wide: BigUint64Array;
  readonly memory: Memory = new MappedMemory(this.chip.kernel);
  /** All of the state but the RAM and the totals: the registers, the memory controller and the I/O block. */
  readonly state: Uint8Array;
  readonly stateful: readonly object[];
  core: Core = 'quick';

  constructor() {
    super();
    const { kernel } = this.chip;
    const { buffer } = kernel.memory;
    const start = kernel.registers();
    kernel.powerUp();
    this.registers = registersAt(buffer, start);
    this.wide = new BigUint64Array(buffer, kernel.REGISTERS.value, WORKING_AND_SCRATCH);
    this.state = new Uint8Array(buffer, start, kernel.CHIP_END.value - start);
    this.stateful = [this.state, this.totals, new PagedMemory(this.memory.ram)];
  }

  connect(bus: Bus): void {
    this.chip.bus = bus;
  }

  /** The firmware is packed, and must never change. */
  insert(firmware: Uint8Array): void {
    const { chip } = this;
    if (firmware === chip.firmware) return;
    chip.firmware = firmware;
    new Uint8Array(chip.kernel.memory.buffer).set(firmware, chip.kernel.FIRMWARE.value);
    chip.translator.startOver();
  }

  /** Call before running, if the RAM or the state may have been changed from outside. */
  refresh(): void {
    this.chip.kernel.refresh();
  }

  runTo(time: number): void {
    this.aimAt(time);
    if (this.core === 'quick') this.chip.kernel.run();
    else this.chip.kernel.runPlainly();
  }

  /** Whether the last run ended at an undefined instruction. */
  get isStuck(): boolean {
    return this.registers.stop === RunEnd.Undefined;
  }

  /** A module of the memory controller, by its place in the chain. */
  module(place: number): ModuleState {
    return copyOfRecord(RECORDS.Module, this.moduleWords(place));
  }

  setModule(place: number, state: ModuleState): void {
    this.moduleWords(place).set(RECORDS.Module.map((name) => state[name]));
  }

  /** The top of the return stack. */
  get returnAddress(): number {
    return this.chip.kernel.returnAddress();
  }

  push(address: number): void {
    this.chip.kernel.push(address);
  }

  pop(): number {
    return this.chip.kernel.pop();
  }

  /** Up to seven nibbles, the least significant first, with no effect on any device. The I/O block is not seen. */
  peek(address: number, nibbles: number): number {
    return this.chip.kernel.peekNumber(address, nibbles);
  }

  /** Where in the I/O block an address falls, if it does. */
  ioOffsetOf(address: number): number | undefined {
    return this.chip.kernel.isIo(address) ? address % IO_NIBBLES : undefined;
  }

  /** The CRC's are the only nibbles of the I/O block that the kernel keeps. */
  crcNibbleAt(offset: number): number | undefined {
    const { kernel } = this.chip;
    return kernel.isCrc(offset) ? kernel.readRegister(offset) : undefined;
  }

  dispose(): void {
    this.chip.bus = undefined;
    chips.give(this.chip);
  }

  private moduleWords(place: number): Int32Array {
    const { kernel } = this.chip;
    return new Int32Array(kernel.memory.buffer, kernel.moduleAt(place), RECORDS.Module.length);
  }
}
