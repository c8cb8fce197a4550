// The video BIOS's teletype on a text screen, for the calls that the x86 repeats by itself. `../../bios/pages.ts` has the whole of it.

import { CURSOR_ADDRESS } from '../registers';
import { VgaArea } from '../terms';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;

export function isPlainCharacter(character: i32): bool {
  return character >= SPACE || character === RETURN || character === LINE_FEED;
}

/** The new row takes the attribute that is under the cursor. */
function scrollUp(page: usize, columns: i32, rows: i32, column: i32): void {
  const lastRow = page + 2 * columns * (rows - 1);
  const blank = (load<u16>(lastRow + 2 * column) & 0xff00) | SPACE;
  memory.copy(page, page + 2 * columns, lastRow - page);
  for (let at = 0; at < columns; at++) store<u16>(lastRow + 2 * at, blank);
}

/** A position is `row << 8 | column`, and must be on the page, which starts so many bytes into the text. Gives the next. */
export function typeCharacter(character: i32, position: i32, start: i32, columns: i32, rows: i32): i32 {
  const page: usize = VgaArea.Planes + start;
  let row = position >> 8;
  let column = position & 0xff;
  if (character >= SPACE) store<u8>(page + 2 * (row * columns + column++), character);
  if (character === LINE_FEED || column === columns) row++;
  if (character === RETURN || column === columns) column = 0;
  if (row === rows) scrollUp(page, columns, row--, column);
  // The register with the high byte comes first.
  store<u16>(VgaArea.Crtc + CURSOR_ADDRESS, bswap<u16>(u16((start >> 1) + row * columns + column)));
  return (row << 8) | column;
}
