// Strides, and the probes that ask whether one can be taken. A stride is blocked by anything in the smallest rectangle
// that covers a thing both before and after it.
import { COLUMNS, Feature, ROWS } from '../terms';
import { acrossOf, columnOf, downOf, EMPTY, field, isDiagonal, rowOf } from './field';
import { rules } from './state';

export const NO_OBSTACLE: i32 = -1;

/** A row's gait says which diagonal strides from it cross two columns: upward from a wide row, downward into one. */
const EVEN_GAIT: i32 = 0;
const WIDE_UPWARDS: i32 = 1;
const WIDE_DOWNWARDS: i32 = 2;
const GAITS: i32 = 3;
const GAIT_OF_ROW: usize = memory.data(ROWS);

export function layOutRows(): void {
  for (let row = 0; row < ROWS; row++) {
    let gait = EVEN_GAIT;
    if (row % 3 === 1) gait = WIDE_UPWARDS;
    else if (row % 3 === 0) gait = WIDE_DOWNWARDS;
    store<u8>(GAIT_OF_ROW + row, rules.has(Feature.WideRows) ? gait : EVEN_GAIT);
  }
}

function gaitAt(cell: i32): i32 {
  return load<u8>(GAIT_OF_ROW + rowOf(cell));
}

export function isOnWideRow(cell: i32): bool {
  return inline.always(gaitAt(cell)) === WIDE_UPWARDS;
}

function strideAcross(gait: i32, direction: i32): i32 {
  const isWide = isDiagonal(direction) && gait === (downOf(direction) < 0 ? WIDE_UPWARDS : WIDE_DOWNWARDS);
  return acrossOf(direction) * (isWide ? 2 : 1);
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

// All eight probes at once, for snipes and ghosts. Whatever can block them lies in three rows of six cells. Each row is
// read as one vector and reduced to six bits, and a table says which directions those bits leave open.

const REACH: i32 = 2;
const SPAN: i32 = 6;
const PATTERNS: i32 = 1 << SPAN;
const WIDEST: i32 = 2;
/** By the thing's width, its gait, the row above, level or below, and that row's empty cells. */
const OPENINGS: usize = memory.data(WIDEST * GAITS * 3 * PATTERNS);
/** By gait and direction. */
const STRIDES_ACROSS: usize = memory.data(GAITS * 8);
/** By the open directions, handedness and direction: where a thing faces once it has turned away from what blocks it. */
const TURNS: usize = memory.data(256 * 2 * 8);

function openingsFor(width: i32, gait: i32): usize {
  return OPENINGS + ((width - 1) * GAITS + gait) * 3 * PATTERNS;
}

function tabulateStride(width: i32, gait: i32, direction: i32): void {
  const across = strideAcross(gait, direction);
  const swept = ((1 << (width + abs(across))) - 1) << (REACH + min(across, 0));
  const own = ((1 << width) - 1) << REACH;
  store<i8>(STRIDES_ACROSS + 8 * gait + direction, across);
  for (let down = -1; down <= 1; down++) {
    let needed = 0;
    if (down === 0) needed = swept & ~own;
    else if (down === downOf(direction)) needed = swept;
    const row = openingsFor(width, gait) + (down + 1) * PATTERNS;
    for (let empty = 0; empty < PATTERNS; empty++) {
      if ((empty & needed) === needed) store<u8>(row + empty, i32(load<u8>(row + empty)) | (1 << direction));
    }
  }
}

function tabulateTurns(open: i32): void {
  for (let heading = 0; heading < 16; heading++) {
    const turn = heading < 8 ? 1 : -1;
    let direction = heading & 7;
    for (let tries = 0; tries < 8 && !isOpen(open, direction); tries++) direction = (direction + turn) & 7;
    store<u8>(TURNS + 16 * open + heading, direction);
  }
}

for (let gait = 0; gait < GAITS; gait++) {
  for (let direction = 0; direction < 8; direction++) {
    for (let width = 1; width <= WIDEST; width++) tabulateStride(width, gait, direction);
  }
}
for (let open = 0; open < 256; open++) tabulateTurns(open);

export function isOpen(open: i32, direction: i32): bool {
  return ((open >> direction) & 1) !== 0;
}

/** `heading` is a direction, plus 8 for a thing that turns anticlockwise. */
export function turned(open: i32, heading: i32): i32 {
  return load<u8>(TURNS + 16 * open + heading);
}

/** Whether anything that can block a stride from here lies across an edge of the field. */
export function isNearEdge(cell: i32): bool {
  return u32(columnOf(cell) - REACH) > u32(COLUMNS - SPAN) || u32(rowOf(cell) - 1) >= u32(ROWS - 2);
}

// biome-ignore lint/complexity/noStaticOnlyClass: only a method can be marked for inlining
export class Strides {
  /** A bit for each direction in which a thing of one row can stride. Its own cells are ignored. */
  @inline static open(cell: i32, width: i32, mayWrap: bool): i32 {
    const table = inline.always(openingsFor(width, inline.always(gaitAt(cell))));
    const above = Strides.emptiesAround(mayWrap ? field.above(cell) : cell - COLUMNS, mayWrap);
    const level = Strides.emptiesAround(cell, mayWrap);
    const below = Strides.emptiesAround(mayWrap ? field.below(cell) : cell + COLUMNS, mayWrap);
    return load<u8>(table + above) & load<u8>(table + level, PATTERNS) & load<u8>(table + below, 2 * PATTERNS);
  }

  @inline static after(cell: i32, direction: i32, mayWrap: bool): i32 {
    const across = load<i8>(8 * inline.always(gaitAt(cell)) + direction, STRIDES_ACROSS);
    return mayWrap ? field.shifted(cell, across, downOf(direction)) : cell + across + downOf(direction) * COLUMNS;
  }

  /** A span that wraps is made of what is left of its row, followed by the row's start. */
  @inline private static emptiesAround(cell: i32, mayWrap: bool): i32 {
    if (!mayWrap) return Strides.emptiesFrom(cell - REACH) & (PATTERNS - 1);
    const first = field.beside(cell, -REACH);
    const beforeEdge = min(COLUMNS - columnOf(first), SPAN);
    const near = Strides.emptiesFrom(first) & ((1 << beforeEdge) - 1);
    return (near | (Strides.emptiesFrom(cell & -COLUMNS) << beforeEdge)) & (PATTERNS - 1);
  }

  /** Reading from a byte early puts each character in the high half of its lane, which the bit mask gathers. */
  @inline private static emptiesFrom(cell: i32): i32 {
    return i16x8.bitmask(i8x16.eq(v128.load(field.address(cell) - 1), i8x16.splat(i8(EMPTY))));
  }
}
