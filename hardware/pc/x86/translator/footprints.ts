// Which bytes of code each translation takes for granted. A patch of one ends it. A block of other code that is put over
// them only sets it aside, since a program with overlays will bring the same bytes back.

import type { Kernel } from '#kernels/x86';
import { Area, Guard } from '../kernel/terms';
import { entryOf } from './function';
import type { Block } from './region';
import { fixedBytesOf } from './site';

export const MOST_REGIONS = 256;

class Footprint {
  private readonly memory: Uint8Array;
  private readonly entries: Int32Array;
  private readonly heat: Uint16Array;
  /** The address of each block, and of each byte. */
  private readonly starts: readonly number[];
  private readonly addresses: number[] = [];
  private readonly bytes: readonly number[];
  readonly lowest: number;
  readonly highest: number;
  private isOpen = false;

  constructor(
    { memory: { buffer } }: Kernel,
    readonly region: number,
    segment: number,
    blocks: readonly Block[],
  ) {
    this.memory = new Uint8Array(buffer);
    this.entries = new Int32Array(buffer, Area.Entries);
    this.heat = new Uint16Array(buffer, Area.Heat);
    this.starts = blocks.map(({ start }) => 16 * segment + start);
    for (const [number, { instructions }] of blocks.entries()) {
      let address = this.starts[number];
      for (const instruction of instructions) {
        for (const at of fixedBytesOf(instruction)) this.addresses.push(address + at);
        address += instruction.length;
      }
    }
    this.bytes = this.addresses.map((address) => this.memory[Area.Ram + address]);
    this.lowest = Math.min(...this.addresses);
    this.highest = Math.max(...this.addresses);
  }

  get isIntact(): boolean {
    return this.addresses.every((address, at) => this.memory[Area.Ram + address] === this.bytes[at]);
  }

  meets(start: number, end: number): boolean {
    return start <= this.highest && end > this.lowest && this.addresses.some((at) => at >= start && at < end);
  }

  setGuards(isGuarded: boolean): void {
    for (const address of this.addresses) {
      if (isGuarded) this.memory[Area.Guards + address] |= Guard.Translated;
      else this.memory[Area.Guards + address] &= ~Guard.Translated;
    }
  }

  /** Lets the kernel enter it, or not. */
  setOpen(isOpen: boolean): void {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    for (const [number, start] of this.starts.entries()) {
      const entry = entryOf(this.region, number);
      if (isOpen) this.entries[start] = entry;
      else if (this.entries[start] === entry) this.entries[start] = 0;
    }
  }

  /** Heat asks for a translation only as it passes a mark, and a block's instructions would each ask in turn. */
  cool(): void {
    for (const address of this.addresses) this.heat[address & 0xffff] = 0;
  }
}

export class Footprints {
  /** The oldest first, so that where two have a block at one address, the newer is entered. */
  private all: Footprint[] = [];

  constructor(private readonly release: (region: number) => void) {}

  get count(): number {
    return this.all.length;
  }

  /** Gives the new region's number. */
  add(kernel: Kernel, segment: number, blocks: readonly Block[]): number {
    const taken = new Set(this.all.map(({ region }) => region));
    let region = 1;
    while (taken.has(region)) region++;
    const footprint = new Footprint(kernel, region, segment, blocks);
    footprint.setGuards(true);
    footprint.setOpen(true);
    footprint.cool();
    this.all.push(footprint);
    return region;
  }

  /** After a block has been written there. */
  check(start: number, end: number): void {
    for (const footprint of this.all) if (footprint.meets(start, end)) footprint.setOpen(footprint.isIntact);
  }

  drop(start: number, end: number): void {
    const dropped = this.all.filter((footprint) => footprint.meets(start, end));
    this.all = this.all.filter((footprint) => !dropped.includes(footprint));
    for (const footprint of dropped) {
      footprint.setOpen(false);
      footprint.setGuards(false);
      footprint.cool();
      this.release(footprint.region);
    }
    for (const other of this.all)
      if (dropped.some(({ lowest, highest }) => other.meets(lowest, highest + 1))) other.setGuards(true);
  }
}
