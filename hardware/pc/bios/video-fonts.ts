// INT 10h, function 11h: the character generator, by AL. The fonts of 14 and 8 lines are cut from the one of 16.

import { type Font, GLYPH_LINES, GLYPHS, glyphOf } from '../fonts/font';
import * as reg from '../vga/registers';
import type { TextScreen } from '../vga/text-screen';
import { fontAddress, GLYPH_BYTES, ROWS } from '../vga/vga';
import { addressOf } from '../x86/memory';
import type { Firmware } from './firmware';

const VIDEO_BIOS_SEGMENT = 0xc000;
const SCAN_LINES: number = ROWS * GLYPH_LINES;
const LOAD_USER_FONT = 0x00;
const SET_BLOCK_SPECIFIER = 0x03;
const GET_FONT_INFORMATION = 0x30;
/** Added to a function that loads a font, this also fits the number of rows to the font. */
const REFITS = 0x10;
/** The functions that load one of the firmware's fonts, each with the font's height. */
const LOADED_HEIGHTS: Readonly<Record<number, number>> = { 1: 14, 2: 8, 4: 16 };
/** The height of the table that BH asks `getFontInformation` for. */
const TABLE_HEIGHTS = [8, 16, 14, 8, 8, 14, 16, 16];
/** The tables that start at character 80h. */
const UPPER_HALVES = [0, 4];
/** The tables of glyphs that differ in cells of nine dots, which are empty. */
const ALTERNATES = [5, 7];

function cutTo(height: number, font: Font): Uint8Array {
  return Uint8Array.from({ length: GLYPHS * height }, (_, at) => {
    const glyph = glyphOf(font, Math.floor(at / height));
    const line = at % height;
    return height === 8 ? glyph[2 * line] | glyph[2 * line + 1] : glyph[line + (GLYPH_LINES - height) / 2];
  });
}

function load(vga: TextScreen, block: number, glyphs: Uint8Array, height: number, first = 0): void {
  for (let code = first, at = 0; code < GLYPHS && at < glyphs.length; code++, at += height) {
    const lines = glyphs.subarray(at, at + Math.min(height, GLYPH_BYTES));
    vga.fontPlane.set(lines, fontAddress(block & 7) + code * GLYPH_BYTES);
  }
}

/** Each height has 4 KB of the video BIOS's segment, filled on first use. The byte before it then holds the height. */
function getFontInformation({ registers, memory }: Firmware, font: Font): void {
  const which = registers.bh & 7;
  const height = TABLE_HEIGHTS[which];
  const table = 0x1000 * (height / 2 - 3);
  if (memory.byte(addressOf(VIDEO_BIOS_SEGMENT, table - 1)) !== height)
    memory.write(addressOf(VIDEO_BIOS_SEGMENT, table - 1), Uint8Array.of(height, ...cutTo(height, font)));
  registers.es = VIDEO_BIOS_SEGMENT;
  registers.bp = ALTERNATES.includes(which) ? 0 : table + (UPPER_HALVES.includes(which) ? (GLYPHS / 2) * height : 0);
  registers.cx = GLYPH_LINES;
  registers.dl = ROWS - 1;
}

function loadFont(vga: TextScreen, firmware: Firmware, font: Font): void {
  const { al, bl, bh, cx, dx, es, bp } = firmware.registers;
  const which = al & ~REFITS;
  const height = which === LOAD_USER_FONT ? bh : LOADED_HEIGHTS[which];
  if (!height) return;
  if (al & REFITS && height !== GLYPH_LINES)
    firmware.refuse(`a screen of ${Math.floor(SCAN_LINES / height)} rows is not simulated; there are always 25 rows`);
  if (which === LOAD_USER_FONT) load(vga, bl, firmware.memory.read(addressOf(es, bp), cx * height), height, dx);
  else load(vga, bl, cutTo(height, font), height);
}

/** The functions for graphics modes do nothing. */
export function serveFonts(vga: TextScreen, firmware: Firmware, font: Font): void {
  const { al, bl } = firmware.registers;
  switch (al) {
    case GET_FONT_INFORMATION:
      getFontInformation(firmware, font);
      break;
    case SET_BLOCK_SPECIFIER:
      vga.sequencer[reg.FONT_SELECT] = bl;
      break;
    default:
      loadFont(vga, firmware, font);
  }
}
