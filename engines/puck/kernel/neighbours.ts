// Which skaters are anywhere near a place. Each has a byte for its column and its row in a coarse grid, so that one
// vector compares them all.
import { firstOf, world } from './world';

/** A square is wider than a direct hit reaches, so whatever is hit is in the same square or the next. */
const SQUARE_BITS: i32 = 9;
const COLUMNS: usize = memory.data(16, 16);
const ROWS: usize = memory.data(16, 16);

/** Call once the ships have moved. */
export function indexSkaters(): void {
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    store<u8>(ctz(slots), firstOf(slots).x >> SQUARE_BITS, COLUMNS);
    store<u8>(ctz(slots), firstOf(slots).y >> SQUARE_BITS, ROWS);
  }
}

/** A lane for each skater, which is from 0 to 2 if the skater is within one square of the coordinate. */
function gaps(squares: usize, coordinate: i32): v128 {
  return i8x16.sub(v128.load(squares), i8x16.splat(<i8>((coordinate >> SQUARE_BITS) - 1)));
}

/** A set of slots, which may hold empty ones too. */
export function slotsNear(x: i32, y: i32): u32 {
  const widest = i8x16.max_u(inline.always(gaps(COLUMNS, x)), inline.always(gaps(ROWS, y)));
  return i8x16.bitmask(i8x16.le_u(widest, i8x16.splat(2)));
}
