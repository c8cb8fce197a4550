// The typed wrapper of the Saturn's kernel and its translator.

import instantiate, { type Imports, type Kernel, RECORDS } from '#kernels/saturn';
import { Pool } from '../../rig/base/pool';
import { PagedMemory } from '../../rig/contract/snapshot';
import { KernelProcessor } from '../../rig/wasm/kernel-processor';
import { copyOfRecord, viewer } from '../../rig/wasm/record';
import { IO_NIBBLES, Memory } from '../devices/memory';
import { RunEnd, type Storage } from './kernel/chip/terms';
import { Translator } from './translator/translator';

/** What the processor is wired to. */
export type Bus = Omit<Imports, 'translate' | 'enterTranslation'>;
export type Registers = Record<(typeof RECORDS.Cpu)[number], number>;
export type ModuleState = Readonly<Record<(typeof RECORDS.Module)[number], number>>;
export type Wiring = Readonly<Omit<Record<(typeof RECORDS.Wiring)[number], number>, 'card1Nibbles' | 'card2Nibbles'>>;
/** The size of the card in each port, in kilobytes, or 0. */
export type CardSizes = readonly [number, number];
/** The plain core is the reference for the quick one. */
export type Core = 'quick' | 'plain';

const WORKING_AND_SCRATCH = 9;

/** Memory as the controller has it mapped at the moment. */
class MappedMemory extends Memory {
  constructor(private readonly kernel: Kernel) {
    super(new Uint8Array(), new Uint8Array(kernel.memory.buffer, kernel.IO.value, IO_NIBBLES));
  }

  override byteAt(address: number): number {
    return this.kernel.peekNumber(address, 2);
  }

  override setNibble(address: number, nibble: number): void {
    this.kernel.poke(address, nibble);
  }
}

const registersAt = viewer(RECORDS.Cpu);
const wiringAt = viewer(RECORDS.Wiring);

/** An instance of the kernel, which outlives the processors that use it. */
class Chip {
  bus?: Bus;
  /** What was decoded from it lasts until another is put in. */
  firmware?: Uint8Array;
  readonly kernel: Kernel = instantiate({
    readIo: (offset) => (this.bus as Bus).readIo(offset),
    writeIo: (offset, nibble) => (this.bus as Bus).writeIo(offset, nibble),
    stray: (address) => (this.bus as Bus).stray(address),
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
  /** What is in each port. An empty one has no bytes. */
  cards: readonly Uint8Array[] = [];
  /** All of the state but the RAM, the cards and the totals: the registers, the memory controller and the I/O block. */
  readonly state: Uint8Array;
  /** The RAM and the cards, for copying. */
  memories: readonly PagedMemory[] = [];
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
  }

  get stateful(): readonly object[] {
    return [this.state, this.totals, ...this.memories];
  }

  connect(bus: Bus): void {
    this.chip.bus = bus;
  }

  /** Wires the modules to empty RAM and cards. The firmware is packed, and must never change. */
  insert(firmware: Uint8Array, wiring: Wiring, [card1, card2]: CardSizes): void {
    const { chip, memory } = this;
    const { kernel } = chip;
    const { buffer } = kernel.memory;
    const wires = wiringAt(buffer, kernel.wires());
    const all = { ...wiring, card1Nibbles: 2048 * card1, card2Nibbles: 2048 * card2 };
    for (const name of RECORDS.Wiring) wires[name] = all[name];
    kernel.rewire();
    const cleared = (start: number, nibbles: number): Uint8Array => new Uint8Array(buffer, start, nibbles / 2).fill(0);
    memory.ram = cleared(kernel.RAM.value, all.ramNibbles);
    this.cards = [cleared(kernel.CARD1.value, all.card1Nibbles), cleared(kernel.CARD2.value, all.card2Nibbles)];
    this.memories = [memory.ram, ...this.cards].map((bytes) => new PagedMemory(bytes));
    if (firmware === chip.firmware) return;
    chip.firmware = firmware;
    new Uint8Array(buffer).set(firmware, kernel.FIRMWARE.value);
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

  storageAt(address: number): Storage {
    return this.chip.kernel.storageAt(address);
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
