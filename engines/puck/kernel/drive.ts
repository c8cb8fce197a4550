// Turning and the throttle, for the ships of a quad that a mask picks. The puck is a ship too.
import { Flag } from '../codes';
import { allWrapped } from './directions';
import {
  halved,
  isAny,
  isZero,
  lessThousands,
  negatedWhere,
  ONE,
  thousandsIn,
  toFloats,
  truncated,
  vectorOf,
  ZERO,
} from './lanes';
import { Quad } from './ship';

const TWO: v128 = vectorOf(2);

export function turn(quad: Quad, mask: v128): void {
  const dir = quad.dir;
  const wantDir = quad.wantDir;
  const isTurning = v128.andnot(mask, i32x4.eq(dir, wantDir));
  if (!isAny(isTurning)) return;
  // Each warp halves the rate of turn, and a ship at rest turns at once.
  const speed = quad.speed;
  const subDir = quad.subDir;
  const gathered = i32x4.add(subDir, halved(quad.turnRate, speed));
  const steps = thousandsIn(gathered);
  quad.subDir = v128.bitselect(v128.andnot(lessThousands(gathered, steps), isZero(speed)), subDir, isTurning);
  // As a signed byte, the difference is the short way round. Quirk: an exact about-turn goes clockwise.
  const overshoot = i32x4.shr_s(i32x4.shl(i32x4.sub(dir, wantDir), 24), 24);
  const limited = i32x4.max_s(i32x4.neg(steps), i32x4.min_s(overshoot, steps));
  const change = v128.bitselect(overshoot, limited, isZero(speed));
  quad.dir = allWrapped(i32x4.sub(dir, v128.and(change, isTurning)));
}

/** Quirk: this is worked out in 32-bit floats, and lets an undamaged ship ask for two warps more than it has. */
function speedCap(quad: Quad): v128 {
  const maxSpeed = quad.maxSpeed;
  const harm = f32x4.div(toFloats(quad.damage), toFloats(quad.maxDamage));
  const loss = f32x4.mul(toFloats(i32x4.add(maxSpeed, ONE)), harm);
  return truncated(f32x4.sub(toFloats(i32x4.add(maxSpeed, TWO)), loss));
}

/** What a ship asks for once it cannot pay for its speed. */
function speedWhenDry(quad: Quad): v128 {
  const sustainable = truncated(f32x4.div(toFloats(quad.recharge), toFloats(quad.warpCost)));
  const hopeful = i32x4.add(sustainable, TWO);
  const slower = v128.bitselect(i32x4.sub(quad.maxSpeed, ONE), hopeful, i32x4.gt_s(hopeful, quad.maxSpeed));
  return v128.bitselect(slower, quad.speed, i32x4.gt_s(quad.speed, sustainable));
}

/** Quirk: the top speed binds only when the speed changes, so the puck can hold warp 32 with a limit of 30. */
function accelerate(quad: Quad, speed: v128, wantSpeed: v128, mask: v128): void {
  const push = v128.bitselect(quad.acceleration, i32x4.neg(quad.deceleration), i32x4.gt_s(wantSpeed, speed));
  const gathered = i32x4.add(quad.subSpeed, v128.and(push, mask));
  const change = negatedWhere(thousandsIn(i32x4.abs(gathered)), i32x4.lt_s(gathered, ZERO));
  quad.subSpeed = lessThousands(gathered, change);
  const changed = i32x4.max_s(ZERO, i32x4.min_s(i32x4.add(speed, change), quad.maxSpeed));
  quad.speed = v128.bitselect(speed, changed, isZero(change));
}

/** Negative wherever `speedCap` may bind. This is in whole numbers, which spares most quads the division. */
function roomUnderCap(quad: Quad, wantSpeed: v128): v128 {
  const top = i32x4.add(quad.maxSpeed, TWO);
  const spare = i32x4.sub(top, wantSpeed);
  return v128.or(spare, i32x4.sub(i32x4.mul(spare, quad.maxDamage), i32x4.mul(top, quad.damage)));
}

export function throttle(quad: Quad, mask: v128): void {
  const speed = quad.speed;
  let wantSpeed = quad.wantSpeed;
  let burnt = v128.and(speed, mask);
  let fuel = i32x4.sub(quad.fuel, i32x4.mul(quad.warpCost, burnt));
  const room = v128.or(fuel, inline.always(roomUnderCap(quad, wantSpeed)));
  if (isAny(v128.and(mask, v128.or(room, quad.has(Flag.enginesHot))))) {
    const isDry = i32x4.lt_s(fuel, ZERO);
    let allowed = i32x4.min_s(wantSpeed, inline.always(speedCap(quad)));
    allowed = v128.bitselect(ONE, allowed, quad.has(Flag.enginesHot));
    allowed = v128.bitselect(inline.always(speedWhenDry(quad)), allowed, isDry);
    wantSpeed = v128.bitselect(allowed, wantSpeed, mask);
    quad.wantSpeed = wantSpeed;
    burnt = v128.andnot(burnt, isDry);
    fuel = v128.andnot(fuel, isDry);
  }
  quad.fuel = fuel;
  quad.engineHeat = i32x4.add(quad.engineHeat, burnt);
  const isChanging = v128.andnot(mask, i32x4.eq(wantSpeed, speed));
  if (isAny(isChanging)) inline.always(accelerate(quad, speed, wantSpeed, isChanging));
}
