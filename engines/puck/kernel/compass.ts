// Directions: 256 to the circle, clockwise from straight up.

export const QUARTER_TURN: i32 = 64;
export const HALF_TURN: i32 = 128;
export const FULL_TURN: i32 = 256;
/** The unit vectors have four decimals. */
export const UNIT: i32 = 10000;

// Quirk: the original has two short values of pi, one in its tables and one in its bearings.
// biome-ignore lint/suspicious/noApproximativeNumericConstant: as in the original
const TABLE_PI: f64 = 3.1415;
// biome-ignore lint/suspicious/noApproximativeNumericConstant: as in the original
const BEARING_PI: f64 = 3.14159;

const UNIT_X: usize = memory.data(8 * FULL_TURN);
const UNIT_Y: usize = memory.data(8 * FULL_TURN);

export function wrapped(dir: i32): i32 {
  return dir & (FULL_TURN - 1);
}

function tableAngle(dir: i32): f64 {
  return (<f64>wrapped(dir) * TABLE_PI) / <f64>HALF_TURN;
}

export function buildCompass(): void {
  for (let dir = 0; dir < FULL_TURN; dir++) {
    store<f64>(UNIT_X + 8 * dir, nearest(Math.sin(tableAngle(dir)) * <f64>UNIT) / <f64>UNIT);
    store<f64>(UNIT_Y + 8 * dir, nearest(Math.cos(tableAngle(dir + HALF_TURN)) * <f64>UNIT) / <f64>UNIT);
  }
}

export function unitX(dir: i32): f64 {
  return load<f64>(8 * dir, UNIT_X);
}

export function unitY(dir: i32): f64 {
  return load<f64>(8 * dir, UNIT_Y);
}

/** Quirk: the sum is truncated, not the step, so everything drifts up and to the left. */
export function stepped(from: i32, length: i32, unit: f64): i32 {
  return <i32>(<f64>from + <f64>length * unit);
}

/** The arctangent from 0 to 1, to within 0.00002 radians, which is under a thousandth of a direction. */
function roughArctangent(ratio: f64): f64 {
  const square = ratio * ratio;
  return ratio * (0.999866 + square * (-0.3302995 + square * (0.180141 + square * (-0.085133 + square * 0.0208351))));
}

/** Twice the error of `roughArctangent`, in directions. */
const DOUBT: f64 = 0.002;

/**
 * The direction of an offset. Estimate first: every locked ship needs a bearing on every tick, and a polynomial
 * settles the rounding of all but one in 250. Only those that fall near a half get the true arctangent.
 */
export function bearing(dx: i32, dy: i32): i32 {
  const across = <f64>abs(dx);
  const along = <f64>abs(dy);
  let angle = across > along ? Math.PI / 2 - roughArctangent(along / across) : roughArctangent(across / along);
  if (dy > 0) angle = Math.PI - angle;
  const estimate = copysign(angle, <f64>dx) * (<f64>HALF_TURN / BEARING_PI);
  const rounded = nearest(estimate);
  return abs(estimate - rounded) < 0.5 - DOUBT ? wrapped(<i32>rounded) : arctangent(dx, -dy, BEARING_PI);
}

export function arctangent(opposite: i32, adjacent: i32, pi: f64 = BEARING_PI): i32 {
  return wrapped(<i32>nearest((Math.atan2(<f64>opposite, <f64>adjacent) / pi) * <f64>HALF_TURN));
}

/** How far apart two directions are, the short way round. */
export function angleBetween(a: i32, b: i32): i32 {
  return min(wrapped(a - b), wrapped(b - a));
}

export function squared(dx: i32, dy: i32): f64 {
  return <f64>dx * <f64>dx + <f64>dy * <f64>dy;
}

/** A box first: it rejects nearly every pair with two additions, and keeps the squares inside 32 bits. */
export function isWithin(dx: i32, dy: i32, radius: i32): bool {
  const side = <u32>(2 * radius);
  return <u32>(dx + radius) <= side && <u32>(dy + radius) <= side && dx * dx + dy * dy <= radius * radius;
}
