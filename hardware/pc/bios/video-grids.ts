// A page as rows of characters: cells in a text mode, and glyphs that the BIOS draws in a graphics mode. `start` is the
// page's first byte, and `cell` counts in reading order.

import type { Kernel } from '#kernels/x86';
import { GLYPHS } from '../fonts/font';
import { MEMORY_CELLS, type Vga } from '../vga/vga';
import type { Firmware } from './firmware';
import type { VideoData } from './video-data';
import { graphicsGlyph } from './video-fonts';

const SPACE = 0x20;
const XOR = 0x80;
/** The colour of what is written in graphics with none given, as DOS writes. */
const USUAL_COLOUR = 7;

/** Some columns of a page. */
export interface Span {
  readonly start: number;
  readonly left: number;
  readonly columns: number;
}

export interface Grid {
  /** `attribute << 8 | character`. */
  read(start: number, cell: number): number;
  /** With no attribute, a text cell keeps its own. */
  write(start: number, cell: number, character: number, attribute?: number): void;
  moveRows(span: Span, from: number, to: number, count: number): void;
  fillRow(span: Span, row: number, attribute: number): void;
}

/** Visits each of so many rows or lines, in the order in which none is overwritten before it has been moved. */
function inSafeOrder(from: number, to: number, count: number, move: (from: number, to: number) => void): void {
  for (let done = 0; done < count; done++) {
    const at = to < from ? done : count - 1 - done;
    move(from + at, to + at);
  }
}

export class TextGrid implements Grid {
  constructor(
    private readonly vga: Vga,
    private readonly data: VideoData,
  ) {}

  read(start: number, cell: number): number {
    return this.vga.cells[((start >> 1) + cell) % MEMORY_CELLS];
  }

  write(start: number, cell: number, character: number, attribute?: number): void {
    const at = 2 * (((start >> 1) + cell) % MEMORY_CELLS);
    this.vga.memory[at] = character;
    if (attribute !== undefined) this.vga.memory[at + 1] = attribute;
  }

  moveRows(span: Span, from: number, to: number, count: number): void {
    const move = (source: number, target: number, cells: number = span.columns): void => {
      this.vga.cells.copyWithin(
        this.firstIn(span, target),
        this.firstIn(span, source),
        this.firstIn(span, source) + cells,
      );
    };
    // Whole rows move in one copy, which is what a teletype needs for every line.
    if (span.columns === this.data.columns) move(from, to, count * span.columns);
    else inSafeOrder(from, to, count, move);
  }

  fillRow(span: Span, row: number, attribute: number): void {
    this.vga.cells.fill((attribute << 8) | SPACE, this.firstIn(span, row), this.firstIn(span, row) + span.columns);
  }

  private firstIn({ start, left }: Span, row: number): number {
    return (start >> 1) + row * this.data.columns + left;
  }
}

/** Its work takes a clock for each pixel of a glyph, and for each byte that is moved. */
export class GlyphGrid implements Grid {
  private readonly kernel: Kernel;

  constructor(
    private readonly firmware: Firmware,
    private readonly data: VideoData,
  ) {
    this.kernel = firmware.processor.chip.kernel;
  }

  /** The character whose glyph is just the pixels that are not 0, or else 0. */
  read(start: number, cell: number): number {
    const lines = new Uint8Array(this.data.cellHeight);
    this.forEachDot(cell, (x, y, line, bit) => {
      if (this.kernel.biosPixel(start, x, y) !== 0) lines[line] |= bit;
    });
    for (let code = 0; code < GLYPHS; code++) {
      if (graphicsGlyph(this.firmware.memory, this.data, code).every((bits, line) => bits === lines[line])) return code;
    }
    return 0;
  }

  write(start: number, cell: number, character: number, attribute: number = USUAL_COLOUR): void {
    const { kernel } = this;
    const lines = graphicsGlyph(this.firmware.memory, this.data, character);
    // With one bit a pixel, a glyph is lit whatever its colour.
    const ink = kernel.bitsAPixel() === 1 ? attribute | 1 : attribute;
    const paper = kernel.bitsAPixel() === 8 ? 0 : attribute & XOR;
    this.forEachDot(cell, (x, y, line, bit) => kernel.plotBiosPixel(start, x, y, lines[line] & bit ? ink : paper));
  }

  moveRows(span: Span, from: number, to: number, count: number): void {
    const { cellHeight } = this.data;
    inSafeOrder(from * cellHeight, to * cellHeight, count * cellHeight, (source, target) =>
      this.kernel.copyBiosLine(span.start, span.left, span.columns, source, target),
    );
    this.charge(span, count);
  }

  fillRow(span: Span, row: number, colour: number): void {
    const { cellHeight } = this.data;
    for (let line = 0; line < cellHeight; line++)
      this.kernel.fillBiosLine(span.start, span.left, span.columns, row * cellHeight + line, colour);
    this.charge(span, 1);
  }

  private charge({ columns }: Span, rows: number): void {
    this.firmware.spend(rows * this.data.cellHeight * columns * this.kernel.bitsAPixel());
  }

  private forEachDot(cell: number, visit: (x: number, y: number, line: number, bit: number) => void): void {
    const { columns, cellHeight } = this.data;
    const [left, top] = [8 * (cell % columns), cellHeight * Math.floor(cell / columns)];
    for (let line = 0; line < cellHeight; line++) {
      for (let dot = 0; dot < 8; dot++) visit(left + dot, top + line, line, 0x80 >> dot);
    }
    this.firmware.spend(8 * cellHeight);
  }
}
