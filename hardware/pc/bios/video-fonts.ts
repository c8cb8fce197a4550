// INT 10h, function 11h: fonts, by the number in AL. The ROM's fonts of 14 and 8 lines are cut from its one of 16.

import { type Font, GLYPH_LINES, GLYPHS, glyphOf } from '../fonts/font';
import * as reg from '../vga/registers';
import type { TextScreen } from '../vga/text-screen';
import { fontAddress, GLYPH_BYTES, ROWS } from '../vga/vga';
import { addressOf } from '../x86/memory';
import type { Firmware } from './firmware';

const VIDEO_ROM = 0xc000;
const SCAN_LINES: number = ROWS * GLYPH_LINES;
/** Set in AL if the rows are to be fitted to the font. */
const REFITS = 0x10;
/** The heights of the ROM's fonts, by the low digit of AL, and by BH for function 30h. */
const LOADED_HEIGHTS: Readonly<Record<number, number>> = { 1: 14, 2: 8, 4: 16 };
const TOLD_HEIGHTS = [8, 16, 14, 8, 8, 14, 16, 16];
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

/** Each height has 4 KB of the ROM. It is filled when first asked for, which the byte before it then shows. */
function tellFont({ registers, memory }: Firmware, font: Font): void {
  const which = registers.bh & 7;
  const height = TOLD_HEIGHTS[which];
  const table = 0x1000 * (height / 2 - 3);
  if (memory.byte(addressOf(VIDEO_ROM, table - 1)) !== height)
    memory.write(addressOf(VIDEO_ROM, table - 1), Uint8Array.of(height, ...cutTo(height, font)));
  registers.es = VIDEO_ROM;
  registers.bp = ALTERNATES.includes(which) ? 0 : table + (UPPER_HALVES.includes(which) ? (GLYPHS / 2) * height : 0);
  registers.cx = GLYPH_LINES;
  registers.dl = ROWS - 1;
}

/** The functions for graphics modes do nothing. */
export function serveFonts(vga: TextScreen, firmware: Firmware, font: Font): void {
  const { al, bl, bh, cx, dx, es, bp } = firmware.registers;
  const which = al & ~REFITS;
  const height = which === 0 ? bh : LOADED_HEIGHTS[which];
  if (al === 0x30) tellFont(firmware, font);
  else if (al === 0x03) vga.sequencer[reg.FONT_SELECT] = bl;
  if (!height) return;
  if (al & REFITS && height !== GLYPH_LINES)
    firmware.refuse(`a screen of ${Math.floor(SCAN_LINES / height)} rows is not simulated; there are always 25 rows`);
  if (which === 0) load(vga, bl, firmware.memory.read(addressOf(es, bp), cx * height), height, dx);
  else load(vga, bl, cutTo(height, font), height);
}
