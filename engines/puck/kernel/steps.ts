// Movement in integers. Away from the edges, what `stepped` adds depends only on speed and direction, so a table does.
import { WARP } from '../codes';
import { GALAXY } from '../rink';
import { FULL_TURN, headingX, headingY, MARGIN_A_WARP, UNIT } from './directions';
import { vectorOf } from './lanes';
import { Quad, Ship } from './ship';

/** Nothing moves faster than warp 32. */
const EDGE_MARGIN: i32 = 32 * MARGIN_A_WARP;
/** No step is as long as this. */
const LONGEST_STEP: i32 = 1024;

/** Two words a direction: the step at warp 1, in fixed point. It is rounded up, by too little to change any step. */
const STRIDES: usize = memory.data(8 * FULL_TURN);
const FRACTION_BITS: i32 = 20;

function strideOf(heading: i32): i32 {
  return <i32>ceil((<f64>(heading * WARP) * <f64>(1 << FRACTION_BITS)) / <f64>UNIT);
}

for (let dir = 0; dir < FULL_TURN; dir++) {
  store<i32>(8 * dir, strideOf(headingX(dir)), STRIDES);
  store<i32>(8 * dir, strideOf(headingY(dir)), STRIDES + 4);
}

export function stepX(speed: i32, dir: i32): i32 {
  return (speed * load<i32>(8 * dir, STRIDES)) >> FRACTION_BITS;
}

export function stepY(speed: i32, dir: i32): i32 {
  return (speed * load<i32>(8 * dir, STRIDES + 4)) >> FRACTION_BITS;
}

export function isFarFromEdges(x: i32, y: i32): bool {
  return max(<u32>(x - EDGE_MARGIN), <u32>(y - EDGE_MARGIN)) < <u32>(GALAXY - EDGE_MARGIN - LONGEST_STEP);
}

const NEAR_LIMIT: v128 = vectorOf(EDGE_MARGIN);
const FAR_LIMIT: v128 = vectorOf(GALAXY - LONGEST_STEP);

export function areFarFromEdges(x: v128, y: v128): v128 {
  return v128.andnot(i32x4.lt_s(i32x4.max_s(x, y), FAR_LIMIT), i32x4.lt_s(i32x4.min_s(x, y), NEAR_LIMIT));
}

function stridesOf(ship: Ship): v128 {
  return v128.load64_zero(8 * ship.dir, STRIDES);
}

/** Steps the ships of a mask that are far from the edges, and gives a mask of the rest. */
export function stepFarFromEdges(quad: Quad, mask: v128): v128 {
  const x = quad.x;
  const y = quad.y;
  const isFar = inline.always(areFarFromEdges(x, y));
  const speed = v128.and(quad.speed, v128.and(mask, isFar));
  // Each of these holds two ships' x, and then their y.
  const low = i32x4.shuffle(stridesOf(quad.shipIn(0)), stridesOf(quad.shipIn(1)), 0, 4, 1, 5);
  const high = i32x4.shuffle(stridesOf(quad.shipIn(2)), stridesOf(quad.shipIn(3)), 0, 4, 1, 5);
  quad.x = i32x4.add(x, i32x4.shr_s(i32x4.mul(speed, i64x2.shuffle(low, high, 0, 2)), FRACTION_BITS));
  quad.y = i32x4.add(y, i32x4.shr_s(i32x4.mul(speed, i64x2.shuffle(low, high, 1, 3)), FRACTION_BITS));
  return v128.andnot(mask, isFar);
}
