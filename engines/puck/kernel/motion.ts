// How a ship moves in one tick. The puck is a ship too.
import { Flag, Status, WARP } from '../codes';
import { GALAXY } from '../rink';
import { FULL_TURN, HALF_TURN, stepped, unitX, unitY, wrapped } from './directions';
import { Ship, THOUSAND } from './ship';
import { isFarFromEdges, stepX, stepY } from './steps';

function turn(ship: Ship): void {
  if (ship.status === Status.exploding) return;
  if (ship.speed === 0) {
    ship.dir = ship.wantDir;
    ship.subDir = 0;
    return;
  }
  // Each warp halves the rate of turn.
  const gathered = ship.subDir + (ship.turnRate >> min(ship.speed, 31));
  const steps = <i32>(<u32>gathered / <u32>THOUSAND);
  ship.subDir = gathered - steps * THOUSAND;
  // As a signed byte, the difference is the short way round. Quirk: an exact about-turn goes clockwise.
  const overshoot = <i32>(<i8>(ship.dir - ship.wantDir));
  ship.dir = wrapped(ship.dir - max(-steps, min(overshoot, steps)));
}

/** Quirk: this is worked out in 32-bit floats, and lets an undamaged ship ask for two warps more than it has. */
function speedCap(ship: Ship): i32 {
  return <i32>(<f32>(ship.maxSpeed + 2) - <f32>(ship.maxSpeed + 1) * (<f32>ship.damage / <f32>ship.maxDamage));
}

/** In whole numbers, which spares nearly every ship the division. Close cases are left to `speedCap`. */
function isWellUnderCap(ship: Ship): bool {
  return <i64>(ship.wantSpeed - 1) * ship.maxDamage < <i64>(ship.maxSpeed + 1) * (ship.maxDamage - ship.damage);
}

function runDry(ship: Ship): void {
  ship.fuel = 0;
  const sustainable = ship.recharge / ship.warpCost;
  if (sustainable >= ship.speed) ship.wantSpeed = ship.speed;
  else ship.wantSpeed = sustainable + 2 > ship.maxSpeed ? ship.maxSpeed - 1 : sustainable + 2;
}

/** Quirk: the top speed binds only when the speed changes, so the puck can hold warp 32 with a limit of 30. */
export function throttle(ship: Ship): void {
  const speed = ship.speed;
  if (ship.has(Flag.enginesHot)) ship.wantSpeed = 1;
  else if (!isWellUnderCap(ship)) ship.wantSpeed = min(ship.wantSpeed, speedCap(ship));
  const cost = ship.warpCost * speed;
  if (ship.fuel >= cost) {
    ship.fuel -= cost;
    ship.engineHeat += speed;
  } else runDry(ship);
  if (ship.wantSpeed === speed) return;
  const gathered = ship.subSpeed + (ship.wantSpeed > speed ? ship.acceleration : -ship.deceleration);
  const change = gathered / THOUSAND;
  ship.subSpeed = gathered - change * THOUSAND;
  if (change !== 0) ship.speed = max(0, min(speed + change, ship.maxSpeed));
}

/** Mirrors the ship in an upright line. */
export function reflectX(ship: Ship, line: i32): void {
  ship.x = 2 * line - ship.x;
  ship.face(wrapped(FULL_TURN - ship.dir));
}

export function reflectY(ship: Ship, line: i32): void {
  ship.y = 2 * line - ship.y;
  ship.face(wrapped(HALF_TURN - ship.dir));
}

function advanceNearEdge(ship: Ship): void {
  ship.x = stepped(ship.x, WARP * ship.speed, unitX(ship.dir));
  ship.y = stepped(ship.y, WARP * ship.speed, unitY(ship.dir));
  if (<u32>ship.x > <u32>GALAXY) reflectX(ship, ship.x < 0 ? 0 : GALAXY);
  if (<u32>ship.y > <u32>GALAXY) reflectY(ship, ship.y < 0 ? 0 : GALAXY);
}

export function advance(ship: Ship): void {
  if (isFarFromEdges(ship.x, ship.y)) {
    ship.moveTo(ship.x + stepX(ship.speed, ship.dir), ship.y + stepY(ship.speed, ship.dir));
  } else advanceNearEdge(ship);
}

export function fly(ship: Ship): void {
  if (ship.dir !== ship.wantDir) inline.always(turn(ship));
  inline.always(throttle(ship));
  inline.always(advance(ship));
}
