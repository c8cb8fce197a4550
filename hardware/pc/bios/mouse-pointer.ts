// The mouse driver's pointer. As a real one is, it is drawn into the VGA's memory, and what it covers is put back when it
// moves. So a program that draws without hiding it gets the marks that it would on a PC.

import type { Point } from '../../rig/contract/picture';
import * as reg from '../vga/registers';
import { Shift } from '../vga/terms';
import type { Layout, Vga } from '../vga/vga';
import type { Memory } from '../x86/memory';

const SIDE = 16;
const WHITE = 0x0f;
const TEXT_WINDOWS = [0xa0000, 0xa0000, 0xb0000, 0xb8000];

/** A pixel becomes `(pixel & screen) ^ cursor`. Each mask has a word for each line, with bit 15 on the left. */
export interface Shape {
  readonly screen: readonly number[];
  readonly cursor: readonly number[];
  readonly hotSpot: Point;
}

// biome-ignore format: a picture
const ARROW = [
  'oo              ',
  'o#o             ',
  'o##o            ',
  'o###o           ',
  'o####o          ',
  'o#####o         ',
  'o######o        ',
  'o#######o       ',
  'o########o      ',
  'o####ooooo      ',
  'o###o           ',
  'o##o            ',
  'o#o             ',
  'oo              ',
  '                ',
  '                ',
];

function arrow(): Shape {
  const mask = (mark: string): number[] =>
    ARROW.map((line) => [...line].reduce((bits, dot) => 2 * bits + Number(dot === mark), 0));
  return Object.freeze({ screen: mask(' '), cursor: mask('#'), hotSpot: { x: 0, y: 0 } });
}

/** Some bits of a byte in the kernel's memory. */
type Bits = readonly [place: number, mask: number];

/** Where the beam finds a pixel. The registers decide, so this holds for modes that the BIOS does not know. */
function bitsOf({ kernel }: Vga, { shift, dots }: Layout, x: number, y: number): Bits[] {
  const dot = x + kernel.panningOfLine(y);
  const offset = kernel.offsetShown(kernel.addressOfLine(y) + Math.floor(dot / dots), kernel.rowScanOfLine(y));
  if (shift === Shift.Bytes) return [[kernel.placeOf(dot & 3, offset), 0xff]];
  if (shift === Shift.Interleaved) return [[kernel.placeOf((dot >> 2) & 1, offset), 0xc0 >> (2 * (dot & 3))]];
  return [0, 1, 2, 3].map((plane) => [kernel.placeOf(plane, offset), 0x80 >> (dot & 7)]);
}

interface State {
  /** On a text screen, a cell becomes `(cell & screen) ^ cursor`. */
  masks: { screen: number; cursor: number };
  shape: Shape;
  cell: { readonly address: number; readonly covered: number; readonly shown: number } | null;
  /** With what each of the bits that it covers held before. */
  pixels: { readonly x: number; readonly y: number; readonly covered: readonly (readonly [...Bits, number])[] } | null;
}

const looksAtReset = (): Pick<State, 'masks' | 'shape'> => ({
  masks: { screen: 0x77ff, cursor: 0x7700 },
  shape: arrow(),
});

export class MousePointer {
  readonly state: State = { ...looksAtReset(), cell: null, pixels: null };

  constructor(
    private readonly vga: Vga,
    private readonly memory: Memory,
  ) {}

  reset(): void {
    Object.assign(this.state, looksAtReset());
  }

  setShape(shape: Shape): void {
    this.remove();
    this.state.shape = Object.freeze(shape);
  }

  /** For when the screen has been cleared under it. */
  forgetPixels(): void {
    this.state.pixels = null;
  }

  /** A cell that the program has written meanwhile stays as it is. */
  remove(): void {
    const { state, memory } = this;
    const { bytes } = this.vga;
    if (state.cell && memory.word(state.cell.address) === state.cell.shown)
      memory.setWord(state.cell.address, state.cell.covered);
    for (const [place, mask, old] of state.pixels?.covered ?? []) bytes[place] = (bytes[place] & ~mask) | (old & mask);
    state.cell = null;
    state.pixels = null;
  }

  showInCell(column: number, row: number): void {
    const { state, memory, vga } = this;
    this.remove();
    const window = TEXT_WINDOWS[(vga.graphics[reg.MEMORY_MAP] >> 2) & 3];
    const address = window + ((2 * (vga.controller.start + row * vga.columns + column)) & 0x7fff);
    const covered = memory.word(address);
    state.cell = { address, covered, shown: (covered & state.masks.screen) ^ state.masks.cursor };
    memory.setWord(address, state.cell.shown);
  }

  showAtPixel(x: number, y: number): void {
    const { state, vga } = this;
    if (state.pixels?.x === x && state.pixels.y === y) return;
    this.remove();
    const { layout, bytes } = vga;
    const { screen, cursor, hotSpot } = state.shape;
    const covered: [...Bits, number][] = [];
    for (let at = 0; at < SIDE * SIDE; at++) {
      const [line, bit] = [Math.floor(at / SIDE), 0x8000 >> (at % SIDE)];
      const [across, down] = [x - hotSpot.x + (at % SIDE), y - hotSpot.y + line];
      if (across < 0 || across >= layout.width || down < 0 || down >= layout.height) continue;
      for (const [place, mask] of bitsOf(vga, layout, across, down)) {
        covered.push([place, mask, bytes[place]]);
        if (!(screen[line] & bit)) bytes[place] &= ~mask;
        if (cursor[line] & bit) bytes[place] ^= layout.shift === Shift.Bytes ? WHITE : mask;
      }
    }
    state.pixels = Object.freeze({ x, y, covered: covered.reverse() });
  }
}
