// The VGA with the video BIOS's part: modes, fonts, pages and the cursor. ROMs in TypeScript call it as `pc.vga`.

import { builtInFont } from '../fonts/built-in';
import { CP437, encodeCp437 } from '../fonts/cp437';
import { type Font, GLYPHS, glyphOf } from '../fonts/font';
import * as reg from './registers';
import { fontAddress, GLYPH_BYTES, Vga } from './vga';

const BLANK_CELL = 0x0720;

export interface TextMode {
  readonly columns?: 80 | 40;
  /** The width of a cell. With 8, glyphs that sit side by side join up. */
  readonly dots?: 9 | 8;
  /** Whether bit 7 of an attribute blinks the character, as it does by default, or brightens the background. */
  readonly blink?: boolean;
  /** The built-in font if left out. */
  readonly font?: Font;
}

/**
 * The BIOS fills the DAC with the EGA's colours: bits 2 to 0 of an entry's number each add two thirds of red, green and
 * blue, and bits 5 to 3 one third.
 */
function defaultLevel(at: number): number {
  const bits = Math.floor(at / 3) >> (2 - (at % 3));
  return (bits & 1) * 0x2a + ((bits >> 3) & 1) * 0x15;
}

let defaultDac: Uint8Array | undefined;

export class TextScreen extends Vga {
  constructor(memory: Uint8Array) {
    super(memory);
    this.setMode();
  }

  /** Resets the registers, clears the screen and loads font 0. */
  setMode({ columns = 80, dots = 9, blink = true, font = builtInFont() }: TextMode = {}): void {
    this.sequencer.set(reg.MODE_3.sequencer);
    this.graphics.set(reg.MODE_3.graphics);
    this.crtc.set(reg.MODE_3.crtc);
    this.attribute.set(reg.MODE_3.attribute);
    if (columns === 40) this.crtc.set(reg.MODE_1_TIMINGS);
    this.crtc[reg.ROW_OFFSET] = columns / 2;
    this.sequencer[reg.CLOCKING] = (columns === 40 ? reg.HALF_CLOCK : 0) | (dots === 8 ? reg.EIGHT_DOTS : 0);
    if (!blink) this.attribute[reg.MODE_CONTROL] &= ~reg.BLINK;
    defaultDac ??= this.dac.map((_, at) => defaultLevel(at));
    this.dac.set(defaultDac);
    this.latchStart();
    this.cells.fill(BLANK_CELL);
    this.loadFont(font);
  }

  /** Loads all 256 glyphs of one of the eight fonts, with code page 437 as their stand-ins. */
  loadFont(font: Font, number = 0): void {
    const base = fontAddress(number);
    for (let code = 0; code < GLYPHS; code++) this.fontPlane.set(glyphOf(font, code), base + code * GLYPH_BYTES);
    this.standIns[number] = CP437;
  }

  /** `lines` are 16 bytes with bit 7 on the left. `standIn` is the one character that terminals and text show. */
  loadGlyph(code: number, lines: ArrayLike<number>, standIn: string, font = 0): void {
    this.fontPlane.set(lines, fontAddress(font) + code * GLYPH_BYTES);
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
    this.setAddress(reg.START_ADDRESS, page * this.cellsAPage);
  }

  /** @internal */
  get cellsAPage(): number {
    return this.columns === 80 ? 2048 : 1024;
  }

  /** @internal */
  setAddress(register: number, cell: number): void {
    this.crtc[register] = cell >> 8;
    this.crtc[register + 1] = cell;
  }
}
