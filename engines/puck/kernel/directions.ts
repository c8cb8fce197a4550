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

/** Two words a direction: its unit vector, in ten-thousandths. */
const HEADINGS: usize = memory.data(8 * FULL_TURN);

/** The direction of each slope from 0 to 1, or DOUBTFUL for the few that straddle the half-way mark between two. */
const SLOPE_BITS: i32 = 12;
const SLOPES: usize = memory.data((1 << SLOPE_BITS) + 1);
const DOUBTFUL: i32 = 255;
/** More than the short value of pi can move a bearing, in directions. */
const DOUBT: f64 = 0.001;

export function wrapped(dir: i32): i32 {
  return dir & (FULL_TURN - 1);
}

function tableAngle(dir: i32): f64 {
  return (<f64>wrapped(dir) * TABLE_PI) / <f64>HALF_TURN;
}

for (let dir = 0; dir < FULL_TURN; dir++) {
  store<i32>(HEADINGS + 8 * dir, <i32>nearest(Math.sin(tableAngle(dir)) * <f64>UNIT));
  store<i32>(HEADINGS + 8 * dir, <i32>nearest(Math.cos(tableAngle(dir + HALF_TURN)) * <f64>UNIT), 4);
}

function angleOfSlope(slope: i32): f64 {
  return (Math.atan(<f64>slope / <f64>(1 << SLOPE_BITS)) / Math.PI) * <f64>HALF_TURN;
}

export function buildSlopes(): void {
  for (let slope = 0; slope <= 1 << SLOPE_BITS; slope++) {
    const dir = nearest(angleOfSlope(slope) - DOUBT);
    store<u8>(SLOPES + slope, dir === nearest(angleOfSlope(slope + 1) + DOUBT) ? <i32>dir : DOUBTFUL);
  }
}

export function headingX(dir: i32): i32 {
  return load<i32>(8 * dir, HEADINGS);
}

export function headingY(dir: i32): i32 {
  return load<i32>(8 * dir, HEADINGS + 4);
}

export function unitX(dir: i32): f64 {
  return <f64>headingX(dir) / <f64>UNIT;
}

export function unitY(dir: i32): f64 {
  return <f64>headingY(dir) / <f64>UNIT;
}

/** Quirk: the sum is truncated, not the step, so everything drifts up and to the left. */
export function stepped(from: i32, length: i32, unit: f64): i32 {
  return <i32>(<f64>from + <f64>length * unit);
}

/** Nearer to 0 than about six steps, floating-point error can change the result of `stepped`. */
export const MARGIN_A_WARP: i32 = 128;

/**
 * The direction of an offset. Every locked ship needs one on every tick, so it is folded into the first octant and
 * looked up by its slope. Only one in a hundred is doubtful, and gets the true arctangent.
 */
export function bearing(dx: i32, dy: i32): i32 {
  const across = abs(dx);
  const along = abs(dy);
  const slope = <u32>(min(across, along) << SLOPE_BITS) / <u32>max(max(across, along), 1);
  const inOctant = <i32>load<u8>(SLOPES + slope);
  if (inOctant === DOUBTFUL) return arctangent(dx, -dy);
  const inQuadrant = select(QUARTER_TURN - inOctant, inOctant, across > along);
  const inHalf = select(HALF_TURN - inQuadrant, inQuadrant, dy > 0);
  return wrapped(select(-inHalf, inHalf, dx < 0));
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
