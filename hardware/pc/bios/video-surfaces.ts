// Pixels as the video BIOS finds them in each kind of graphics mode. `start` is a page's first byte, and a column is
// eight pixels wide.

import type { Kind } from '../vga/modes';
import * as reg from '../vga/registers';
import type { Vga } from '../vga/vga';
import type { Memory } from '../x86/memory';
import type { VideoData } from './video-data';

const PLANES = [0, 1, 2, 3];

/** The part of one line of pixels that is within some columns. */
export interface Span {
  readonly start: number;
  readonly left: number;
  readonly columns: number;
}

export interface Surface {
  readonly bitsAPixel: number;
  pixel(start: number, x: number, y: number): number;
  setPixel(start: number, x: number, y: number, colour: number): void;
  copyLine(span: Span, from: number, to: number): void;
  fillLine(span: Span, y: number, colour: number): void;
}

/** With each pixel within one byte, which the BIOS reaches as any program does. */
class Packed implements Surface {
  constructor(
    private readonly memory: Memory,
    readonly bitsAPixel: number,
    private readonly addressOf: (bytes: number, y: number) => number,
  ) {}

  pixel(_start: number, x: number, y: number): number {
    const bits = x * this.bitsAPixel;
    return ((this.memory.byte(this.addressOf(bits >> 3, y)) << (bits & 7)) & 0xff) >> (8 - this.bitsAPixel);
  }

  setPixel(_start: number, x: number, y: number, colour: number): void {
    const { memory, bitsAPixel } = this;
    const bits = x * bitsAPixel;
    const address = this.addressOf(bits >> 3, y);
    const shift = 8 - bitsAPixel - (bits & 7);
    const mask = ((1 << bitsAPixel) - 1) << shift;
    memory.setByte(address, (mask === 0xff ? 0 : memory.byte(address) & ~mask) | ((colour << shift) & mask));
  }

  copyLine({ left, columns }: Span, from: number, to: number): void {
    const { memory, bitsAPixel } = this;
    for (let at = left * bitsAPixel; at < (left + columns) * bitsAPixel; at++)
      memory.setByte(this.addressOf(at, to), memory.byte(this.addressOf(at, from)));
  }

  /** In both of the CGA's modes, two bits of the colour are repeated through the byte. */
  fillLine({ left, columns }: Span, y: number, colour: number): void {
    const { memory, bitsAPixel } = this;
    const byte = bitsAPixel === 8 ? colour : (colour & 3) * 0x55;
    for (let at = left * bitsAPixel; at < (left + columns) * bitsAPixel; at++)
      memory.setByte(this.addressOf(at, y), byte);
  }
}

/** It writes to the planes directly, and leaves the graphics controller as a BIOS that had gone through it would. */
class Planar implements Surface {
  readonly bitsAPixel = PLANES.length;

  constructor(
    private readonly vga: Vga,
    private readonly data: VideoData,
  ) {}

  pixel(start: number, x: number, y: number): number {
    let colour = 0;
    for (const plane of PLANES)
      colour |= ((this.vga.bytes[this.placeOf(plane, start, x >> 3, y)] >> (~x & 7)) & 1) << plane;
    return colour;
  }

  setPixel(start: number, x: number, y: number, colour: number): void {
    const { bytes, graphics } = this.vga;
    const bit = 0x80 >> (x & 7);
    for (const plane of PLANES) {
      const place = this.placeOf(plane, start, x >> 3, y);
      bytes[place] = colour & (1 << plane) ? bytes[place] | bit : bytes[place] & ~bit;
    }
    graphics[reg.BIT_MASK] = 0xff;
    graphics[reg.ENABLE_SET_RESET] = 0;
  }

  copyLine(span: Span, from: number, to: number): void {
    this.setLine(span, to, (plane, column) => this.vga.bytes[this.placeOf(plane, span.start, column, from)]);
  }

  fillLine(span: Span, y: number, colour: number): void {
    this.setLine(span, y, (plane) => (colour & (1 << plane) ? 0xff : 0));
  }

  private setLine({ start, left, columns }: Span, y: number, byteFor: (plane: number, column: number) => number): void {
    for (const plane of PLANES) {
      for (let column = left; column < left + columns; column++)
        this.vga.bytes[this.placeOf(plane, start, column, y)] = byteFor(plane, column);
    }
  }

  private placeOf(plane: number, start: number, column: number, y: number): number {
    return this.vga.kernel.placeOf(plane, (start + y * this.data.columns + column) & 0xffff);
  }
}

export type Surfaces = Readonly<Record<Exclude<Kind, 'text'>, Surface>>;

export function surfacesOf(vga: Vga, memory: Memory, data: VideoData): Surfaces {
  const inBanks = (bytes: number, y: number): number => 0xb8000 + (((y & 1) * 0x2000 + (y >> 1) * 80 + bytes) & 0x7fff);
  return {
    cga4: new Packed(memory, 2, inBanks),
    cga2: new Packed(memory, 1, inBanks),
    planar: new Planar(vga, data),
    linear: new Packed(memory, 8, (bytes, y) => 0xa0000 + ((y * 320 + bytes) & 0xffff)),
  };
}

/** Bit 7 of a colour asks for an exclusive or, except in 256 colours. */
export function plot(surface: Surface, start: number, x: number, y: number, colour: number): void {
  const isXor = colour >= 0x80 && surface.bitsAPixel < 8;
  surface.setPixel(start, x, y, isXor ? surface.pixel(start, x, y) ^ colour : colour);
}
