// The direction of an offset. Every locked ship needs one on every tick, so they are estimated four at a time, and only
// the one in five hundred that is too close to call gets the true arctangent.
import { allWrapped, arctangent, HALF_TURN, QUARTER_TURN } from './directions';
import { floatsOf, negatedWhere, ONE, rounded, toFloats, vectorOf, ZERO } from './lanes';

const QUARTER_TURNS: v128 = vectorOf(QUARTER_TURN);
const HALF_TURNS: v128 = vectorOf(HALF_TURN);

// An odd polynomial for the arctangent of a slope from 0 to 1, in directions. It is off by less than 0.0005.
const TERM_1: v128 = floatsOf(40.738206);
const TERM_3: v128 = floatsOf(-13.457612);
const TERM_5: v128 = floatsOf(7.339605);
const TERM_7: v128 = floatsOf(-3.46863);
const TERM_9: v128 = floatsOf(0.848898);
/** A half, less a margin for that error and for the original's short value of pi. */
const SURE_WITHIN: v128 = floatsOf(0.499);

function angleOf(slope: v128): v128 {
  const square = f32x4.mul(slope, slope);
  let sum = f32x4.add(TERM_7, f32x4.mul(square, TERM_9));
  sum = f32x4.add(TERM_5, f32x4.mul(square, sum));
  sum = f32x4.add(TERM_3, f32x4.mul(square, sum));
  return f32x4.mul(slope, f32x4.add(TERM_1, f32x4.mul(square, sum)));
}

/** `whole - part` in the lanes of a mask, and `part` in the others. */
function mirrored(part: v128, whole: v128, mask: v128): v128 {
  return i32x4.abs(i32x4.sub(v128.and(whole, mask), part));
}

/** Gives -1 in the lanes that are too close to call. The offset is folded into the first octant, and back. */
export function estimateBearings(dx: v128, dy: v128): v128 {
  const across = i32x4.abs(dx);
  const along = i32x4.abs(dy);
  const longer = i32x4.max_s(i32x4.max_s(across, along), ONE);
  const angle = inline.always(angleOf(f32x4.div(toFloats(i32x4.min_s(across, along)), toFloats(longer))));
  const inOctant = rounded(angle);
  const isDoubtful = f32x4.gt(f32x4.abs(f32x4.sub(angle, toFloats(inOctant))), SURE_WITHIN);
  const inQuadrant = inline.always(mirrored(inOctant, QUARTER_TURNS, i32x4.gt_s(across, along)));
  const inHalf = inline.always(mirrored(inQuadrant, HALF_TURNS, i32x4.gt_s(dy, ZERO)));
  return v128.or(allWrapped(negatedWhere(inHalf, i32x4.lt_s(dx, ZERO))), isDoubtful);
}

export function bearing(dx: i32, dy: i32): i32 {
  const estimate = i32x4.extract_lane(inline.always(estimateBearings(i32x4.splat(dx), i32x4.splat(dy))), 0);
  return estimate < 0 ? arctangent(dx, -dy) : estimate;
}
