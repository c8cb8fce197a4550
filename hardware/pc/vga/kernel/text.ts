// Reads text as the beam would: which glyph is in each cell, and in which colours. Pixels, a terminal's characters and the
// SCREEN digest are all made from this one reading.
// Left out: text is always read in words, and wraps at the end of the window through which a processor sees it.

import * as reg from '../registers';
import { GLYPH_BYTES, VgaArea } from '../terms';
import { addressOfLine, fontOffset, layout } from './layout';
import { attribute, crtc, crtcAddress, graphics } from './state';

export const NO_CELL = -1;
/** Frames on, then as many off. The cursor's rate is unverified: emulators disagree between 8 and 16. */
const CHARACTER_BLINK_FRAMES = 16;
const CURSOR_BLINK_FRAMES = 8;
const SECOND_FONT = 256;
const UPPER_WINDOW = 0x08;
/** Blue on black, in any brightness and blinking or not. */
const UNDERLINED_BITS = 0x77;
const UNDERLINED = 0x01;

function wrapped(address: i32): i32 {
  return address & (graphics(reg.MEMORY_MAP) & UPPER_WINDOW ? 0x3fff : 0x7fff);
}

function cellAt(address: i32): i32 {
  return load<u16>(2 * wrapped(address), VgaArea.Planes);
}

/** Puts so many cells in `Glyphs`, `Foreground` and `Background`, from an index on. At frame 0, all that blinks is lit. */
export function readCells(address: i32, count: i32, index: i32, frame: i32): void {
  const blinkBit = attribute(reg.MODE_CONTROL) & reg.BLINK ? 0x80 : 0;
  const hiddenBit = frame & CHARACTER_BLINK_FRAMES ? blinkBit : 0;
  const fontBit = layout.firstFont === layout.secondFont ? 0 : 0x08;
  for (let column = 0; column < count; column++) {
    const cell = inline.always(cellAt(address + column));
    const colours = cell >> 8;
    const background = (colours & ~blinkBit) >> 4;
    store<u16>(2 * (index + column), (cell & 0xff) + (colours & fontBit ? SECOND_FONT : 0), VgaArea.Glyphs);
    store<u8>(index + column, colours & hiddenBit ? background : colours & 0x0f, VgaArea.Foreground);
    store<u8>(index + column, background, VgaArea.Background);
  }
}

/** Where the lines of one of `Glyphs` are in plane 2. */
export function glyphOffset(glyph: i32): i32 {
  return fontOffset(glyph < SECOND_FONT ? layout.firstFont : layout.secondFont) + (glyph & 0xff) * GLYPH_BYTES;
}

export function isUnderlined(address: i32): bool {
  return ((cellAt(address) >> 8) & UNDERLINED_BITS) === UNDERLINED;
}

export function cursorFirstLine(): i32 {
  return crtc(reg.CURSOR_FIRST_LINE) & reg.ROW_SCAN_BITS;
}

export function cursorLastLine(): i32 {
  return min(crtc(reg.CURSOR_LAST_LINE) & reg.ROW_SCAN_BITS, layout.cellHeight - 1);
}

export function isCursorLit(frame: i32): bool {
  return (frame & CURSOR_BLINK_FRAMES) === 0;
}

/** Which of so many cells from an address has the cursor, if it is not hidden. */
export function cursorColumn(address: i32, count: i32): i32 {
  if (crtc(reg.CURSOR_FIRST_LINE) & reg.CURSOR_HIDDEN || cursorLastLine() < cursorFirstLine()) return NO_CELL;
  const column = wrapped(crtcAddress(reg.CURSOR_ADDRESS) - address);
  return column < count ? column : NO_CELL;
}

/** Reads so many rows of the layout that was last measured. Gives the cursor's cell, or `NO_CELL`. */
export function scanText(rows: i32, frame: i32): i32 {
  const columns = layout.columns;
  let cursor = NO_CELL;
  for (let row = 0; row < rows; row++) {
    const address = addressOfLine(row * layout.cellHeight);
    const column = cursorColumn(address, columns);
    if (column !== NO_CELL) cursor = row * columns + column;
    readCells(address, columns, row * columns, frame);
  }
  return cursor;
}
