// Every ship's part of a tick. The original takes each ship through its whole step, in the order of the slots. That order
// shows only in blasts, beams and the draws for overheating, so those keep it, and the rest is done four ships at a time.
// The loops over quads inline everything by force, since one call in a loop makes V8 spill its vectors.
import { Flag, PlanetFlag, Status } from '../codes';
import { workBeam } from './beams';
import { burn, isAboutToBlast } from './damage';
import { throttle, turn } from './drive';
import { firstQuadOf, laterQuadsOf, maskOf, slotsOf, vectorOf } from './lanes';
import { advance } from './motion';
import { circle, isServed } from './planets';
import { stepQuad } from './steps';
import { cool, powerCloak, powerShields, refuel, repair, takeOnFuel, watchHeat } from './systems';
import { firstOf, quadAt, setStatus, world } from './world';

const EXPLODING: v128 = vectorOf(Status.exploding);
const EXTRAS: v128 = vectorOf(Flag.beamOn | Flag.orbiting | Flag.cloaked);

/** What comes before a ship's beam. Gives the living ships that have a beam, an orbit or a cloak. */
function drive(slots: u32): u32 {
  let withExtras: u32 = 0;
  for (let rest = slots; rest; rest = laterQuadsOf(rest)) {
    const first = firstQuadOf(rest);
    const quad = quadAt(first);
    const mask = maskOf(rest, first);
    const isFlying = v128.andnot(mask, quad.has(Flag.orbiting));
    const isAlive = v128.and(mask, quad.isAlive);
    withExtras |= slotsOf(i32x4.neg(v128.and(quad.flags, EXTRAS)), first);
    inline.always(turn(quad, v128.andnot(isFlying, i32x4.eq(quad.status, EXPLODING))));
    inline.always(throttle(quad, isFlying));
    inline.always(powerShields(quad, isAlive));
    quad.age = i32x4.sub(quad.age, isAlive);
  }
  return withExtras & slots & world.living;
}

function advanceEach(slots: u32): void {
  for (; slots; slots &= slots - 1) advance(firstOf(slots));
}

/** What comes after a ship's beam, and the moves of those that have yet to make theirs. */
function moveAndService(slots: u32, unmoved: u32, docked: u32): void {
  const living = slots & world.living;
  let nearEdges: u32 = 0;
  let hot: u32 = 0;
  for (let rest = slots; rest; rest = laterQuadsOf(rest)) {
    const first = firstQuadOf(rest);
    const quad = quadAt(first);
    const isAlive = maskOf(living, first);
    nearEdges |= slotsOf(inline.always(stepQuad(quad, maskOf(unmoved, first))), first);
    hot |= slotsOf(inline.always(cool(quad, isAlive)), first);
    inline.always(refuel(quad, isAlive));
    inline.always(repair(quad, isAlive, docked, first));
  }
  if (nearEdges) advanceEach(nearEdges);
  for (; hot; hot &= hot - 1) watchHeat(firstOf(hot));
}

/** Steps a set of ships, living or exploding, with no blast between the first and the last. */
function stepTogether(slots: u32): void {
  let unmoved = slots;
  let docked: u32 = 0;
  for (let rest = inline.always(drive(slots)); rest; rest &= rest - 1) {
    const ship = firstOf(rest);
    if (ship.has(Flag.beamOn)) {
      // A beam finds its own ship moved, and its target too if that is in a lower slot.
      const due = unmoved & (ship.bit | ((1 << ship.beamTarget) & (ship.bit - 1)));
      inline.always(advanceEach(due));
      unmoved &= ~due;
      workBeam(ship);
    }
    if (ship.has(Flag.cloaked)) powerCloak(ship);
    if (ship.has(Flag.orbiting)) {
      circle(ship);
      unmoved &= ~ship.bit;
      takeOnFuel(ship);
      if (isServed(ship, PlanetFlag.repair)) docked |= ship.bit;
    }
  }
  inline.always(moveAndService(slots, unmoved, docked));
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
