// The forty planets: as a galaxy, as a rink, and as things to orbit and be shot by.
import { Cause, Flag, PLANETS, PlanetFlag, Team } from '../codes';
import { LEFT_BOARDS, RIGHT_BOARDS } from '../rink';
import { hurt } from './damage';
import { arctangent, isWithin, QUARTER_TURN, stepped, unitX, unitY, wrapped } from './directions';
import { BEAM, LOCKS, Ship } from './ship';
import { firstOf, guns, Planet, planetAt, STRIPS, stripAt, world } from './world';

const PLANETS_A_TEAM: i32 = 10;
const GALAXY_ARMIES: i32 = 30;
const RINK_ARMIES: i32 = 2;
const FIRE_RANGE: i32 = 1500;
const FIRE_DAMAGE: i32 = 2;
const ORBIT_RADIUS: i32 = 800;
const ORBIT_STEP: i32 = 2;
export const ORBIT_ENTRY_RANGE: i32 = 900;
export const ORBIT_SPEED: i32 = 2;

// biome-ignore format: a team's planets a line, each as x and y
const GALAXY_PLACES: usize = memory.data<i32>([
  20000,80000, 10000,60000, 25000,60000, 44000,81000, 39000,55000, 30000,90000, 45000,66000, 11000,75000,  8000,93000, 32000,74000,
  20000,20000, 45000, 7000,  4000,12000, 42000,44000, 13000,45000, 28000, 8000, 28000,23000, 40000,25000, 25000,44000,  8000,29000,
  80000,20000, 70000,40000, 60000,10000, 56400,38200, 91120, 9320, 89960,31760, 70720,26320, 83600,45400, 54600,22600, 73080, 6640,
  80000,80000, 91200,56600, 70800,54200, 57400,62600, 72720,70880, 61400,77000, 55600,89000, 91000,94000, 70000,93000, 86920,68920,
]);

// biome-ignore format: planets 20 to 39, which mark the lines and the goals, each as x, y and owner
const RINK_PLACES: usize = memory.data<i32>([
  50000,33333,4, 43333,50000,0, 40000, 5000,4, 30000,33333,0, 60000, 5000,4,
  60000,10000,4, 40000,10000,4, 69999,50000,0, 50000, 5000,4, 69999,33333,0,
  50000,66667,8, 60000,90000,8, 56666,50000,0, 40000,90000,8, 30000,50000,0,
  40000,95000,8, 50000,95000,8, 30000,66667,0, 69999,66667,0, 60000,95000,8,
]);
const BOARD_PLANETS: i32 = 20;
const BOARD_SPACING: i32 = 10000;

export function homeOf(team: i32): i32 {
  return PLANETS_A_TEAM * ctz(team);
}

export function layOutGalaxy(): void {
  world.planets = PLANETS;
  for (let index = 0; index < PLANETS; index++) {
    const planet = planetAt(index);
    planet.x = load<i32>(GALAXY_PLACES + 8 * index);
    planet.y = load<i32>(GALAXY_PLACES + 8 * index, 4);
    planet.owner = 1 << (index / PLANETS_A_TEAM);
    planet.flags = index === homeOf(planet.owner) ? PlanetFlag.home | PlanetFlag.fuel | PlanetFlag.repair : 0;
    planet.armies = GALAXY_ARMIES;
  }
  indexPlanets();
}

export function layOutRink(): void {
  for (let index = 0; index < PLANETS; index++) {
    const planet = planetAt(index);
    planet.flags |= PlanetFlag.fuel | PlanetFlag.repair;
    planet.armies = RINK_ARMIES;
    if (index < BOARD_PLANETS) {
      planet.x = index < PLANETS_A_TEAM ? LEFT_BOARDS : RIGHT_BOARDS;
      planet.y = BOARD_SPACING / 2 + BOARD_SPACING * (index % PLANETS_A_TEAM);
      planet.owner = Team.independent;
    } else {
      const place = RINK_PLACES + 12 * (index - BOARD_PLANETS);
      planet.x = load<i32>(place);
      planet.y = load<i32>(place, 4);
      planet.owner = load<i32>(place, 8);
    }
  }
  indexPlanets();
}

function isUnfriendly(planet: Planet, ship: Ship): bool {
  return ship.isEnemyOf(planet.owner, 0);
}

/** Whether the ship orbits a planet that will give it fuel, or repairs. */
export function isServed(ship: Ship, service: PlanetFlag): bool {
  if (!ship.has(Flag.orbiting)) return false;
  return (planetAt(ship.planet).flags & service) !== 0 && !isUnfriendly(planetAt(ship.planet), ship);
}

/** A strip is wider than a planet's range. */
const STRIP_BITS: i32 = 11;

function bitAt(index: i32): u64 {
  return u64(1) << u64(index);
}

function stripOf(coordinate: i32): i32 {
  return (coordinate >> STRIP_BITS) & (STRIPS - 1);
}

/** Must follow every change of a planet's owner. */
export function indexArmedPlanets(): void {
  guns.planets = 0;
  for (let index = 0; index < world.planets; index++) {
    if (planetAt(index).owner !== Team.independent) guns.planets |= bitAt(index);
  }
}

function indexPlanets(): void {
  for (let strip = 0; strip < STRIPS; strip++) stripAt(strip).nearRow = stripAt(strip).nearColumn = 0;
  for (let index = 0; index < PLANETS; index++) {
    for (let offset = -FIRE_RANGE; offset <= FIRE_RANGE; offset += FIRE_RANGE) {
      stripAt(stripOf(planetAt(index).y + offset)).nearRow |= bitAt(index);
      stripAt(stripOf(planetAt(index).x + offset)).nearColumn |= bitAt(index);
    }
  }
  indexArmedPlanets();
}

/** Only a planet that is near both a ship's row and its column can be in range. */
export function firePlanets(): void {
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    const near = stripAt(stripOf(ship.y)).nearRow & stripAt(stripOf(ship.x)).nearColumn;
    for (let planets = near & guns.planets; planets; planets &= planets - 1) {
      const index = <i32>ctz(planets);
      const planet = planetAt(index);
      if (!isWithin(ship.x - planet.x, ship.y - planet.y, FIRE_RANGE)) continue;
      if (ship.isAlive && isUnfriendly(planet, ship)) hurt(ship, FIRE_DAMAGE, Cause.planet, index);
    }
  }
}

function placeInOrbit(ship: Ship, dir: i32): void {
  const planet = planetAt(ship.planet);
  const outward = wrapped(dir - QUARTER_TURN);
  ship.face(wrapped(dir));
  ship.moveTo(stepped(planet.x, ORBIT_RADIUS, unitX(outward)), stepped(planet.y, ORBIT_RADIUS, unitY(outward)));
}

export function circle(ship: Ship): void {
  placeInOrbit(ship, ship.dir + ORBIT_STEP);
}

function isHeld(ship: Ship): bool {
  for (let slots = world.inUse; slots; slots &= slots - 1) {
    if (firstOf(slots).isAlive && firstOf(slots).isBeaming(ship.slot)) return true;
  }
  return false;
}

export function enterOrbit(ship: Ship): void {
  if (ship.speed > ORBIT_SPEED || ship.has(Flag.orbiting) || isHeld(ship)) return;
  for (let index = 0; index < world.planets; index++) {
    const planet = planetAt(index);
    if (!isWithin(ship.x - planet.x, ship.y - planet.y, ORBIT_ENTRY_RANGE)) continue;
    if (ship.isStarbase && planet.owner !== ship.team) return;
    ship.clear(LOCKS | BEAM);
    ship.raise(Flag.orbiting);
    ship.planet = index;
    ship.stop();
    // Quirk: this one bearing is taken with the true value of pi.
    placeInOrbit(ship, arctangent(ship.x - planet.x, planet.y - ship.y, Math.PI) + QUARTER_TURN);
    return;
  }
}
