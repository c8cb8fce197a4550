// Which skaters are anywhere near a place. Each has a byte for its column and its row in a coarse grid, so that one
// vector compares them all.
import { SKATER_SLOTS } from '../codes';
import { ZERO } from './lanes';
import { quadAt } from './world';

/** A square is wider than a direct hit reaches, so whatever is hit is in the same square or the next. */
const SQUARE_BITS: i32 = 9;
/** Only a server without hockey has skaters in these slots, so they are not indexed, and always count as near. */
const OTHER_SLOTS: u32 = ~0 << SKATER_SLOTS;
const COLUMNS: usize = memory.data(16, 16);
const ROWS: usize = memory.data(16, 16);

/** Twelve coordinates as twelve bytes. A place off the grid counts as on its edge. */
function squaresOf(low: v128, middle: v128, high: v128): v128 {
  const firstEight = i16x8.narrow_i32x4_s(i32x4.shr_s(low, SQUARE_BITS), i32x4.shr_s(middle, SQUARE_BITS));
  return i8x16.narrow_i16x8_u(firstEight, i16x8.narrow_i32x4_s(i32x4.shr_s(high, SQUARE_BITS), ZERO));
}

/** Call once the ships have moved. */
export function indexSkaters(): void {
  v128.store(COLUMNS, inline.always(squaresOf(quadAt(0).x, quadAt(4).x, quadAt(8).x)));
  v128.store(ROWS, inline.always(squaresOf(quadAt(0).y, quadAt(4).y, quadAt(8).y)));
}

/** A lane for each skater, which is from 0 to 2 if the skater is within one square of the coordinate. */
function gaps(squares: usize, coordinate: i32): v128 {
  return i8x16.sub(v128.load(squares), i8x16.splat(<i8>((coordinate >> SQUARE_BITS) - 1)));
}

/** A set of slots, which may hold empty ones too. */
export function slotsNear(x: i32, y: i32): u32 {
  const widest = i8x16.max_u(inline.always(gaps(COLUMNS, x)), inline.always(gaps(ROWS, y)));
  return i8x16.bitmask(i8x16.le_u(widest, i8x16.splat(2))) | OTHER_SLOTS;
}
