// The firmware's memory, which can be read and added to while it waits for a key.
//
//   TEMPOB  temporary objects  TEMPTOP  return stack  RSKTOP  free  DSKTOP  level 1, level 2, ..., 0  EDITLINE
//   ...  USEROB  the directory HOME  ROMPARTS  port 0, to the end of RAM and of any card that is merged with it
import { ADDRESSES, CELL, cellOf, digitsOf, endOf, type Peek, peekInto } from '../../../engines/rpl/objects';
import { type BinaryModes, Viewer } from '../../../engines/rpl/show';
import type { SaturnCalculator } from '../../../hardware/hp48sx/calculator';
import { type Cells, ramEndOf } from '../../../hardware/hp48sx/models';
import { Chip, Storage } from '../../../hardware/hp48sx/saturn/kernel/chip/terms';

const WSLOG_ENTRY_NIBBLES = 18;
const INSUFFICIENT_MEMORY = 1;
const COMMAND_LINE_OPEN = 0b0010;
const FLAG_NIBBLES = 16;
/** In both models. */
const COLLECT_GARBAGE = 0x0613e;
/** A temporary object has a nibble before it, for the collector, and its own size after it. */
const WRAPPING: number = 1 + CELL;
const LONGEST_COLLECTION_TICKS = 64_000;
export const WORD_SIZE_FLAGS: readonly number[] = [-5, -6, -7, -8, -9, -10];
export const BASE_FLAGS: readonly number[] = [-11, -12];
const BASES = [10, 8, 2, 16] as const;

export class RplMemory {
  readonly peek: Peek = (address, nibbles) => this.machine.processor.peek(address, nibbles);
  readonly isFirmware = (address: number): boolean => this.machine.processor.storageAt(address) === Storage.Firmware;

  constructor(readonly machine: SaturnCalculator) {}

  get start(): number {
    return this.machine.model.ramStart;
  }

  /** Of the RAM, and of the cards that MERGE has added to it. */
  get end(): number {
    const { model, cardSizes } = this.machine;
    return Math.max(ramEndOf(model), cardSizes.some(Boolean) ? this.cell('RAMEND') : 0);
  }

  /** Whether the memory's pointers describe a valid stack. They do not until the firmware has set the memory up. */
  get isSound(): boolean {
    const bounds = [this.start, this.cell('TEMPOB'), this.cell('TEMPTOP'), this.cell('RSKTOP'), this.cell('DSKTOP')];
    const end = this.cell('EDITLINE');
    const isInOrder = [...bounds.slice(1), end - CELL].every((bound, at) => bound >= bounds[at]) && end <= this.end;
    return isInOrder && (end - this.cell('DSKTOP')) % CELL === 0 && this.peek(end - CELL, CELL) === 0;
  }

  /** The RAM and the card in each port. Those that make up the firmware's memory have their address. */
  get chips(): { readonly bytes: Uint8Array; readonly address?: number }[] {
    const { processor, model, memory } = this.machine;
    const { port1, port2, latch } = model.wiring;
    const cards = [port1, port2].map((chip, at) => {
      const { base } = processor.module(chip);
      const isBanked = chip === port2 && latch !== Chip.None;
      return { bytes: processor.cards[at], address: !isBanked && base < this.end ? base : undefined };
    });
    return [{ bytes: memory.ram, address: this.start }, ...cards];
  }

  get hasCommandLine(): boolean {
    return (this.cell('EditLFlag') & COMMAND_LINE_OPEN) !== 0;
  }

  /** The key buffer is a ring of sixteen, after its get and put indices. */
  get keysBuffered(): number {
    const [get, put] = this.nibblesOf('KEYBUFFER', 2);
    return (put - get) & 0xf;
  }

  /** As ERRN gives it. */
  get lastError(): number {
    return this.nibblesOf('ERROR', CELL).reduceRight((high, low) => 16 * high + low, 0);
  }

  get hasRunOut(): boolean {
    return this.lastError === INSUFFICIENT_MEMORY;
  }

  clearError(): void {
    this.setCell('ERROR', 0);
  }

  /** The address of each object, from level 1 up. */
  levels(): number[] {
    const top = this.cell('DSKTOP');
    return Array.from({ length: (this.cell('EDITLINE') - top) / CELL - 1 }, (_, level) =>
      this.peek(top + CELL * level, CELL),
    );
  }

  /** Each object in brief, from level 1 up. */
  stack(): string[] {
    const viewer = this.viewer();
    return this.levels().map((address) => viewer.show(address));
  }

  viewer(): Viewer {
    const modes: BinaryModes = { base: BASES[this.numberIn(BASE_FLAGS)], wordSize: this.numberIn(WORD_SIZE_FLAGS) + 1 };
    return new Viewer(this.peek, modes, this.isFirmware);
  }

  /** The addresses of HOME, of port 0, which follows it, and of the current directory. */
  get directories(): { readonly home: number; readonly port0: number; readonly current: number } {
    return { home: this.cell('USEROB'), port0: this.cell('ROMPARTS'), current: this.cell('CONTEXT') };
  }

  /** The address of the GROB that is PICT. */
  get pict(): number {
    return this.cell('GDISP');
  }

  /** In hexadecimal, as RCLF gives them. */
  get flags(): { readonly system: string; readonly user: string } {
    const hexOf = (name: keyof Cells): string => digitsOf(this.nibblesOf(name, FLAG_NIBBLES).reverse()).toLowerCase();
    return { system: hexOf('SystemFlags'), user: hexOf('UserFlags') };
  }

  /** The newest entry of WSLOG, in hexadecimal: a digit for the cause of a warm start, and then its time. */
  get lastWarmStart(): string {
    return digitsOf(this.nibblesOf('WSLOG', WSLOG_ENTRY_NIBBLES));
  }

  /** This is safe to call while the firmware runs. */
  isFlagSet(flag: number): boolean {
    const [address, bit] = this.placeOfFlag(flag);
    return (this.nibbles(address, address + 1)[0] & bit) !== 0;
  }

  /** One nibble per byte. Those in RAM are read from the chip, wherever it is mapped at the moment. */
  nibbles(start: number, end: number): Uint8Array {
    const { ram } = this.machine.memory;
    const ramStart = this.start;
    const nibbles = new Uint8Array(end - start);
    for (let at = start; at < end; at++) {
      const byte = ram[(at - ramStart) >> 1];
      nibbles[at - start] = byte === undefined ? this.peek(at, 1) : (byte >> (4 * (at & 1))) & 0xf;
    }
    return nibbles;
  }

  /** Of an object in RAM, in a card or in the firmware. `undefined` if it is damaged. */
  endOfObject(address: number): number | undefined {
    const isBeyond = address >= this.end && this.machine.processor.storageAt(address) !== Storage.Nothing;
    return endOf(this.peek, address, isBeyond ? ADDRESSES : this.end);
  }

  /** What `push` takes to put this object on another calculator's stack. For one in the firmware, that is a pointer. */
  itemAt(address: number): Uint8Array | undefined {
    if (this.isFirmware(address)) return Uint8Array.from(cellOf(address));
    const end = this.endOfObject(address);
    return end === undefined ? undefined : this.nibbles(address, end);
  }

  setFlag(flag: number, isSet: boolean): void {
    const [address, bit] = this.placeOfFlag(flag);
    this.write(address, [isSet ? this.peek(address, 1) | bit : this.peek(address, 1) & ~bit]);
  }

  /** Says whether there was room, if need be after the firmware has collected its garbage. */
  push(item: Uint8Array): boolean {
    const isPointer = item.length === CELL;
    const size = isPointer ? 0 : item.length + WRAPPING;
    const fits = (): boolean => this.cell('RSKTOP') + size + CELL <= this.cell('DSKTOP');
    const collect = (): boolean =>
      this.machine.callWhileAsleep(COLLECT_GARBAGE, LONGEST_COLLECTION_TICKS) && this.isSound;
    if (!fits() && !(collect() && fits())) return false;
    const address = isPointer ? peekInto(item)(0, CELL) : this.addTemporary(item);
    this.setCell('DSKTOP', this.cell('DSKTOP') - CELL);
    this.write(this.cell('DSKTOP'), cellOf(address));
    this.setCell('AVMEM', Math.floor(this.freeNibbles / CELL));
    return true;
  }

  get freeNibbles(): number {
    return this.cell('DSKTOP') - this.cell('RSKTOP');
  }

  /** What would be free with no object and no variable, or a little more. */
  get mostNibbles(): number {
    return this.end - this.cell('TEMPOB');
  }

  /** The addresses that hold nothing, from and to. */
  get freeRange(): [number, number] {
    return [this.cell('RSKTOP'), this.cell('DSKTOP')];
  }

  write(address: number, nibbles: ArrayLike<number>): void {
    for (let at = 0; at < nibbles.length; at++) this.machine.memory.setNibble(address + at, nibbles[at]);
  }

  private addTemporary(object: Uint8Array): number {
    const start = this.cell('TEMPTOP');
    const end = this.cell('RSKTOP');
    const size = object.length + WRAPPING;
    this.write(start + size, this.nibbles(start, end));
    this.write(start + 1, object);
    this.write(start + size - CELL, cellOf(size));
    this.setCell('TEMPTOP', start + size);
    this.setCell('RSKTOP', end + size);
    return start + 1;
  }

  /** The first flag is the lowest bit. */
  private numberIn(flags: readonly number[]): number {
    const bits = flags.map((flag) => this.placeOfFlag(flag)).map(([address, bit]) => this.peek(address, 1) & bit);
    return bits.reduce((sum, bit, at) => (bit ? sum + (1 << at) : sum), 0);
  }

  private placeOfFlag(flag: number): [address: number, bit: number] {
    const index = -flag - 1;
    return [this.machine.model.cells.SystemFlags + (index >> 2), 1 << (index & 3)];
  }

  /** This is safe to call while the firmware runs. */
  private nibblesOf(name: keyof Cells, count: number): Uint8Array {
    const address = this.machine.model.cells[name];
    return this.nibbles(address, address + count);
  }

  private cell(name: keyof Cells): number {
    return this.peek(this.machine.model.cells[name], CELL);
  }

  private setCell(name: keyof Cells, value: number): void {
    this.write(this.machine.model.cells[name], cellOf(value));
  }
}
