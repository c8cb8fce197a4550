// The Saturn kernel, behind views of its memory.
import instantiate, { type Imports, type Kernel, RECORDS } from '#kernels/saturn';
import { Pool } from '../../rig/base/pool';
import { IO_NIBBLES, Memory, RAM_BYTES } from '../devices/memory';
import { Translator } from './translator/translator';

/** What the processor is wired to. */
export type Wiring = Omit<Imports, 'translate' | 'runTranslated'>;
export type RegisterName = (typeof RECORDS.Cpu)[number];
export type ModuleState = Readonly<Record<(typeof RECORDS.Module)[number], number>>;
/** The plain core is the reference for the quick one. */
export type Core = 'quick' | 'plain';

const WORKING_AND_SCRATCH = 9;
const SLOTS = Object.fromEntries(RECORDS.Cpu.map((name, slot) => [name, slot])) as Record<RegisterName, number>;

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

export class Processor {
  private static readonly pool: Pool<Processor> = new Pool(() => new Processor());

  readonly memory: Memory;
  /** All of the state but the RAM: the registers, the memory controller and the I/O block. */
  readonly chip: Uint8Array;
  /** A, B, C, D and R0 to R4. */
  readonly wide: BigUint64Array;
  core: Core = 'quick';
  private readonly kernel: Kernel;
  readonly translator: Translator;
  private readonly words: Int32Array;
  private wiring!: Wiring;
  private rom?: Uint8Array;

  private constructor() {
    this.kernel = instantiate({
      translate: (decoded) => this.translator.translate(decoded),
      runTranslated: () => this.translator.run(),
      readIo: (offset) => this.wiring.readIo(offset),
      writeIo: (offset, nibble) => this.wiring.writeIo(offset, nibble),
      readIn: () => this.wiring.readIn(),
      writeOut: (lines) => this.wiring.writeOut(lines),
      shutDown: () => this.wiring.shutDown(),
      allowKeys: () => this.wiring.allowKeys(),
      holdBackKeys: () => this.wiring.holdBackKeys(),
      rearmKeys: () => this.wiring.rearmKeys(),
      endInterrupt: () => this.wiring.endInterrupt(),
    });
    const { kernel } = this;
    const [{ buffer }, start] = [kernel.memory, kernel.registers()];
    this.translator = new Translator(kernel);
    this.memory = new MappedMemory(kernel);
    this.chip = new Uint8Array(buffer, start, kernel.CHIP_END.value - start);
    this.wide = new BigUint64Array(buffer, kernel.REGISTERS.value, WORKING_AND_SCRATCH);
    this.words = new Int32Array(buffer, start, RECORDS.Cpu.length);
  }

  /** As at power-up. It must be given a ROM before it runs. */
  static take(): Processor {
    const processor = Processor.pool.take();
    processor.kernel.powerUp();
    processor.core = 'quick';
    return processor;
  }

  dispose(): void {
    Processor.pool.give(this);
  }

  connect(wiring: Wiring): void {
    this.wiring = wiring;
  }

  /** The ROM is packed, and must never change: what was decoded from it lasts until another is put in. */
  insert(rom: Uint8Array): void {
    if (rom === this.rom) return;
    this.rom = rom;
    new Uint8Array(this.kernel.memory.buffer).set(rom, this.kernel.ROM.value);
    this.translator.startOver();
  }

  get(name: RegisterName): number {
    return this.words[SLOTS[name]];
  }

  set(name: RegisterName, value: number): void {
    this.words[SLOTS[name]] = value;
  }

  /** The cycles that the run has left, which is below 0 if its last instruction took more. */
  get budget(): number {
    return this.words[SLOTS.budget];
  }

  /** The instructions of the last run. */
  get executed(): number {
    return this.words[SLOTS.executed];
  }

  /** A module of the memory controller, by its place in the chain. */
  module(place: number): ModuleState {
    const words = this.moduleWords(place);
    return Object.fromEntries(RECORDS.Module.map((name, slot) => [name, words[slot]])) as ModuleState;
  }

  setModule(place: number, state: ModuleState): void {
    this.moduleWords(place).set(RECORDS.Module.map((name) => state[name]));
  }

  push(address: number): void {
    this.kernel.push(address);
  }

  pop(): number {
    return this.kernel.pop();
  }

  /** Up to seven nibbles, the least significant first, with no effect on any device. The I/O block is not seen. */
  peek(address: number, nibbles: number): number {
    return this.kernel.peekNumber(address, nibbles);
  }

  /** Where in the I/O block an address falls, if it does. */
  ioOffsetOf(address: number): number | undefined {
    return this.kernel.isIo(address) ? address % IO_NIBBLES : undefined;
  }

  /** The CRC's are the only nibbles of the I/O block that the kernel keeps. */
  crcNibbleAt(offset: number): number | undefined {
    return this.kernel.isCrc(offset) ? this.kernel.readRegister(offset) : undefined;
  }

  /** Call before running, if the RAM or the chip's state may have been changed from outside. */
  refresh(): void {
    this.kernel.refresh();
  }

  /** Runs until the cycles are spent or a device has been told something. False at an undefined instruction. */
  run(cycles: number): boolean {
    return (this.core === 'quick' ? this.kernel.run(cycles) : this.kernel.runPlainly(cycles)) !== 0;
  }

  private moduleWords(place: number): Int32Array {
    return new Int32Array(this.kernel.memory.buffer, this.kernel.moduleAt(place), RECORDS.Module.length);
  }
}
