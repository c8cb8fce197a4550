// What a living ship does by itself after each tick: it follows its lock, and counts down to self-destruction.
import { Alert, Cause, Flag, PUCK, SKATER_SLOTS } from '../codes';
import { alertOf } from './alert';
import { bearing, estimateBearings } from './bearings';
import { destroy } from './damage';
import { isZero, LANES, slotsOf, vectorOf, ZERO } from './lanes';
import { setSpeed, steer } from './orders';
import { enterOrbit, ORBIT_ENTRY_RANGE, ORBIT_SPEED } from './planets';
import { Ship } from './ship';
import { planetAt, quadAt, shipAt, world } from './world';

const BRAKING_FACTOR: i32 = 11500;
const STARBASE_MARGIN: i32 = 300;
const DOCKING_RANGE: i32 = 600;
const PLANET_MARGIN: i32 = 400;
/** Further from a planet than this, a course within `COURSE_SLACK` is not corrected. */
const FINE_STEERING_RANGE: i32 = 9000;
const COURSE_SLACK: i32 = 2;
const TASK_FLAGS: v128 = vectorOf(Flag.repairing | Flag.planetLock);
const PUCKS_SLOT: v128 = vectorOf(PUCK);

function mustBrake(ship: Ship, room: i32): bool {
  return ship.wantSpeed > ORBIT_SPEED && room < (BRAKING_FACTOR * ship.speed * ship.speed) / ship.deceleration;
}

/** Quirk: a scoring puck is shown as a starbase, so a ship that is locked on it brakes to dock. */
function followShip(ship: Ship): void {
  const target = shipAt(ship.lockTarget);
  if (!target.isAlive) ship.clear(Flag.shipLock);
  if (target.isStarbase) {
    const distance = <i32>ship.distanceTo(target.x, target.y);
    if (mustBrake(ship, distance - STARBASE_MARGIN)) setSpeed(ship, ship.wantSpeed - 1);
    if (distance < DOCKING_RANGE && ship.speed <= ORBIT_SPEED) {
      ship.clear(Flag.shipLock);
      enterOrbit(ship);
    }
  }
  if (ship.has(Flag.shipLock)) steer(ship, bearing(target.x - ship.x, target.y - ship.y));
}

function approachPlanet(ship: Ship): void {
  const planet = planetAt(ship.planet);
  const distance = <i32>ship.distanceTo(planet.x, planet.y);
  if (mustBrake(ship, distance - PLANET_MARGIN)) setSpeed(ship, ORBIT_SPEED);
  if (distance < ORBIT_ENTRY_RANGE && ship.speed <= ORBIT_SPEED) {
    ship.clear(Flag.planetLock);
    enterOrbit(ship);
    return;
  }
  const dir = bearing(planet.x - ship.x, planet.y - ship.y);
  if (abs(dir - ship.wantDir) > COURSE_SLACK || distance < FINE_STEERING_RANGE) steer(ship, dir);
}

function isSound(ship: Ship): bool {
  return ship.damage === 0 && ship.shield === ship.maxShield;
}

export function runAutopilot(ship: Ship): void {
  if (ship.has(Flag.shipLock)) followShip(ship);
  if (ship.has(Flag.repairing) && isSound(ship)) ship.clear(Flag.repairing);
  if (ship.has(Flag.planetLock)) approachPlanet(ship);
  if (ship.refitTimer > 0) ship.refitTimer--;
  if (ship.quitTimer === 0) return;
  if (--ship.quitTimer === 0 || (isSound(ship) && alertOf(ship) === Alert.green)) destroy(ship, Cause.quit);
}

/**
 * Most skaters have nothing to do, or only a lock on a puck that is in play. Steers those four at a time, and gives the
 * ones that need no `runAutopilot`. A ship with a lock is never in orbit, so there is no flag to clear.
 */
export function chasePuck(): u32 {
  const puck = shipAt(PUCK);
  if (!world.isHockey || !puck.isAlive || puck.isStarbase) return 0;
  const x = i32x4.splat(puck.x);
  const y = i32x4.splat(puck.y);
  let done: u32 = 0;
  for (let first = 0; first < SKATER_SLOTS; first += LANES) {
    const quad = quadAt(first);
    const tasks = v128.or(v128.and(quad.flags, TASK_FLAGS), v128.or(quad.refitTimer, quad.quitTimer));
    const isFree = v128.and(quad.isAlive, isZero(tasks));
    const isLocked = quad.has(Flag.shipLock);
    done |= slotsOf(v128.andnot(isFree, isLocked), first);
    const isChasing = v128.and(v128.and(isFree, isLocked), i32x4.eq(quad.lockTarget, PUCKS_SLOT));
    if (!v128.any_true(isChasing)) continue;
    const dirs = inline.always(estimateBearings(i32x4.sub(x, quad.x), i32x4.sub(y, quad.y)));
    const isSteered = v128.andnot(isChasing, i32x4.lt_s(dirs, ZERO));
    quad.wantDir = v128.bitselect(dirs, quad.wantDir, isSteered);
    done |= slotsOf(isSteered, first);
  }
  return done;
}
