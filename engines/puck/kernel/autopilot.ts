// What a living ship does by itself after each tick: it follows its lock, and counts down to self-destruction.
import { Alert, Cause, Flag, PUCK } from '../codes';
import { alertOf } from './alert';
import { bearing, estimateBearings } from './bearings';
import { destroy } from './damage';
import { isAny, slotsOf, vectorOf } from './lanes';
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

function countDownToQuit(ship: Ship): void {
  if (--ship.quitTimer === 0 || (isSound(ship) && alertOf(ship) === Alert.green)) destroy(ship, Cause.quit);
}

export function runAutopilot(ship: Ship): void {
  if (ship.has(Flag.shipLock)) followShip(ship);
  if (ship.has(Flag.repairing) && isSound(ship)) ship.clear(Flag.repairing);
  if (ship.has(Flag.planetLock)) approachPlanet(ship);
  if (ship.refitTimer > 0) ship.refitTimer--;
  if (ship.quitTimer > 0) countDownToQuit(ship);
  else if (!ship.has(Flag.repairing | Flag.planetLock) && ship.refitTimer === 0) world.tasked &= ~ship.bit;
}

/** Gives the slots of a quad that still have a lock to follow. One with a lock is never in orbit, so it just turns. */
function steerAtPuck(first: i32, x: v128, y: v128): u32 {
  const quad = quadAt(first);
  const isLocked = v128.and(quad.has(Flag.shipLock), quad.isAlive);
  if (!isAny(isLocked)) return 0;
  const dirs = inline.always(estimateBearings(i32x4.sub(x, quad.x), i32x4.sub(y, quad.y)));
  const isSteered = v128.andnot(v128.and(isLocked, i32x4.eq(quad.lockTarget, PUCKS_SLOT)), i32x4.shr_s(dirs, 31));
  quad.wantDir = v128.bitselect(dirs, quad.wantDir, isSteered);
  return slotsOf(v128.andnot(isLocked, isSteered), first);
}

/** Nearly every lock is on a puck in play. Follows those four at a time, and gives the slots that may have another. */
export function chasePuck(): u32 {
  const puck = shipAt(PUCK);
  if (!world.isHockey || !puck.isAlive || puck.isStarbase) return world.skaters;
  const x = i32x4.splat(puck.x);
  const y = i32x4.splat(puck.y);
  return (
    inline.always(steerAtPuck(0, x, y)) | inline.always(steerAtPuck(4, x, y)) | inline.always(steerAtPuck(8, x, y))
  );
}
