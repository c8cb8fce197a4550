// Strides: how far they go, and what is in their way. A stride is blocked by anything in the smallest rectangle that
// covers a thing both before and after it.
import { COLUMNS, Feature, ROWS } from '../terms';
import { acrossOf, columnOf, downOf, field, isDiagonal, rowOf } from './field';
import { rules } from './state';

export const NO_OBSTACLE: i32 = -1;

/**
 * A row's gait says which diagonal strides from it cross two columns: upward from a wide row, downward into one. Its
 * bits are clear of a direction's and of a probe's pattern, so it can be added to either to index a table.
 */
const EVEN_GAIT: i32 = 0;
const WIDE_UPWARDS: i32 = 1 << 3;
const WIDE_DOWNWARDS: i32 = 1 << 5;
export const GAITS: i32 = 3;

/** A cell's terrain is its gait, plus this if a stride, a probe or a shot from it could cross an edge of the field. */
export const NEAR_EDGE: i32 = 0x80;
const EDGE_COLUMNS: i32 = 3;
const ROW_TERRAINS: usize = memory.data(ROWS);
const COLUMN_TERRAINS: usize = memory.data(COLUMNS);

/** By gait and direction: the columns that a stride crosses, and what it adds to a cell that is not near an edge. */
const STRIDES_ACROSS: usize = memory.data(WIDE_DOWNWARDS + 8);
const STEPS: usize = memory.data(2 * (WIDE_DOWNWARDS + 8), 2);

/** In the order in which wide rows have them. */
export function gaitNumbered(number: i32): i32 {
  if (number === 0) return WIDE_DOWNWARDS;
  return number === 1 ? WIDE_UPWARDS : EVEN_GAIT;
}

for (let column = 0; column < EDGE_COLUMNS; column++) {
  store<u8>(COLUMN_TERRAINS + column, NEAR_EDGE);
  store<u8>(COLUMN_TERRAINS + COLUMNS - 1 - column, NEAR_EDGE);
}

function tabulateStride(gait: i32, direction: i32): void {
  const down = downOf(direction);
  const isWide = isDiagonal(direction) && gait === (down < 0 ? WIDE_UPWARDS : WIDE_DOWNWARDS);
  const across = acrossOf(direction) * (isWide ? 2 : 1);
  store<i8>(STRIDES_ACROSS + gait + direction, across);
  store<i16>(STEPS + 2 * (gait + direction), across + down * COLUMNS);
}

for (let number = 0; number < GAITS; number++) {
  for (let direction = 0; direction < 8; direction++) tabulateStride(gaitNumbered(number), direction);
}

export function layOutRows(): void {
  for (let row = 0; row < ROWS; row++) {
    const gait = rules.has(Feature.WideRows) ? gaitNumbered(row % GAITS) : EVEN_GAIT;
    store<u8>(ROW_TERRAINS + row, row === 0 || row === ROWS - 1 ? gait + NEAR_EDGE : gait);
  }
}

export function gaitAt(cell: i32): i32 {
  return load<u8>(rowOf(cell), ROW_TERRAINS) & ~NEAR_EDGE;
}

export function isOnWideRow(cell: i32): bool {
  return inline.always(gaitAt(cell)) === WIDE_UPWARDS;
}

export function strideAcross(gait: i32, direction: i32): i32 {
  return load<i8>(gait + direction, STRIDES_ACROSS);
}

/** The first cell in a stride's way, in reading order. The thing itself must have been erased. */
export function obstacle(cell: i32, width: i32, height: i32, direction: i32): i32 {
  const across = strideAcross(gaitAt(cell), direction);
  const down = downOf(direction);
  let left = field.shifted(cell, min(across, 0), min(down, 0));
  for (let rows = height + abs(down); rows > 0; rows--, left = field.below(left)) {
    for (let column = 0; column < width + abs(across); column++) {
      if (!field.isEmpty(field.beside(left, column))) return field.beside(left, column);
    }
  }
  return NO_OBSTACLE;
}

// biome-ignore lint/complexity/noStaticOnlyClass: only a method can be marked for inlining
export class Strides {
  @inline static terrainAt(cell: i32): i32 {
    return i32(load<u8>(rowOf(cell), ROW_TERRAINS)) | i32(load<u8>(columnOf(cell), COLUMN_TERRAINS));
  }

  @inline static after(cell: i32, gait: i32, direction: i32, mayWrap: bool): i32 {
    if (!mayWrap) return cell + load<i16>(2 * (gait + direction), STEPS);
    return field.shifted(cell, strideAcross(gait, direction), downOf(direction));
  }
}
