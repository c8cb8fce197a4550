// All eight of a snipe's or a ghost's strides, probed at once. Whatever can block them lies in three rows of six cells.
// Each row is read as one vector and reduced to a pattern, and a table says which directions that pattern leaves open.
import { COLUMNS } from '../terms';
import { columnOf, downOf, EMPTY, field } from './field';
import { GAITS, gaitNumbered, strideAcross } from './strides';

const REACH: i32 = 2;
const SPAN: i32 = 6;
/** A cell is two bytes of a vector, so a pattern has an even bit for each empty cell. */
const PATTERN: i32 = 0b01_01_01_01_01_01;

/** By a pattern, whose odd bits are free to hold the gait and the rest of the question. */
const OPENINGS: usize = memory.data(0x800);
const ONE_WIDE: i32 = 1 << 1;
const ROW_ABOVE: i32 = 1 << 7;
const ROW_BELOW: i32 = 1 << 9;

/** No character or attribute in the field has this code. */
const UNUSED: i32 = 0xfe;
/** What a row is compared with. Only the characters of the span can match it. */
const EMPTY_SPAN: usize = memory.data(16, 16);
for (let at = 0; at < 16; at++) store<u8>(EMPTY_SPAN + at, (PATTERN >> at) & 1 ? EMPTY : UNUSED);

/** By the open directions, handedness and direction: where a thing faces once it has turned away from what blocks it. */
const TURNS: usize = memory.data(256 * 2 * 8);

/** `first` counts from the thing's own left cell. */
function patternOf(first: i32, cells: i32): i32 {
  return (((1 << (2 * cells)) - 1) << (2 * (REACH + first))) & PATTERN;
}

function tabulateRow(question: i32, needed: i32, direction: i32): void {
  for (let empty = PATTERN; empty > 0; empty = (empty - 1) & PATTERN) {
    if ((empty & needed) === needed) allow(question + empty, direction);
  }
  if (needed === 0) allow(question, direction);
}

function allow(entry: i32, direction: i32): void {
  store<u8>(entry, i32(load<u8>(entry, OPENINGS)) | (1 << direction), OPENINGS);
}

function tabulateStride(width: i32, gait: i32, direction: i32): void {
  const across = strideAcross(gait, direction);
  const swept = patternOf(min(across, 0), width + abs(across));
  const question = gait + (width === 1 ? ONE_WIDE : 0);
  tabulateRow(question + ROW_ABOVE, downOf(direction) < 0 ? swept : 0, direction);
  tabulateRow(question, swept & ~patternOf(0, width), direction);
  tabulateRow(question + ROW_BELOW, downOf(direction) > 0 ? swept : 0, direction);
}

function tabulateTurns(open: i32): void {
  for (let heading = 0; heading < 16; heading++) {
    const turn = heading < 8 ? 1 : -1;
    let direction = heading & 7;
    for (let tries = 0; tries < 8 && !isOpen(open, direction); tries++) direction = (direction + turn) & 7;
    store<u8>(TURNS + 16 * open + heading, direction);
  }
}

for (let number = 0; number < GAITS; number++) {
  for (let direction = 0; direction < 8; direction++) {
    for (let width = 1; width <= 2; width++) tabulateStride(width, gaitNumbered(number), direction);
  }
}
for (let open = 0; open < 256; open++) tabulateTurns(open);

export function isOpen(open: i32, direction: i32): bool {
  return ((open >> direction) & 1) !== 0;
}

/** `heading` is a direction, plus 8 for a thing that turns anticlockwise. */
export function turned(open: i32, heading: i32): i32 {
  return load<u8>(16 * open + heading, TURNS);
}

// biome-ignore lint/complexity/noStaticOnlyClass: only a method can be marked for inlining
export class Probes {
  /** A bit for each direction in which a thing of one row can stride. Its own cells are ignored. */
  @inline static open(cell: i32, width: i32, gait: i32, mayWrap: bool): i32 {
    const question = gait + (width === 1 ? ONE_WIDE : 0);
    const span = v128.load(EMPTY_SPAN);
    const corner = field.address(cell - COLUMNS - REACH);
    const above = mayWrap ? Probes.wrapped(field.above(cell), span) : Probes.match(v128.load(corner), span);
    const level = mayWrap ? Probes.wrapped(cell, span) : Probes.match(v128.load(corner, 2 * COLUMNS), span);
    const below = mayWrap
      ? Probes.wrapped(field.below(cell), span)
      : Probes.match(v128.load(corner, 4 * COLUMNS), span);
    return (
      i32(load<u8>(question + above, OPENINGS + ROW_ABOVE)) &
      i32(load<u8>(question + level, OPENINGS)) &
      i32(load<u8>(question + below, OPENINGS + ROW_BELOW))
    );
  }

  /** A span that wraps is made of what is left of its row, followed by the row's start. */
  @inline private static wrapped(cell: i32, span: v128): i32 {
    const first = field.beside(cell, -REACH);
    const bitsBeforeEdge = 2 * min(COLUMNS - columnOf(first), SPAN);
    const near = Probes.match(v128.load(field.address(first)), span) & ((1 << bitsBeforeEdge) - 1);
    return (near | (Probes.match(v128.load(field.address(cell & -COLUMNS)), span) << bitsBeforeEdge)) & PATTERN;
  }

  @inline private static match(cells: v128, span: v128): i32 {
    return i8x16.bitmask(i8x16.eq(cells, span));
  }
}
