// The doublewide font: each character of the game is stretched over two glyphs, so that cells are nearly square.

import { CP437, encodeCp437 } from '../../hardware/pc/fonts/cp437';
import { type Font, glyphOf } from '../../hardware/pc/fonts/font';
import type { TextScreen } from '../../hardware/pc/vga/text-screen';

/** In the order of their codes. Each takes the next two glyphs. */
const STRETCHED = '☺☻•○☼►◄↑↓→←*/O\\ô░▓╣║╗╝┐└╚╔╩╦╠═╬┘┌';
const FIRST_GLYPH = 0x80;
const SPACE = 0x20;

function stretchNibble(dots: number): number {
  return [0, 1, 2, 3].reduce((wide, dot) => (dots & (1 << dot) ? wide | (3 << (2 * dot)) : wide), 0);
}

/** A terminal shows the character itself on the left, so the right half only has to carry lines on. */
function rightStandIn(character: string): string {
  if ('╚╔╩╦╠═╬'.includes(character)) return '═';
  return '┌└'.includes(character) ? '─' : ' ';
}

/** Loads the glyphs, and fills in the kernel's table of which two show each character. */
export function loadDoublewide(vga: TextScreen, font: Font, pairs: Uint32Array): void {
  pairs.fill(SPACE | (SPACE << 16));
  encodeCp437(STRETCHED).forEach((code, number) => {
    const left = FIRST_GLYPH + 2 * number;
    const half = (shift: number): Uint8Array => glyphOf(font, code).map((line) => stretchNibble(line >> shift));
    vga.loadGlyph(left, half(4), CP437[code]);
    vga.loadGlyph(left + 1, half(0), rightStandIn(CP437[code]));
    pairs[code] = left | ((left + 1) << 16);
  });
}
