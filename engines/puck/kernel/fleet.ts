// Every ship's part of a tick. The original takes each ship through its whole step, in the order of the slots. That order
// shows only in blasts, beams and the draws for overheating, so those keep it, and the rest is done four ships at a time.
// What runs for every quad is inlined by force, since V8 spills its vectors at every call.
import { Flag, Status } from '../codes';
import { workBeam } from './beams';
import { burn, isAboutToBlast } from './damage';
import { throttle, turn } from './drive';
import { firstQuadOf, isAny, laterQuadsOf, maskOf, slotsOf, vectorOf } from './lanes';
import { advance } from './motion';
import { circle } from './planets';
import { LOCKS, Quad } from './ship';
import { areFarFromEdges, stepFarFromEdges } from './steps';
import { cool, powerCloak, powerShields, refuel, repair, takeOnFuel, watchHeat } from './systems';
import { firstOf, quadAt, setStatus, world } from './world';

const EXPLODING: v128 = vectorOf(Status.exploding);
/** The flags that call for `runExtras`, and those that an idle ship may have. */
const EXTRA_FLAGS: v128 = vectorOf(Flag.beamOn | Flag.orbiting | Flag.cloaked);
const IDLE_FLAGS: v128 = vectorOf(Flag.shields | Flag.repairing | LOCKS);

/** Whether a tick only ages these ships: they are at rest, cold, whole and full, as in a faceoff. */
function isIdle(quad: Quad, mask: v128): bool {
  if (v128.any_true(v128.and(mask, v128.or(quad.speed, quad.wantSpeed)))) return false;
  const busy = v128.or(v128.xor(quad.dir, quad.wantDir), v128.andnot(quad.flags, IDLE_FLAGS));
  const worn = v128.or(quad.damage, v128.or(quad.engineHeat, quad.weaponHeat));
  const spent = v128.or(v128.xor(quad.fuel, quad.maxFuel), v128.xor(quad.shield, quad.maxShield));
  const isNearEdge = v128.not(inline.always(areFarFromEdges(quad.x, quad.y)));
  return !v128.any_true(v128.and(mask, v128.or(v128.or(busy, worn), v128.or(spent, isNearEdge))));
}

/** Works the beams, cloaks and orbits of a set of ships in one quad. Gives what is then left of `unmoved`. */
function runExtras(slots: u32, unmoved: u32): u32 {
  for (; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (ship.has(Flag.beamOn)) {
      // A beam finds its own ship moved, and its target too if that is in a lower slot.
      const due = unmoved & (ship.bit | ((1 << ship.beamTarget) & (ship.bit - 1)));
      for (let rest = due; rest; rest &= rest - 1) inline.always(advance(firstOf(rest)));
      unmoved &= ~due;
      workBeam(ship);
    }
    if (ship.has(Flag.cloaked)) powerCloak(ship);
    if (ship.has(Flag.orbiting)) {
      circle(ship);
      takeOnFuel(ship);
    }
  }
  return unmoved;
}

function finishEach(nearEdges: u32, hot: u32): void {
  for (; nearEdges; nearEdges &= nearEdges - 1) advance(firstOf(nearEdges));
  for (; hot; hot &= hot - 1) watchHeat(firstOf(hot));
}

/** Steps the ships of a set that are in the quad that starts at `first`. */
function stepQuad(slots: u32, first: i32): void {
  const quad = quadAt(first);
  const mask = maskOf(slots, first);
  const isAlive = v128.and(mask, quad.isAlive);
  // A mask is -1 in each lane that it picks.
  quad.age = i32x4.sub(quad.age, isAlive);
  if (inline.always(isIdle(quad, mask))) return;
  let isFlying = v128.andnot(mask, quad.has(Flag.orbiting));
  inline.always(turn(quad, v128.andnot(isFlying, i32x4.eq(quad.status, EXPLODING))));
  inline.always(throttle(quad, isFlying));
  inline.always(powerShields(quad, isAlive));
  const withExtras = slotsOf(v128.and(isAlive, i32x4.neg(v128.and(quad.flags, EXTRA_FLAGS))), first);
  if (withExtras) isFlying = maskOf(runExtras(withExtras, slotsOf(isFlying, first)), first);
  const nearEdges = inline.always(stepFarFromEdges(quad, isFlying));
  const hot = inline.always(cool(quad, isAlive));
  inline.always(refuel(quad, isAlive));
  inline.always(repair(quad, isAlive));
  if (isAny(v128.or(nearEdges, hot))) finishEach(slotsOf(nearEdges, first), slotsOf(hot, first));
}

/** Steps a set of ships, living or exploding, with no blast between the first and the last. */
function stepTogether(slots: u32): void {
  for (; slots; slots = laterQuadsOf(slots)) inline.always(stepQuad(slots, firstQuadOf(slots)));
}

/** A blast finds the ships in lower slots stepped and the others not, so it splits them into two sets. */
export function stepShips(): void {
  let unstepped = world.inUse;
  let wrecks: u32 = 0;
  for (let rest = world.inUse & ~world.living; rest; ) {
    const ship = firstOf(rest);
    const lower = ship.bit - 1;
    if (ship.status === Status.exploding) {
      if (isAboutToBlast(ship)) {
        stepTogether(unstepped & lower & (world.living | wrecks));
        unstepped &= ~lower;
      }
      burn(ship);
      wrecks |= ship.bit;
    } else if (ship.status === Status.dead && --ship.timer <= 0) setStatus(ship, Status.waiting);
    // Taken anew, since a blast may have destroyed a ship in a higher slot.
    rest = world.inUse & ~world.living & ~(lower | ship.bit);
  }
  stepTogether(unstepped & (world.living | wrecks));
}
