// How a ship's place changes in one tick, once its speed and direction are settled.
import { WARP } from '../codes';
import { GALAXY } from '../rink';
import { FULL_TURN, HALF_TURN, stepped, unitX, unitY, wrapped } from './directions';
import { Ship } from './ship';
import { isFarFromEdges, stepX, stepY } from './steps';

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
