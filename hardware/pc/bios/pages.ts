// Characters and cursors on the pages of text memory, as the video BIOS handles them.

import { TEXT_MEMORY } from '../boards/vga-adapter';
import * as reg from '../vga/registers';
import type { TextScreen } from '../vga/text-screen';
import { MEMORY_CELLS, ROWS } from '../vga/vga';
import type { Memory } from '../x86/memory';
import { BDA } from './data-area';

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
  constructor(
    private readonly vga: TextScreen,
    private readonly memory: Memory,
  ) {}

  get shown(): number {
    return this.memory.byte(BDA.page) & 7;
  }

  get startOfShown(): number {
    return this.cellAt(this.shown, 0);
  }

  show(page: number): void {
    this.memory.setByte(BDA.page, page & 7);
    this.memory.setWord(BDA.pageStart, 2 * this.cellAt(page, 0));
    this.vga.setAddress(reg.START_ADDRESS, this.cellAt(page, 0));
    this.moveCursor(page, this.cursor(page));
  }

  cursor(page: number): number {
    return this.memory.word(BDA.cursors + 2 * (page & 7));
  }

  moveCursor(page: number, position: number): void {
    this.memory.setWord(BDA.cursors + 2 * (page & 7), position);
    if ((page & 7) === this.shown) this.vga.setAddress(reg.CURSOR_ADDRESS, this.cellAt(page, position));
  }

  /** The cell at the cursor: `attribute << 8 | character`. */
  read(page: number): number {
    return this.memory.word(this.addressAt(page, 0));
  }

  /** At the cursor, which stays where it is. With no attribute, each cell keeps its own. */
  write(page: number, character: number, attribute?: number, count = 1): void {
    for (let at = 0; at < Math.min(count, MEMORY_CELLS); at++) {
      const address = this.addressAt(page, at);
      this.memory.setByte(address, character);
      if (attribute !== undefined) this.memory.setByte(address + 1, attribute);
    }
  }

  /** Writes as a teletype does. */
  type(page: number, character: number, attribute?: number): void {
    const { columns } = this.vga;
    const position = this.cursor(page);
    let row = position >> 8;
    let column = position & 0xff;
    if (character === BACKSPACE) column = Math.max(0, column - 1);
    else if (character === RETURN) column = 0;
    else if (character === LINE_FEED) row++;
    else if (character !== BELL) {
      this.write(page, character, attribute);
      if (++column >= columns) {
        row++;
        column = 0;
      }
    }
    this.moveCursor(page, (Math.min(row, ROWS - 1) << 8) | column);
    if (row >= ROWS) this.scroll(page, { top: 0, left: 0, bottom: ROWS, right: columns }, 1, this.read(page) >> 8);
  }

  /** Up by so many rows, or down if that is negative. 0 clears the window. */
  scroll(page: number, window: Window, rows: number, attribute: number): void {
    const { cells, columns } = this.vga;
    const { top, left } = window;
    const bottom = Math.min(window.bottom, ROWS - 1);
    const width = Math.min(window.right, columns - 1) - left + 1;
    const startOf = (row: number): number => this.cellAt(page, (row << 8) | left);
    this.memory.writable(TEXT_MEMORY + 2 * this.cellAt(page, 0), 2 * columns * ROWS);
    // Whole rows move up in one copy, which is what a teletype needs for every line.
    const moved = width === columns && rows > 0 ? Math.max(0, bottom - top + 1 - rows) : 0;
    if (moved > 0) cells.copyWithin(startOf(top), startOf(top + rows), startOf(bottom + 1));
    for (let at = moved; at <= bottom - top && width > 0; at++) {
      const row = rows < 0 ? bottom - at : top + at;
      const from = row + rows;
      if (rows !== 0 && from >= top && from <= bottom)
        cells.copyWithin(startOf(row), startOf(from), startOf(from) + width);
      else cells.fill((attribute << 8) | SPACE, startOf(row), startOf(row) + width);
    }
  }

  private cellAt(page: number, position: number): number {
    const { columns, cellsAPage } = this.vga;
    return (page & 7) * cellsAPage + (position >> 8) * columns + (position & 0xff);
  }

  private addressAt(page: number, cellsOn: number): number {
    return TEXT_MEMORY + 2 * ((this.cellAt(page, this.cursor(page)) + cellsOn) % MEMORY_CELLS);
  }
}
