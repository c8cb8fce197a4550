// AssemblyScript: the lane helpers with scalar arguments, since a vector cannot cross into JavaScript.
import * as lanes from '../../../engines/puck/kernel/lanes';

export { firstQuadOf, laterQuadsOf } from '../../../engines/puck/kernel/lanes';

function last(values: v128): i32 {
  return i32x4.extract_lane(values, 3);
}

export function rounded(value: f32): i32 {
  return last(lanes.rounded(f32x4.splat(value)));
}

export function truncated(value: f32): i32 {
  return last(lanes.truncated(f32x4.splat(value)));
}

export function halved(value: i32, times: i32): i32 {
  return last(lanes.halved(i32x4(1, 1, 1, value), i32x4(0, 0, 0, times)));
}

export function thousandsIn(value: i32): i32 {
  return last(lanes.thousandsIn(i32x4.splat(value)));
}

export function lessThousands(value: i32, thousands: i32): i32 {
  return last(lanes.lessThousands(i32x4.splat(value), i32x4.splat(thousands)));
}

export function negatedWhere(value: i32, mask: i32): i32 {
  return last(lanes.negatedWhere(i32x4.splat(value), i32x4.splat(mask)));
}

export function throughMask(slots: u32, first: i32): u32 {
  return lanes.slotsOf(lanes.maskOf(slots, first), first);
}

export function isAnyIn(slots: u32, first: i32): bool {
  return lanes.isAny(lanes.maskOf(slots, first));
}
