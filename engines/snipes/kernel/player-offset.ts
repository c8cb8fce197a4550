// Where the player is, as seen from a cell by the shorter way round the field, and what a snipe there would aim at.
//
// An offset is a word with a byte each for the zone, dx and dy. Each axis has a table of its share of that word, so two
// loads give all three.
import { COLUMNS, ROWS } from '../terms';
import { columnOf, E, isDiagonal, N, NE, NW, rowOf, S, SE, SW, W } from './field';
import { player } from './state';

/** How far off the player's row or column a snipe will still throw along it. */
const NEAR_MISS: i32 = 2;
export const NO_AIM: i32 = 8;

/** On each axis the player is level, or else near or far on one side. A zone is one such band of each axis. */
const LEVEL: i32 = 0;
const NEAR_BEFORE: i32 = 1;
const NEAR_AFTER: i32 = 2;
const FAR: i32 = 2;
const BANDS: i32 = 5;
const ZONES: i32 = BANDS * BANDS;

const DX_SHIFT: i32 = 8;
const DY_SHIFT: i32 = 16;
const BYTE: i32 = 0xff;

/** By a thing's coordinate less the player's, which may be negative. */
const BY_COLUMN: usize = memory.data(8 * COLUMNS, 4) + 4 * COLUMNS;
const BY_ROW: usize = memory.data(8 * ROWS, 4) + 4 * ROWS;
/** By zone. */
const BEARINGS: usize = memory.data(ZONES);
/** By zone, whether the player is on a diagonal, and the way that the snipe faces. */
const AIMS: usize = memory.data(ZONES * 2 * 8);

/** The player is on a diagonal if `dx * across` and `dy * down` differ by less than `slack`. */
@unmanaged
class Diagonal {
  across: i32 = 0;
  down: i32 = 0;
  slack: i32 = 0;
}

const diagonal: Diagonal = changetype<Diagonal>(memory.data(offsetof<Diagonal>()));

export function setAim(across: i32, down: i32, slack: i32): void {
  diagonal.across = across;
  diagonal.down = down;
  diagonal.slack = slack;
}

function tabulateAxis(table: usize, size: i32, bandUnit: i32, gapShift: i32): void {
  for (let offset = 1 - size; offset < size; offset++) {
    const goesRound = abs(offset) >= size / 2;
    const gap = goesRound ? size - abs(offset) : abs(offset);
    const side = offset > 0 !== goesRound ? NEAR_BEFORE : NEAR_AFTER;
    let band = side;
    if (gap === 0) band = LEVEL;
    else if (gap > NEAR_MISS) band += FAR;
    store<i32>(table + 4 * offset, (band * bandUnit) | (gap << gapShift));
  }
}

function isBefore(band: i32): bool {
  return band === NEAR_BEFORE || band === NEAR_BEFORE + FAR;
}

/** Quirk: a player in the snipe's own cell is to the north. */
function bearingOfZone(zone: i32): i32 {
  const column = zone % BANDS;
  const row = zone / BANDS;
  if (column === LEVEL) return row === LEVEL || isBefore(row) ? N : S;
  if (row === LEVEL) return isBefore(column) ? W : E;
  if (isBefore(row)) return isBefore(column) ? NW : NE;
  return isBefore(column) ? SW : SE;
}

function areBothAround(middle: i32, bearing: i32, facing: i32): bool {
  return ((bearing - middle + 1) & 7) <= 2 && ((facing - middle + 1) & 7) <= 2;
}

function chooseAim(zone: i32, isOnDiagonal: bool, facing: i32): i32 {
  const bearing: i32 = load<u8>(BEARINGS + zone);
  if (bearing === facing) return !isDiagonal(bearing) || isOnDiagonal ? bearing : NO_AIM;
  if (zone / BANDS <= NEAR_AFTER) {
    if (areBothAround(E, bearing, facing)) return E;
    if (areBothAround(W, bearing, facing)) return W;
  }
  if (zone % BANDS <= NEAR_AFTER) {
    if (areBothAround(N, bearing, facing)) return N;
    if (areBothAround(S, bearing, facing)) return S;
  }
  return NO_AIM;
}

tabulateAxis(BY_COLUMN, COLUMNS, 1, DX_SHIFT);
tabulateAxis(BY_ROW, ROWS, BANDS, DY_SHIFT);
for (let zone = 0; zone < ZONES; zone++) store<u8>(BEARINGS + zone, bearingOfZone(zone));
for (let at = 0; at < ZONES * 2 * 8; at++) store<u8>(AIMS + at, chooseAim(at >> 4, (at & 8) !== 0, at & 7));

// biome-ignore lint/complexity/noStaticOnlyClass: only a method can be marked for inlining
export class PlayerOffset {
  /** A dead player is still seen where they fell. */
  @inline static seenFrom(cell: i32): i32 {
    const across = load<i32>(BY_COLUMN + 4 * (columnOf(cell) - columnOf(player.cell)));
    return across + load<i32>(BY_ROW + 4 * (rowOf(cell) - rowOf(player.cell)));
  }

  @inline static aim(offset: i32, facing: i32): i32 {
    const isOnDiagonal = abs(dxOf(offset) * diagonal.across - dyOf(offset) * diagonal.down) < diagonal.slack;
    return load<u8>(16 * zoneOf(offset) + 8 * i32(isOnDiagonal) + facing, AIMS);
  }
}

function zoneOf(offset: i32): i32 {
  return offset & BYTE;
}

export function dxOf(offset: i32): i32 {
  return (offset >> DX_SHIFT) & BYTE;
}

export function dyOf(offset: i32): i32 {
  return offset >> DY_SHIFT;
}

export function distanceOf(offset: i32): i32 {
  return dxOf(offset) + dyOf(offset);
}

export function bearingOf(offset: i32): i32 {
  return load<u8>(zoneOf(offset), BEARINGS);
}
