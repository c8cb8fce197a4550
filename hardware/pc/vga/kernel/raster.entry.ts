// Turns text into pixels, a byte each. One line of a glyph becomes its pixels in three vector operations: spread the
// byte over the lanes, test each lane's own bit, and select between the two colours.

const ROWS: usize = 25;
const MOST_COLUMNS: usize = 80;
const MOST_CELLS: usize = MOST_COLUMNS * ROWS;
const LINES: usize = 16;
const GLYPH_BYTES: usize = 32;
const PAGE_BYTES: usize = 65536;

export const FONTS: usize = memory.data(512 * i32(GLYPH_BYTES), 16);
export const GLYPHS: usize = memory.data(2 * i32(MOST_CELLS), 16);
export const FOREGROUND: usize = memory.data(i32(MOST_CELLS), 16);
export const BACKGROUND: usize = memory.data(i32(MOST_CELLS), 16);
export const PIXELS: usize = PAGE_BYTES;
memory.grow(i32((MOST_CELLS * 9 * LINES) / PAGE_BYTES) + 1);

/** Lanes whose bit is 0 are always background. */
function colour(line: usize, bits: v128, foreground: v128, background: v128): v128 {
  const isClear = i8x16.eq(v128.and(v128.load8_splat(line), bits), i8x16.splat(0));
  return v128.bitselect(background, foreground, isClear);
}

function drawNarrow(to: usize, pitch: usize, glyph: usize, ninthBit: i8, foreground: v128, background: v128): void {
  const bits = i8x16.replace_lane(i8x16(-128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0), 8, ninthBit);
  for (let line: usize = 0; line < LINES; line++) {
    const pixels = inline.always(colour(glyph + line, bits, foreground, background));
    v128.store64_lane(to + line * pitch, pixels, 0);
    if (pitch === 9 * MOST_COLUMNS) v128.store8_lane(to + line * pitch, pixels, 8, 8);
  }
}

function drawWide(to: usize, pitch: usize, glyph: usize, ninthBit: i8, foreground: v128, background: v128): void {
  const bits = i8x16(-128, -128, 64, 64, 32, 32, 16, 16, 8, 8, 4, 4, 2, 2, 1, 1);
  for (let line: usize = 0; line < LINES; line++) {
    v128.store(to + line * pitch, inline.always(colour(glyph + line, bits, foreground, background)));
    if (pitch !== 9 * MOST_COLUMNS) continue;
    const ninth = inline.always(colour(glyph + line, i8x16.splat(ninthBit), foreground, background));
    v128.store16_lane(to + line * pitch, ninth, 0, 16);
  }
}

export function drawText(columns: usize, dots: usize, joinsLines: bool): void {
  const pitch = dots * MOST_COLUMNS;
  const cellWidth = pitch / columns;
  for (let row: usize = 0, cell: usize = 0; row < ROWS; row++) {
    for (let column: usize = 0; column < columns; column++, cell++) {
      const number: usize = load<u16>(GLYPHS + 2 * cell);
      const glyph = FONTS + number * GLYPH_BYTES;
      const ninthBit = i8(joinsLines && (number & 0xe0) === 0xc0);
      const to = PIXELS + row * LINES * pitch + column * cellWidth;
      const foreground = v128.load8_splat(FOREGROUND + cell);
      const background = v128.load8_splat(BACKGROUND + cell);
      if (columns === MOST_COLUMNS) drawNarrow(to, pitch, glyph, ninthBit, foreground, background);
      else drawWide(to, pitch, glyph, ninthBit, foreground, background);
    }
  }
}
