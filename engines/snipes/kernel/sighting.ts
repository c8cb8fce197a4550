// Where the player is, as seen from a cell by the shorter way round the field.
//
// A sighting is four bytes in a word: dx, dy, their sum, and a code for the compass point. Each axis has a table of its
// share of that word, so two loads and an addition give all four.
import { COLUMNS, ROWS } from '../terms';
import { columnOf, rowOf } from './field';
import { player } from './state';

const DX: i32 = 1;
const DY: i32 = 1 << 8;
const DISTANCE: i32 = 1 << 16;
const POINT: i32 = 1 << 24;

/** By a thing's coordinate less the player's, which may be negative. */
const BY_COLUMN: usize = memory.data(8 * COLUMNS, 4) + 4 * COLUMNS;
const BY_ROW: usize = memory.data(8 * ROWS, 4) + 4 * ROWS;
/** By level, west or east, plus three times level, north or south. */
const BEARINGS: usize = memory.data<u8>([0, 6, 2, 0, 7, 1, 4, 5, 3]);

function tabulateAxis(table: usize, size: i32, gapUnit: i32, pointUnit: i32): void {
  for (let offset = 1 - size; offset < size; offset++) {
    const goesRound = abs(offset) >= size / 2;
    const gap = goesRound ? size - abs(offset) : abs(offset);
    const side = gap === 0 ? 0 : offset > 0 !== goesRound ? 1 : 2;
    store<i32>(table + 4 * offset, gap * (gapUnit + DISTANCE) + side * pointUnit);
  }
}

tabulateAxis(BY_COLUMN, COLUMNS, DX, POINT);
tabulateAxis(BY_ROW, ROWS, DY, 3 * POINT);

// biome-ignore lint/complexity/noStaticOnlyClass: only a method can be marked for inlining
export class Sighting {
  /** A dead player is still seen where they fell. */
  @inline static take(cell: i32): i32 {
    const across = load<i32>(BY_COLUMN + 4 * (columnOf(cell) - columnOf(player.cell)));
    return across + load<i32>(BY_ROW + 4 * (rowOf(cell) - rowOf(player.cell)));
  }
}

export function dxOf(sighting: i32): i32 {
  return sighting & 0xff;
}

export function dyOf(sighting: i32): i32 {
  return (sighting >> 8) & 0xff;
}

export function distanceOf(sighting: i32): i32 {
  return (sighting >> 16) & 0xff;
}

export function bearingOf(sighting: i32): i32 {
  return load<u8>(BEARINGS + (sighting >> 24));
}
