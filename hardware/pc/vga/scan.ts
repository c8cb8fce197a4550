// Reads the VGA as its beam would at this moment: which glyph is in each cell, in which colours. Pixels, text and the
// SCREEN digest are all made from this one reading.
import { GLYPH_LINES, GLYPHS } from '../fonts/font';
import * as reg from './registers';
import { fontAddress, GLYPH_BYTES, MEMORY_CELLS, ROWS, type Vga } from './vga';

/** Frames on, then as many off. The cursor's rate is unverified: emulators disagree between 8 and 16. */
const CHARACTER_BLINK_FRAMES = 16;
const CURSOR_BLINK_FRAMES = 8;
const LINE_BITS = 0x1f;

export interface Cursor {
  readonly cell: number;
  readonly firstLine: number;
  readonly lastLine: number;
  /** False in the dark half of its blink. */
  readonly isLit: boolean;
}

export interface Scan {
  readonly columns: number;
  readonly dots: number;
  /** Whether the ninth column of characters C0h to DFh repeats the eighth. */
  readonly joinsLines: boolean;
  /** The numbers of the fonts for attribute bit 3 clear and set. */
  readonly fonts: readonly [number, number];
  /** Each cell's character, plus 256 if it is from a second font. */
  readonly glyphs: Uint16Array;
  readonly foreground: Uint8Array;
  readonly background: Uint8Array;
  readonly palette: readonly number[];
  readonly cursor?: Cursor;
}

function paletteOf({ attribute, dac }: Vga): number[] {
  const widen = (level: number): number => (level << 2) | (level >> 4);
  return Array.from(attribute.subarray(0, 16), (entry) => {
    const at = 3 * (entry & 0x3f);
    return (widen(dac[at]) << 16) | (widen(dac[at + 1]) << 8) | widen(dac[at + 2]);
  });
}

function fontsOf({ sequencer }: Vga): [number, number] {
  const select = sequencer[reg.FONT_SELECT];
  return [(select & 3) | ((select >> 2) & 4), ((select >> 2) & 3) | ((select >> 3) & 4)];
}

function cursorAt({ crtc }: Vga, cell: number, frame: number): Cursor | undefined {
  const firstLine = crtc[reg.CURSOR_FIRST_LINE] & LINE_BITS;
  const lastLine = Math.min(crtc[reg.CURSOR_LAST_LINE] & LINE_BITS, GLYPH_LINES - 1);
  if (cell < 0 || crtc[reg.CURSOR_FIRST_LINE] & reg.CURSOR_HIDDEN || lastLine < firstLine) return undefined;
  return { cell, firstLine, lastLine, isLit: (frame & CURSOR_BLINK_FRAMES) === 0 };
}

/** At frame 0, all that blinks is lit. */
export function scan(vga: Vga, frame: number = vga.beam.state.frames): Scan {
  const { columns, cells, start, cursorAddress } = vga;
  const mode = vga.attribute[reg.MODE_CONTROL];
  const blinkBit = mode & reg.BLINK ? 0x80 : 0;
  const hiddenBit = frame & CHARACTER_BLINK_FRAMES ? blinkBit : 0;
  const fonts = fontsOf(vga);
  const fontBit = fonts[0] === fonts[1] ? 0 : 0x08;
  const pitch = 2 * vga.crtc[reg.ROW_OFFSET];
  const glyphs = new Uint16Array(columns * ROWS);
  const foreground = new Uint8Array(glyphs.length);
  const background = new Uint8Array(glyphs.length);
  let cursorCell = -1;
  for (let row = 0, at = 0; row < ROWS; row++) {
    for (let column = 0; column < columns; column++, at++) {
      const address = (start + row * pitch + column) & (MEMORY_CELLS - 1);
      const attribute = cells[address] >> 8;
      glyphs[at] = (cells[address] & 0xff) + (attribute & fontBit ? GLYPHS : 0);
      background[at] = (attribute & ~blinkBit) >> 4;
      foreground[at] = attribute & hiddenBit ? background[at] : attribute & 0x0f;
      if (address === cursorAddress) cursorCell = at;
    }
  }
  const dots = vga.sequencer[reg.CLOCKING] & reg.EIGHT_DOTS ? 8 : 9;
  const joinsLines = (mode & reg.LINE_GRAPHICS) !== 0;
  const palette = paletteOf(vga);
  const cursor = cursorAt(vga, cursorCell, frame);
  return { columns, dots, joinsLines, fonts, glyphs, foreground, background, palette, cursor };
}

export function charactersOf({ standIns }: Vga, { glyphs, fonts }: Scan): string[] {
  return Array.from(glyphs, (glyph) => standIns[fonts[glyph >> 8]][glyph & 0xff]);
}

/** The bytes of the SCREEN digest, in the frozen form that docs/pc.md gives. */
export function visibleBytes({ fontPlane }: Vga, screen: Scan): Uint8Array {
  const { glyphs, foreground, background, cursor, fonts } = screen;
  const lit = cursor?.isLit ? [cursor.cell & 0xff, cursor.cell >> 8, cursor.firstLine, cursor.lastLine] : [0, 0, 1, 0];
  const header = [screen.columns, screen.dots, Number(screen.joinsLines), ...lit];
  for (const rgb of screen.palette) header.push(rgb >> 16, rgb >> 8, rgb);
  const isUsed = new Uint8Array(2 * GLYPHS);
  const bytes = new Uint8Array(header.length + 3 * glyphs.length + isUsed.length * GLYPH_LINES);
  bytes.set(header);
  let end = header.length;
  for (let at = 0; at < glyphs.length; at++) {
    isUsed[glyphs[at]] = 1;
    bytes[end++] = glyphs[at];
    bytes[end++] = glyphs[at] >> 8;
    bytes[end++] = (background[at] << 4) | foreground[at];
  }
  for (let glyph = isUsed.indexOf(1); glyph >= 0; glyph = isUsed.indexOf(1, glyph + 1)) {
    const address = fontAddress(fonts[glyph >> 8]) + (glyph & 0xff) * GLYPH_BYTES;
    for (let line = 0; line < GLYPH_LINES; line++) bytes[end++] = fontPlane[address + line];
  }
  return bytes.subarray(0, end);
}
