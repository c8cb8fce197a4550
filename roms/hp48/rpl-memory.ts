// The firmware's memory, which can be read and added to while it waits for a key.
//
//   TEMPOB  temporary objects  TEMPTOP  return stack  RSKTOP  free  DSKTOP  level 1, level 2, ..., 0  EDITLINE
//   ...  USEROB  the directory HOME  PORT_0  its objects, to the end of RAM
import { CELL, cellOf, endOf, type Peek } from '../../engines/rpl/objects';
import { type BinaryModes, Viewer } from '../../engines/rpl/show';
import type { SaturnCalculator } from '../../hardware/hp48sx/calculator';
import { RAM_BYTES, RAM_START } from '../../hardware/hp48sx/devices/memory';

// These addresses are the same in every revision.
const WSLOG = 0x7000a;
const WSLOG_ENTRY_NIBBLES = 18;
const KEY_BUFFER = 0x704ea;
const GDISP = 0x70565;
const TEMPOB = 0x7056a;
const TEMPTOP = 0x7056f;
const RSKTOP = 0x70574;
const DSKTOP = 0x70579;
const EDITLINE = 0x7057e;
const USEROB = 0x70592;
const PORT_0 = 0x70597;
const CONTEXT = 0x7059c;
const AVMEM = 0x7066e;
const SYSTEM_FLAGS = 0x706c5;
const USER_FLAGS = 0x706d5;
const FLAG_NIBBLES = 16;
const COLLECT_GARBAGE = 0x0613e;

export const RAM_END: number = RAM_START + 2 * RAM_BYTES;
/** A temporary object has a nibble before it, for the collector, and its own size after it. */
const WRAPPING: number = 1 + CELL;
const LONGEST_COLLECTION_TICKS = 64_000;
const WORD_SIZE_FLAGS = [-5, -6, -7, -8, -9, -10];
const BASE_FLAGS = [-11, -12];
const BASES = [10, 8, 2, 16] as const;

/** An object's nibbles, or the address of one that is in the firmware. */
export type StackItem = ArrayLike<number> | number;

export class RplMemory {
  readonly peek: Peek = (address, nibbles) => this.machine.processor.peek(address, nibbles);

  constructor(private readonly machine: SaturnCalculator) {}

  /** Whether the memory's pointers describe a valid stack. They do not until the firmware has set the memory up. */
  get isSound(): boolean {
    const bounds = [RAM_START, ...[TEMPOB, TEMPTOP, RSKTOP, DSKTOP].map((cell) => this.cell(cell))];
    const end = this.cell(EDITLINE);
    const isInOrder = [...bounds.slice(1), end - CELL].every((bound, at) => bound >= bounds[at]) && end <= RAM_END;
    return isInOrder && (end - this.cell(DSKTOP)) % CELL === 0 && this.cell(end - CELL) === 0;
  }

  /**
   * The key buffer is a ring of sixteen, after its get and put indices. They are read from the RAM chip, wherever it is
   * mapped.
   */
  get keysBuffered(): number {
    const indices = this.machine.memory.ram[(KEY_BUFFER - RAM_START) >> 1];
    return ((indices >> 4) - indices) & 0xf;
  }

  /** The address of each object, from level 1 up. */
  levels(): number[] {
    const top = this.cell(DSKTOP);
    return Array.from({ length: (this.cell(EDITLINE) - top) / CELL - 1 }, (_, level) => this.cell(top + CELL * level));
  }

  /** The text of each object, from level 1 up. */
  stack(): string[] {
    const viewer = new Viewer(this.peek, this.binaryModes());
    return this.levels().map((address) => viewer.show(address));
  }

  /** The addresses of HOME, of port 0, which follows it, and of the current directory. */
  get directories(): { readonly home: number; readonly port0: number; readonly current: number } {
    return { home: this.cell(USEROB), port0: this.cell(PORT_0), current: this.cell(CONTEXT) };
  }

  /** The address of the GROB that is PICT. */
  get pict(): number {
    return this.cell(GDISP);
  }

  /** In hexadecimal, as RCLF gives them. */
  get flags(): { readonly system: string; readonly user: string } {
    const [system, user] = [SYSTEM_FLAGS, USER_FLAGS].map((start) =>
      Array.from(this.nibbles(start, start + FLAG_NIBBLES).reverse(), (nibble) => nibble.toString(16)).join(''),
    );
    return { system, user };
  }

  /** The newest entry of WSLOG, in hexadecimal: a digit for the cause of a warm start, and then its time. */
  get lastWarmStart(): string {
    return Array.from(this.nibbles(WSLOG, WSLOG + WSLOG_ENTRY_NIBBLES), (nibble) => nibble.toString(16)).join('');
  }

  /** This is safe to call while the firmware runs. */
  isFlagSet(flag: number): boolean {
    const [address, bit] = this.placeOfFlag(flag);
    return (this.nibbles(address, address + 1)[0] & bit) !== 0;
  }

  /** One nibble per byte. Those in RAM are read from the chip, wherever it is mapped at the moment. */
  nibbles(start: number, end: number): Uint8Array {
    const { ram } = this.machine.memory;
    const nibbles = new Uint8Array(end - start);
    for (let at = start; at < end; at++) {
      const isInRam = at >= RAM_START && at < RAM_END;
      nibbles[at - start] = isInRam ? (ram[(at - RAM_START) >> 1] >> (4 * (at & 1))) & 0xf : this.peek(at, 1);
    }
    return nibbles;
  }

  /** What `push` takes to put this object on another calculator's stack. */
  itemAt(address: number): StackItem | undefined {
    if (address < RAM_START) return address;
    const end = endOf(this.peek, address, RAM_END);
    return end === undefined ? undefined : this.nibbles(address, end);
  }

  setFlag(flag: number, isSet: boolean): void {
    const [address, bit] = this.placeOfFlag(flag);
    this.write(address, [isSet ? this.peek(address, 1) | bit : this.peek(address, 1) & ~bit]);
  }

  /** Says whether there was room, if need be after the firmware has collected its garbage. */
  push(item: StackItem): boolean {
    const size = typeof item === 'number' ? 0 : item.length + WRAPPING;
    const fits = (): boolean => this.cell(RSKTOP) + size + CELL <= this.cell(DSKTOP);
    const collect = (): boolean =>
      this.machine.callWhileAsleep(COLLECT_GARBAGE, LONGEST_COLLECTION_TICKS) && this.isSound;
    if (!fits() && !(collect() && fits())) return false;
    const address = typeof item === 'number' ? item : this.addTemporary(item);
    this.setCell(DSKTOP, this.cell(DSKTOP) - CELL);
    this.setCell(this.cell(DSKTOP), address);
    this.setCell(AVMEM, Math.floor(this.freeNibbles / CELL));
    return true;
  }

  get freeNibbles(): number {
    return this.cell(DSKTOP) - this.cell(RSKTOP);
  }

  /** The bytes of RAM that hold nothing, from and to. */
  get freeBytes(): [number, number] {
    return [(this.cell(RSKTOP) + 1 - RAM_START) >> 1, (this.cell(DSKTOP) - RAM_START) >> 1];
  }

  private addTemporary(object: ArrayLike<number>): number {
    const start = this.cell(TEMPTOP);
    const end = this.cell(RSKTOP);
    const size = object.length + WRAPPING;
    this.write(start + size, this.nibbles(start, end));
    this.write(start + 1, object);
    this.setCell(start + size - CELL, size);
    this.setCell(TEMPTOP, start + size);
    this.setCell(RSKTOP, end + size);
    return start + 1;
  }

  private binaryModes(): BinaryModes {
    return { base: BASES[this.numberIn(BASE_FLAGS)], wordSize: this.numberIn(WORD_SIZE_FLAGS) + 1 };
  }

  /** The first flag is the lowest bit. */
  private numberIn(flags: readonly number[]): number {
    const bits = flags.map((flag) => this.placeOfFlag(flag)).map(([address, bit]) => this.peek(address, 1) & bit);
    return bits.reduce((sum, bit, at) => (bit ? sum + (1 << at) : sum), 0);
  }

  private placeOfFlag(flag: number): [address: number, bit: number] {
    const index = -flag - 1;
    return [SYSTEM_FLAGS + (index >> 2), 1 << (index & 3)];
  }

  private cell(address: number): number {
    return this.peek(address, CELL);
  }

  private setCell(address: number, value: number): void {
    this.write(address, cellOf(value));
  }

  private write(address: number, nibbles: ArrayLike<number>): void {
    for (let at = 0; at < nibbles.length; at++) this.machine.memory.setNibble(address + at, nibbles[at]);
  }
}
