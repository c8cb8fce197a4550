// Which living skater is nearest to the puck. Floats shortlist all twelve at once, and integers judge the one or two left.
import { NOBODY } from '../codes';
import { GALAXY } from '../rink';
import { floatsOf, maskOf, slotsOf, toFloats } from './lanes';
import { Ship } from './ship';
import { firstOf, quadAt, world } from './world';

// One more unit of distance adds less than a thousandth to a square, plus 1,001. The rest is room for rounding.
const TIE_FACTOR: v128 = floatsOf(1.0011);
const TIE_MARGIN: v128 = floatsOf(1024);

/** A quad's squared distances, as floats. Those that are `absent` have all ones, which is not a number. */
function squaresFrom(x: v128, y: v128, first: i32, absent: u32): v128 {
  const dx = toFloats(i32x4.sub(quadAt(first).x, x));
  const dy = toFloats(i32x4.sub(quadAt(first).y, y));
  return v128.or(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), maskOf(absent, first));
}

/** The living skaters that may be the nearest, or tie with it. */
function shortlist(puck: Ship): u32 {
  const x = i32x4.splat(puck.x);
  const y = i32x4.splat(puck.y);
  const absent = ~(world.skaters & world.living);
  const low = inline.always(squaresFrom(x, y, 0, absent));
  const middle = inline.always(squaresFrom(x, y, 4, absent));
  const high = inline.always(squaresFrom(x, y, 8, absent));
  // These floats are in the same order as their bits, which puts the absent last.
  let least = i32x4.min_u(low, i32x4.min_u(middle, high));
  least = i32x4.min_u(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  least = i32x4.min_u(least, i32x4.shuffle(least, least, 1, 0, 3, 2));
  const limit = f32x4.add(f32x4.mul(least, TIE_FACTOR), TIE_MARGIN);
  return slotsOf(f32x4.le(low, limit), 0) | slotsOf(f32x4.le(middle, limit), 4) | slotsOf(f32x4.le(high, limit), 8);
}

/** Distances are whole, so ties are common, and go to the lowest slot. */
export function nearestSkater(puck: Ship): i32 {
  const x = puck.x;
  const y = puck.y;
  let found = NOBODY;
  let toBeat = <i64>(GALAXY + 1) * (GALAXY + 1);
  for (let slots = shortlist(puck); slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    const dx: i64 = ship.x - x;
    const dy: i64 = ship.y - y;
    const square = dx * dx + dy * dy;
    if (square >= toBeat) continue;
    found = ship.slot;
    // The last on the list, which is nearly always the only one, needs no square root.
    if (slots === ship.bit) break;
    const distance = <i64>sqrt(<f64>square);
    toBeat = distance * distance;
  }
  return found;
}
