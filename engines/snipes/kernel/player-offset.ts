// Where the player is, as seen from a cell by the shorter way round the field, and what a snipe there would aim at.
//
// An offset is a word that holds the zone, dx, dy and how far the player is off the diagonal. Each axis has a table of
// its share of that word, so two loads give all four.
import { COLUMNS, ROWS } from '../terms';
import { columnOf, E, isDiagonal, N, NE, NW, rowOf, S, SE, SW, W } from './field';
import { player } from './state';

/** How far off the player's row or column a snipe will still throw along it. */
const NEAR_MISS: i32 = 2;
const NO_AIM: i32 = 8;
/** A wish is a direction, or this. */
export const TOWARDS_PLAYER: i32 = 8;

/** On each axis the player is level, or else near or far on one side. A zone is one such band of each axis. */
const LEVEL: i32 = 0;
const NEAR_BEFORE: i32 = 1;
const NEAR_AFTER: i32 = 2;
const FAR: i32 = 2;
const BANDS: i32 = 5;
const ZONES: i32 = BANDS * BANDS;

/** An offset holds its zone times this, which is where the zone's entries begin in a table. */
const ZONE_ENTRIES: i32 = TOWARDS_PLAYER + 1;

const DX_SHIFT: i32 = 8;
const DY_SHIFT: i32 = 16;
/** The top field, so that one unsigned comparison of the whole offset tests it. */
const SLANT_SHIFT: i32 = 22;
const BYTE: i32 = 0xff;
const DY_BITS: i32 = 0x3f;

/** By a thing's coordinate less the player's, which may be negative. */
const BY_COLUMN: usize = memory.data(8 * COLUMNS, 4) + 4 * COLUMNS;
const BY_ROW: usize = memory.data(8 * ROWS, 4) + 4 * ROWS;
/** By zone and wish. */
const DIRECTIONS: usize = memory.data(ZONES * ZONE_ENTRIES);
/** By zone and the way that the snipe faces: its aim, which holds only at offsets below the limit. */
const AIMS: usize = memory.data(ZONES * ZONE_ENTRIES);
const AIM_LIMITS: usize = memory.data(4 * ZONES * ZONE_ENTRIES, 4);
const NEVER: u32 = 0;
const ALWAYS: u32 = 0xffff_ffff;

/** Where the entries for column 0 and row 0 are, for the player's present cell. */
@unmanaged
class Origin {
  column: usize = 0;
  row: usize = 0;
}

const origin: Origin = changetype<Origin>(memory.data(offsetof<Origin>(), 4));

/**
 * The player is on a diagonal if `dx * across` and `dy * down` differ by less than `slack`. An offset has ten bits for
 * that difference, so none of the three may exceed 15.
 */
export function setAim(across: i32, down: i32, slack: i32): void {
  tabulateAxis(BY_COLUMN, COLUMNS, 1, (1 << DX_SHIFT) + (across << SLANT_SHIFT), (slack - 1) << SLANT_SHIFT);
  tabulateAxis(BY_ROW, ROWS, BANDS, (1 << DY_SHIFT) - (down << SLANT_SHIFT), 0);
  const onDiagonal: u32 = (2 * slack - 1) << SLANT_SHIFT;
  for (let entry = 0; entry < ZONES * ZONE_ENTRIES; entry++) {
    const aim: i32 = load<u8>(AIMS + entry);
    const limit = isDiagonal(aim) ? onDiagonal : ALWAYS;
    store<u32>(AIM_LIMITS + 4 * entry, aim === NO_AIM ? NEVER : limit);
  }
}

function tabulateAxis(table: usize, size: i32, bandUnit: i32, gapUnit: i32, bias: i32): void {
  for (let offset = 1 - size; offset < size; offset++) {
    const goesRound = abs(offset) >= size / 2;
    const gap = goesRound ? size - abs(offset) : abs(offset);
    const side = offset > 0 !== goesRound ? NEAR_BEFORE : NEAR_AFTER;
    let band = side;
    if (gap === 0) band = LEVEL;
    else if (gap > NEAR_MISS) band += FAR;
    store<i32>(table + 4 * offset, band * bandUnit * ZONE_ENTRIES + gap * gapUnit + bias);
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

function chooseAim(zone: i32, facing: i32): i32 {
  const bearing = bearingOfZone(zone);
  if (bearing === facing) return bearing;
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

for (let zone = 0; zone < ZONES; zone++) {
  const first = zone * ZONE_ENTRIES;
  for (let direction = 0; direction < 8; direction++) {
    store<u8>(DIRECTIONS + first + direction, direction);
    store<u8>(AIMS + first + direction, chooseAim(zone, direction));
  }
  store<u8>(DIRECTIONS + first + TOWARDS_PLAYER, bearingOfZone(zone));
}

// biome-ignore lint/complexity/noStaticOnlyClass: only a method can be marked for inlining
export class PlayerOffset {
  /** Call before the enemies' turn. A dead player is still seen where they fell. */
  @inline static locatePlayer(): void {
    origin.column = BY_COLUMN - 4 * columnOf(player.cell);
    origin.row = BY_ROW - 4 * rowOf(player.cell);
  }

  @inline static seenFrom(cell: i32): i32 {
    return load<i32>(origin.column + 4 * columnOf(cell)) + load<i32>(origin.row + 4 * rowOf(cell));
  }

  @inline static direction(offset: i32, wish: i32): i32 {
    return load<u8>(zoneOf(offset) + wish, DIRECTIONS);
  }

  @inline static hasAim(offset: i32, facing: i32): bool {
    return u32(offset) < load<u32>(4 * (zoneOf(offset) + facing), AIM_LIMITS);
  }

  @inline static aim(offset: i32, facing: i32): i32 {
    return load<u8>(zoneOf(offset) + facing, AIMS);
  }
}

function zoneOf(offset: i32): i32 {
  return offset & BYTE;
}

export function dxOf(offset: i32): i32 {
  return (offset >> DX_SHIFT) & BYTE;
}

export function dyOf(offset: i32): i32 {
  return (offset >> DY_SHIFT) & DY_BITS;
}

export function distanceOf(offset: i32): i32 {
  return dxOf(offset) + dyOf(offset);
}

export function bearingOf(offset: i32): i32 {
  return PlayerOffset.direction(offset, TOWARDS_PLAYER);
}
