// Arithmetic on four 32-bit lanes. A mask has all ones in the lanes that it picks, and zeros in the others.

export const LANES: i32 = 4;

/** For constants. V8 loads a global vector in one instruction, but builds a literal one in three each time. */
export function vectorOf(value: i32): v128 {
  return i32x4.splat(value);
}

export function floatsOf(value: f32): v128 {
  return f32x4.splat(value);
}

export const ZERO: v128 = i32x4.splat(0);
export const ONE: v128 = vectorOf(1);
const THOUSAND: v128 = vectorOf(1000);
/** 2 ** 22 / 125, rounded up. */
const RECIPROCAL: v128 = vectorOf(33555);
/** 1.5 * 2 ** 23. Added to an f32, it leaves the nearest integer in the low bits, faster than WebAssembly's conversion. */
const MAGIC: v128 = floatsOf(12582912);
const MANTISSA_BITS: i32 = 23;

const MASKS: usize = memory.data(16 << LANES, 16);

for (let lanes = 0; lanes < 1 << LANES; lanes++) {
  for (let lane = 0; lane < LANES; lane++) store<i32>(MASKS + 16 * lanes + 4 * lane, -((lanes >> lane) & 1));
}

/** The first slot of the lowest quad that has any of a set. */
export function firstQuadOf(slots: u32): i32 {
  return <i32>ctz(slots) & -LANES;
}

/** A set without its lowest quad. */
export function laterQuadsOf(slots: u32): u32 {
  return slots & (~15 << firstQuadOf(slots));
}

/** A set of slots as a mask, for the quad that starts at `first`. */
export function maskOf(slots: u32, first: i32): v128 {
  return v128.load(16 * ((slots >> first) & 15), MASKS);
}

/** The reverse of `maskOf`. Only the sign of each lane counts. */
export function slotsOf(mask: v128, first: i32): u32 {
  return i32x4.bitmask(mask) << first;
}

/** Whether any lane is negative, as those that a mask picks are. V8 tests this faster than `v128.any_true`. */
export function isAny(mask: v128): bool {
  return i32x4.bitmask(mask) !== 0;
}

export function isZero(values: v128): v128 {
  return i32x4.eq(values, ZERO);
}

export function toFloats(values: v128): v128 {
  return f32x4.convert_i32x4_s(values);
}

/** To the nearest integers, for floats under 2 ** 22 in size. */
export function rounded(floats: v128): v128 {
  const magic = MAGIC;
  return i32x4.sub(f32x4.add(floats, magic), magic);
}

export function truncated(floats: v128): v128 {
  return rounded(f32x4.trunc(floats));
}

/** `values >> times`, for values from 1 to 2 ** 22. No instruction shifts each lane by its own count. */
export function halved(values: v128, times: v128): v128 {
  return truncated(i32x4.sub(toFloats(values), i32x4.shl(times, MANTISSA_BITS)));
}

/** `values / 1000`, for values from 0 to 470,000. It divides by 8, and then by 125 in fixed point. */
export function thousandsIn(values: v128): v128 {
  return i32x4.shr_u(i32x4.mul(i32x4.shr_u(values, 3), RECIPROCAL), 22);
}

export function negatedWhere(values: v128, mask: v128): v128 {
  return i32x4.sub(v128.xor(values, mask), mask);
}

export function lessThousands(values: v128, thousands: v128): v128 {
  return i32x4.sub(values, i32x4.mul(thousands, THOUSAND));
}
