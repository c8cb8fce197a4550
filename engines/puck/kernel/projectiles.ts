// Torpedoes and plasmas, from launch to burst.

import { Cause, FIRST_PLASMA, Flight, TORPEDOES_A_SHIP, WARP } from '../codes';
import { GALAXY } from '../rink';
import { DIRECT_HIT, splash } from './damage';
import { arctangent, FULL_TURN, HALF_TURN, isWithin, QUARTER_TURN, stepped, unitX, unitY, wrapped } from './directions';
import { indexSkaters, slotsNear } from './neighbours';
import { Ship } from './ship';
import { isFarFromEdges, stepX, stepY } from './steps';
import { draw, firstOf, membersOf, Projectile, projectileAt, rivalsOf, shipAt, world } from './world';

export const PLASMA_TUBE: i32 = TORPEDOES_A_SHIP;
export const TORPEDO_TUBES: i32 = (1 << TORPEDOES_A_SHIP) - 1;
const TORPEDO_RADIUS: i32 = 2000;
const PLASMA_RADIUS: i32 = 2500;
const BURST_TICKS: i32 = 10;
const HOMING_RANGE: i32 = 65535;

function torpedoOf(slot: i32, tube: i32): Projectile {
  return projectileAt(slot * TORPEDOES_A_SHIP + tube);
}

function plasmaOf(slot: i32): Projectile {
  return projectileAt(FIRST_PLASMA + slot);
}

export function projectileOf(owner: Ship, tube: i32): Projectile {
  return tube === PLASMA_TUBE ? plasmaOf(owner.slot) : torpedoOf(owner.slot, tube);
}

export function launch(owner: Ship, tube: i32, dir: i32, speed: i32, fuse: i32, power: i32): void {
  const projectile = projectileOf(owner, tube);
  owner.tubes |= 1 << tube;
  world.launching |= owner.bit;
  projectile.status = Flight.moving;
  projectile.x = owner.x;
  projectile.y = owner.y;
  projectile.dir = dir;
  projectile.speed = speed;
  projectile.fuse = fuse;
  projectile.power = power;
  projectile.team = owner.team;
  projectile.hostile = owner.hostile;
  projectile.detonator = owner.slot;
}

export function release(owner: Ship, tube: i32): void {
  projectileOf(owner, tube).status = Flight.free;
  owner.tubes &= ~(1 << tube);
  if (owner.tubes === 0) world.launching &= ~owner.bit;
}

/** A plasma spares nobody. A torpedo spares its owner, and the team-mates of whoever set it off. */
function burst(projectile: Projectile, owner: Ship, isPlasma: bool): void {
  let victims = world.inUse;
  if (!isPlasma) {
    const detonator = shipAt(projectile.detonator);
    if (projectile.status === Flight.detonated) victims &= ~membersOf(detonator.team) | (1 << detonator.slot);
    victims &= ~(1 << owner.slot);
  }
  const radius = isPlasma ? PLASMA_RADIUS : TORPEDO_RADIUS;
  const cause = isPlasma ? Cause.plasma : Cause.torpedo;
  splash(victims, projectile.x, projectile.y, projectile.power, radius, cause, owner.slot);
  projectile.status = Flight.exploding;
  projectile.fuse = BURST_TICKS;
}

function isTarget(ship: Ship, projectile: Projectile): bool {
  return ship.isAlive && ship.isEnemyOf(projectile.team, projectile.hostile);
}

/** Turns a step toward the nearest enemy in a cone that narrows as the fuse burns. */
function home(plasma: Projectile): void {
  let box = HOMING_RANGE;
  let closest = u32.MAX_VALUE;
  let turn = 0;
  for (let slots = rivalsOf(plasma.team); slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    const dx = plasma.x - ship.x;
    const dy = plasma.y - ship.y;
    // Quirk: this overflows, so a ship far across the galaxy can seem the nearest.
    const square = <u32>(dx * dx + dy * dy);
    if (abs(dx) >= box || abs(dy) >= box || square >= closest || !isTarget(ship, plasma)) continue;
    const offCourse = wrapped(arctangent(dy, dx) - QUARTER_TURN - plasma.dir);
    if (offCourse >= plasma.fuse && offCourse <= FULL_TURN - plasma.fuse) continue;
    closest = square;
    box = <i32>sqrt(<f64>square);
    turn = offCourse >= HALF_TURN ? -1 : 1;
  }
  plasma.dir = wrapped(plasma.dir + turn);
}

/** Gives false if it has struck the edge of the galaxy. */
function travel(projectile: Projectile): bool {
  if (isFarFromEdges(projectile.x, projectile.y)) {
    projectile.x += stepX(projectile.speed, projectile.dir);
    projectile.y += stepY(projectile.speed, projectile.dir);
    return true;
  }
  const x = stepped(projectile.x, WARP * projectile.speed, unitX(projectile.dir));
  projectile.x = max(0, min(x, GALAXY));
  if (projectile.x !== x) return false;
  const y = stepped(projectile.y, WARP * projectile.speed, unitY(projectile.dir));
  projectile.y = max(0, min(y, GALAXY));
  return projectile.y === y;
}

function isTouchingEnemy(projectile: Projectile): bool {
  const x = projectile.x;
  const y = projectile.y;
  const near = inline.always(slotsNear(x, y));
  for (let slots = near & rivalsOf(projectile.team); slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (isWithin(ship.x - x, ship.y - y, DIRECT_HIT) && isTarget(ship, projectile)) return true;
  }
  return false;
}

function move(projectile: Projectile, owner: Ship, isPlasma: bool): void {
  if (isPlasma) home(projectile);
  if (!inline.always(travel(projectile))) {
    projectile.status = Flight.detonated;
    burst(projectile, owner, isPlasma);
    return;
  }
  if (!isPlasma) projectile.dir = wrapped(projectile.dir + inline.always(draw(3)) - 1);
  if (inline.always(isTouchingEnemy(projectile))) burst(projectile, owner, isPlasma);
}

/** `isPlasma` is a constant in each caller, so the torpedoes' loop is compiled without the plasma's homing. */
function stepProjectile(slot: i32, tube: i32, isPlasma: bool): void {
  const owner = shipAt(slot);
  const projectile = isPlasma ? plasmaOf(slot) : torpedoOf(slot, tube);
  if (projectile.status === Flight.detonated) burst(projectile, owner, isPlasma);
  else if (projectile.status === Flight.cancelled || projectile.fuse <= 0) release(owner, tube);
  else {
    projectile.fuse--;
    if (projectile.status === Flight.moving) inline.always(move(projectile, owner, isPlasma));
  }
}

/** Steps all the torpedoes, then all the plasmas. */
export function stepProjectiles(): void {
  let withPlasma: u32 = 0;
  indexSkaters();
  for (let slots = world.launching; slots; slots &= slots - 1) {
    const owner = firstOf(slots);
    withPlasma |= select(slots & -slots, 0, owner.tubes >> PLASMA_TUBE);
    for (let tubes = owner.tubes & TORPEDO_TUBES; tubes; tubes &= tubes - 1)
      inline.always(stepProjectile(ctz(slots), ctz(tubes), false));
  }
  for (; withPlasma; withPlasma &= withPlasma - 1) stepProjectile(ctz(withPlasma), PLASMA_TUBE, true);
}
