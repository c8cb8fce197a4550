// What a living ship does by itself after each tick: it follows its lock, and counts down to self-destruction.
import { Alert, Cause, Flag } from '../codes';
import { destroy } from './damage';
import { bearing } from './directions';
import { setSpeed, steer } from './orders';
import { enterOrbit, ORBIT_ENTRY_RANGE, ORBIT_SPEED } from './planets';
import { Ship } from './ship';
import { alertOf } from './systems';
import { planetAt, shipAt } from './world';

const BRAKING_FACTOR: i32 = 11500;
const STARBASE_MARGIN: i32 = 300;
const DOCKING_RANGE: i32 = 600;
const PLANET_MARGIN: i32 = 400;
/** Further from a planet than this, a course within `COURSE_SLACK` is not corrected. */
const FINE_STEERING_RANGE: i32 = 9000;
const COURSE_SLACK: i32 = 2;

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
  const dx = target.x - ship.x;
  const dy = target.y - ship.y;
  if (ship.has(Flag.shipLock)) steer(ship, inline.always(bearing(dx, dy)));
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

function runRareTasks(ship: Ship): void {
  if (ship.has(Flag.repairing) && isSound(ship)) ship.clear(Flag.repairing);
  if (ship.has(Flag.planetLock)) approachPlanet(ship);
  if (ship.refitTimer > 0) ship.refitTimer--;
  if (ship.quitTimer === 0) return;
  if (--ship.quitTimer === 0 || (isSound(ship) && alertOf(ship) === Alert.green)) destroy(ship, Cause.quit);
}

export function runAutopilot(ship: Ship): void {
  if (ship.has(Flag.shipLock)) inline.always(followShip(ship));
  // One branch covers all the rare cases, for speed.
  if ((ship.flags & (Flag.repairing | Flag.planetLock)) | ship.refitTimer | ship.quitTimer) runRareTasks(ship);
}
