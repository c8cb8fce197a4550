// Characters and cursors on the screen's pages, as the video BIOS handles them in any mode.

import * as reg from '../vga/registers';
import { MEMORY_CELLS, type Vga } from '../vga/vga';
import type { Memory } from '../x86/memory';
import { BDA } from './data-area';
import type { Firmware } from './firmware';
import type { TextPage } from './kept-calls';
import type { VideoData } from './video-data';
import { GlyphGrid, type Grid, TextGrid } from './video-grids';

const BELL = 0x07;
const BACKSPACE = 0x08;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;

export interface Window {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

/** A position is `row << 8 | column`, as in DX. */
export class Pages {
  private readonly memory: Memory;
  private readonly cells: Grid;
  private readonly glyphs: Grid;

  constructor(
    private readonly vga: Vga,
    firmware: Firmware,
    private readonly data: VideoData,
  ) {
    this.memory = firmware.memory;
    this.cells = new TextGrid(vga, data);
    this.glyphs = new GlyphGrid(firmware, data);
  }

  get shown(): number {
    return this.data.page;
  }

  /** On a text screen this is the VGA's cursor, since a program may move that without the BIOS. */
  get cursorOnShow(): { readonly column: number; readonly row: number } {
    const { vga, shown } = this;
    if (!vga.showsText) return { column: this.cursor(shown) & 0xff, row: this.cursor(shown) >> 8 };
    const cell = vga.cursorAddress - (this.data.startOf(shown) >> 1);
    return { column: cell % vga.columns, row: Math.floor(cell / vga.columns) };
  }

  /** Nothing unless it lies in the text buffer in one piece, with its cursor on it. */
  get plainTextPage(): TextPage | undefined {
    const { shown, data } = this;
    const { mode, columns, rows } = data;
    const [position, pageStart] = [this.cursor(shown), data.startOf(shown)];
    const isInBuffer = shown < mode.pages && pageStart % 2 === 0 && pageStart / 2 + rows * columns <= MEMORY_CELLS;
    const isPlain = mode.kind === 'text' && isInBuffer && position >> 8 < rows && (position & 0xff) < columns;
    return isPlain ? { cursorAddress: BDA.cursors + 2 * shown, pageStart, columns, rows } : undefined;
  }

  show(page: number): void {
    const start = this.data.startOf(page);
    this.memory.setByte(BDA.page, page & 7);
    this.memory.setWord(BDA.pageStart, start);
    this.vga.setAddress(reg.START_ADDRESS, this.data.mode.kind === 'text' ? start >> 1 : start);
    this.moveCursor(page, this.cursor(page));
  }

  cursor(page: number): number {
    return this.memory.word(BDA.cursors + 2 * (page & 7));
  }

  moveCursor(page: number, position: number): void {
    this.memory.setWord(BDA.cursors + 2 * (page & 7), position);
    if ((page & 7) === this.shown)
      this.vga.setAddress(reg.CURSOR_ADDRESS, (this.data.startOf(page) >> 1) + this.cellAt(position));
  }

  /** The cell at the cursor: `attribute << 8 | character`. */
  read(page: number): number {
    return this.grid.read(this.data.startOf(page), this.cellAtCursor(page));
  }

  /** At the cursor, which stays where it is. With no attribute, each cell keeps its own. */
  write(page: number, character: number, attribute?: number, count = 1): void {
    const { grid } = this;
    const start = this.data.startOf(page);
    const first = this.cellAtCursor(page);
    for (let at = 0; at < Math.min(count, MEMORY_CELLS); at++) grid.write(start, first + at, character, attribute);
  }

  /** Writes as a teletype does. */
  type(page: number, character: number, attribute?: number): void {
    const { columns, rows, mode } = this.data;
    const position = this.cursor(page);
    let row = position >> 8;
    let column = position & 0xff;
    if (character === BACKSPACE) column = Math.max(0, column - 1);
    else if (character === RETURN) column = 0;
    else if (character === LINE_FEED) row++;
    else if (character !== BELL) {
      this.grid.write(this.data.startOf(page), this.cellAt(position), character, attribute);
      if (++column >= columns) {
        row++;
        column = 0;
      }
    }
    this.moveCursor(page, (Math.min(row, rows - 1) << 8) | column);
    if (row < rows) return;
    const filling = mode.kind === 'text' ? this.read(page) >> 8 : 0;
    this.scroll(page, { top: 0, left: 0, bottom: rows, right: columns }, 1, filling);
  }

  /** The same for a text from `start`, as far as it has no control code and stays within the row. Gives the count. */
  typeWithinRow(page: number, text: string, start: number): number {
    const { columns, rows } = this.data;
    const position = this.cursor(page);
    const most = position >> 8 < rows ? Math.min(text.length - start, columns - 1 - (position & 0xff)) : 0;
    const { grid } = this;
    const pageStart = this.data.startOf(page);
    const first = this.cellAt(position);
    let count = 0;
    for (; count < most && text.charCodeAt(start + count) >= SPACE; count++)
      grid.write(pageStart, first + count, text.charCodeAt(start + count));
    if (count > 0) this.moveCursor(page, position + count);
    return count;
  }

  /** Up by so many rows, or down if that is negative. 0 clears the window. */
  scroll(page: number, { top, left, bottom, right }: Window, by: number, attribute: number): void {
    const { grid, data } = this;
    const rows = Math.min(bottom + 1, data.rows) - top;
    const span = { start: data.startOf(page), left, columns: Math.min(right + 1, data.columns) - left };
    if (rows <= 0 || span.columns <= 0) return;
    const cleared = by === 0 ? rows : Math.min(Math.abs(by), rows);
    const kept = rows - cleared;
    if (by > 0) grid.moveRows(span, top + cleared, top, kept);
    else grid.moveRows(span, top, top + cleared, kept);
    for (let row = 0; row < cleared; row++) grid.fillRow(span, top + (by > 0 ? kept : 0) + row, attribute);
  }

  private get grid(): Grid {
    return this.data.mode.kind === 'text' ? this.cells : this.glyphs;
  }

  private cellAt(position: number): number {
    return (position >> 8) * this.data.columns + (position & 0xff);
  }

  /** Programs leave anything in BH where there is only one page. */
  private cellAtCursor(page: number): number {
    return this.cellAt(this.cursor(page % this.data.mode.pages));
  }
}
