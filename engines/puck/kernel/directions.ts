// Directions: 256 to the circle, clockwise from straight up.
import { vectorOf } from './lanes';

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

const LAST_DIRECTION: v128 = vectorOf(FULL_TURN - 1);

export function wrapped(dir: i32): i32 {
  return dir & (FULL_TURN - 1);
}

export function allWrapped(dirs: v128): v128 {
  return v128.and(dirs, LAST_DIRECTION);
}

function tableAngle(dir: i32): f64 {
  return (<f64>wrapped(dir) * TABLE_PI) / <f64>HALF_TURN;
}

for (let dir = 0; dir < FULL_TURN; dir++) {
  store<i32>(HEADINGS + 8 * dir, <i32>nearest(Math.sin(tableAngle(dir)) * <f64>UNIT));
  store<i32>(HEADINGS + 8 * dir, <i32>nearest(Math.cos(tableAngle(dir + HALF_TURN)) * <f64>UNIT), 4);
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
