// The VGA with the video BIOS's part for text: modes, fonts, pages and the cursor. ROMs in TypeScript call it as `pc.vga`.

import type { Kernel } from '#kernels/vga';
import { builtInFont } from '../fonts/built-in';
import { CP437, encodeCp437 } from '../fonts/cp437';
import { type Font, GLYPH_LINES, GLYPHS } from '../fonts/font';
import { loadColours, loadRegisters, MODES, type Mode } from './modes';
import * as reg from './registers';
import { rowsOf } from './scan';
import { GLYPH_BYTES } from './terms';
import { Vga } from './vga';

/** A space in grey on black. */
export const BLANK_CELL = 0x0720;

export interface TextMode {
  readonly columns?: 80 | 40;
  /** The width of a cell. With 8, glyphs that sit side by side join up. */
  readonly dots?: 9 | 8;
  /** Whether bit 7 of an attribute blinks the character, as it does by default, or brightens the background. */
  readonly blink?: boolean;
  /** The built-in font if left out. */
  readonly font?: Font;
}

const textMode = (columns: number): Mode => MODES[columns === 40 ? 1 : 3] as Mode;

export class TextScreen extends Vga {
  /** @internal */
  constructor(kernel: Kernel) {
    super(kernel);
    this.setMode();
  }

  get rows(): number {
    return rowsOf(this.layout);
  }

  /** Resets the registers, clears the screen and loads font 0. */
  setMode({ columns = 80, dots = 9, blink = true, font = builtInFont() }: TextMode = {}): void {
    loadRegisters(this, textMode(columns));
    loadColours(this, textMode(columns));
    if (dots === 8) this.sequencer[reg.CLOCKING] |= reg.EIGHT_DOTS;
    if (!blink) this.attribute[reg.MODE_CONTROL] &= ~reg.BLINK;
    this.cells.fill(BLANK_CELL);
    this.loadFont(font);
  }

  /** Loads all 256 glyphs of one of the eight fonts, with code page 437 as their stand-ins. */
  loadFont(font: Font, number = 0): void {
    this.loadLines(font, GLYPH_LINES, number);
    this.standIns[number] = CP437;
  }

  /** @internal Loads glyphs of so many lines each, from the character `first` on. */
  loadLines(glyphs: Uint8Array, height: number, font: number, first = 0): void {
    const { fontPlane } = this;
    const lines = Math.min(height, GLYPH_BYTES);
    let to = this.kernel.fontOffset(font) + first * GLYPH_BYTES;
    for (let code = first, from = 0; code < GLYPHS && from < glyphs.length; code++, from += height, to += GLYPH_BYTES) {
      for (let line = 0; line < lines; line++) fontPlane[to + line] = glyphs[from + line];
    }
  }

  /** `lines` are 16 bytes with bit 7 on the left. `standIn` is the one character that terminals and text show. */
  loadGlyph(code: number, lines: ArrayLike<number>, standIn: string, font = 0): void {
    this.fontPlane.set(lines, this.kernel.fontOffset(font) + code * GLYPH_BYTES);
    // `with` is slow on a frozen list, and spreading is not.
    this.standIns[font] = Object.freeze([...this.standIns[font]].with(code, standIn));
  }

  /** Writes text on page 0, cut off at the right edge. A character that code page 437 lacks becomes `?`. */
  print(column: number, row: number, text: string, attribute: number): void {
    const codes = encodeCp437(text).slice(0, Math.max(0, this.columns - column));
    this.cells.set(
      codes.map((code) => code | (attribute << 8)),
      row * this.columns + column,
    );
  }

  /** Shows the cursor on page 0. */
  showCursor(column: number, row: number): void {
    this.setAddress(reg.CURSOR_ADDRESS, row * this.columns + column);
    this.crtc[reg.CURSOR_FIRST_LINE] &= ~reg.CURSOR_HIDDEN;
  }

  hideCursor(): void {
    this.crtc[reg.CURSOR_FIRST_LINE] |= reg.CURSOR_HIDDEN;
  }

  /** There are 8 pages of 80 columns, or 16 of 40. */
  showPage(page: number): void {
    this.setAddress(reg.START_ADDRESS, (page * textMode(this.columns).pageBytes) / 2);
  }
}
