// A living ship's systems in one tick: beam, heat, cloak, fuel and repair.
import { Alert, Flag, PlanetFlag, WARP } from '../codes';
import { traitsOf } from './classes';
import { isServed } from './planets';
import { BEAM, Ship, THOUSAND } from './ship';
import { draw, firstOf, shipAt, world } from './world';

const BEAM_COST: i32 = 20;
const BEAM_HEAT: i32 = 5;
const OVERHEAT_ODDS: i32 = 40;
const SHORTEST_REST: i32 = 100;
const REST_SPREAD: i32 = 150;
const RED_ALERT_RANGE: f64 = 10000;
const YELLOW_ALERT_RANGE: f64 = 14285;

/** Quirk: a beam is worked out in 32-bit floats. */
function shifted(coordinate: i32, force: f32, mass: i32): i32 {
  return <i32>(<f32>coordinate + force / <f32>mass);
}

/** A beam moves both ships, each by the inverse of its mass, and changes no speed. */
function workBeam(ship: Ship): void {
  const target = shipAt(ship.beamTarget);
  const distance = <f32>ship.distanceTo(target.x, target.y);
  const isAble = ship.fuel > BEAM_COST && !ship.has(Flag.enginesHot | Flag.orbiting);
  if (!isAble || !target.isAlive || <f64>distance >= ship.beamRange) {
    ship.clear(BEAM);
    return;
  }
  target.clear(Flag.orbiting);
  ship.fuel -= BEAM_COST;
  ship.engineHeat += BEAM_HEAT;
  const pull = <f32>((ship.has(Flag.pressing) ? -WARP : WARP) * ship.beamStrength);
  const forceX = (<f32>(target.x - ship.x) / max<f32>(distance, 1)) * pull;
  const forceY = (<f32>(target.y - ship.y) / max<f32>(distance, 1)) * pull;
  ship.moveTo(shifted(ship.x, forceX, ship.mass), shifted(ship.y, forceY, ship.mass));
  target.moveTo(shifted(target.x, -forceX, target.mass), shifted(target.y, -forceY, target.mass));
}

function watchWeapons(ship: Ship): void {
  if (ship.has(Flag.weaponsHot)) {
    if (--ship.weaponRest <= 0) ship.clear(Flag.weaponsHot);
  } else if (ship.weaponHeat > ship.maxWeaponHeat && draw(OVERHEAT_ODDS) === 0) {
    ship.raise(Flag.weaponsHot);
    ship.weaponRest = SHORTEST_REST + draw(REST_SPREAD);
  }
}

function watchEngines(ship: Ship): void {
  if (ship.has(Flag.enginesHot)) {
    if (--ship.engineRest <= 0) ship.clear(Flag.enginesHot);
  } else if (ship.engineHeat > ship.maxEngineHeat && draw(OVERHEAT_ODDS) === 0) {
    ship.raise(Flag.enginesHot);
    ship.engineRest = SHORTEST_REST + draw(REST_SPREAD);
    ship.wantSpeed = 0;
  }
}

function cool(ship: Ship): void {
  const weaponHeat = max(0, ship.weaponHeat - ship.weaponCooling);
  const engineHeat = max(0, ship.engineHeat - ship.engineCooling);
  ship.weaponHeat = weaponHeat;
  ship.engineHeat = engineHeat;
  // One branch, for speed: the result is negative if either heat is over its limit, or either system is resting.
  const resting = ship.flags & (Flag.weaponsHot | Flag.enginesHot);
  if (((ship.maxWeaponHeat - weaponHeat) | (ship.maxEngineHeat - engineHeat) | -resting) >= 0) return;
  watchWeapons(ship);
  watchEngines(ship);
}

function refuel(ship: Ship): void {
  if (ship.has(Flag.cloaked)) {
    if (ship.fuel < ship.cloakCost) ship.clear(Flag.cloaked);
    else ship.fuel -= ship.cloakCost;
  }
  let gain = 2 * ship.recharge;
  if (ship.has(Flag.orbiting)) gain *= isServed(ship, PlanetFlag.fuel) ? 4 : 1;
  const fuel = min(ship.fuel + gain, ship.maxFuel);
  ship.fuel = fuel;
  if (fuel >= 0) return;
  ship.wantSpeed = 0;
  ship.clear(Flag.cloaked);
}

function repairRateOf(ship: Ship): i32 {
  if (!ship.has(Flag.repairing) || ship.speed !== 0) return ship.repairRate;
  return ship.repairRate * (isServed(ship, PlanetFlag.repair) ? 4 : 2);
}

function repairShield(ship: Ship): void {
  const gathered: u32 = ship.subShield + 2 * inline.always(repairRateOf(ship));
  const points: i32 = gathered / THOUSAND;
  const shield = ship.shield + points;
  ship.subShield = shield > ship.maxShield ? 0 : gathered - points * THOUSAND;
  ship.shield = min(shield, ship.maxShield);
}

function repairHull(ship: Ship): void {
  if (ship.damage === 0) return;
  const gathered = ship.subDamage + repairRateOf(ship);
  const damage = ship.damage - gathered / THOUSAND;
  ship.subDamage = damage < 0 ? 0 : gathered % THOUSAND;
  ship.damage = max(damage, 0);
}

export function runSystems(ship: Ship): void {
  ship.age++;
  if (ship.has(Flag.shields)) ship.fuel -= traitsOf(ship.kind).shieldCost;
  if (ship.has(Flag.beamOn)) workBeam(ship);
  cool(ship);
  refuel(ship);
  if (ship.shield < ship.maxShield) repairShield(ship);
  if (!ship.has(Flag.shields)) repairHull(ship);
}

/** Worked out only when asked for, since nothing but the dashboard and self-destruction depends on it. */
export function alertOf(ship: Ship): Alert {
  let closest = YELLOW_ALERT_RANGE;
  for (let slots = world.inUse; slots; slots &= slots - 1) {
    const other = firstOf(slots);
    if (!other.isAlive || !other.isEnemyOf(ship.team, ship.hostile)) continue;
    closest = min(closest, ship.distanceTo(other.x, other.y));
  }
  if (closest < RED_ALERT_RANGE) return Alert.red;
  return closest < YELLOW_ALERT_RANGE ? Alert.yellow : Alert.green;
}
