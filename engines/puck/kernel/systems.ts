// A living ship's systems in one tick: heat, cloak, fuel and repair. What few ships need is done for one at a time.
import { Flag, PlanetFlag } from '../codes';
import { isAny, isZero, lessThousands, maskOf, slotsOf, thousandsIn, vectorOf, ZERO } from './lanes';
import { isServed } from './planets';
import { Quad, Ship } from './ship';
import { draw, firstOf, world } from './world';

const OVERHEAT_ODDS: i32 = 40;
const SHORTEST_REST: i32 = 100;
const REST_SPREAD: i32 = 150;
const FULLY_CLOAKED: i32 = 6;
const OVERHEATED: v128 = vectorOf(Flag.weaponsHot | Flag.enginesHot);

export function powerShields(quad: Quad, mask: v128): void {
  quad.fuel = i32x4.sub(quad.fuel, v128.and(quad.shieldCost, v128.and(mask, quad.has(Flag.shields))));
}

export function powerCloak(ship: Ship): void {
  if (ship.fuel < ship.cloakCost) ship.clear(Flag.cloaked);
  else ship.fuel -= ship.cloakCost;
}

export function fadeCloak(ship: Ship): void {
  if (ship.has(Flag.cloaked)) ship.cloakPhase = min(ship.cloakPhase + 1, FULLY_CLOAKED);
  else if (ship.cloakPhase > 0) ship.cloakPhase--;
  else world.cloaking &= ~ship.bit;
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

export function watchHeat(ship: Ship): void {
  watchWeapons(ship);
  watchEngines(ship);
}

function cooled(heat: v128, cooling: v128, mask: v128): v128 {
  return i32x4.sub(heat, v128.and(i32x4.min_s(heat, cooling), mask));
}

/** The result is negative for the ships that need `watchHeat`: those over a limit, or with a system resting. */
export function cool(quad: Quad, mask: v128): v128 {
  const weaponHeat = cooled(quad.weaponHeat, quad.weaponCooling, mask);
  const engineHeat = cooled(quad.engineHeat, quad.engineCooling, mask);
  quad.weaponHeat = weaponHeat;
  quad.engineHeat = engineHeat;
  const room = v128.or(i32x4.sub(quad.maxWeaponHeat, weaponHeat), i32x4.sub(quad.maxEngineHeat, engineHeat));
  return v128.and(mask, v128.or(room, i32x4.neg(v128.and(quad.flags, OVERHEATED))));
}

/** A planet gives three times what the ship makes itself. `refuel` comes after, and spills any excess. */
export function takeOnFuel(ship: Ship): void {
  if (isServed(ship, PlanetFlag.fuel)) ship.fuel += 3 * 2 * ship.recharge;
}

/** Only shields can overdraw a tank, and by less than this puts back, so no ship ends a tick in debt. */
export function refuel(quad: Quad, mask: v128): void {
  const fuel = quad.fuel;
  quad.fuel = v128.bitselect(i32x4.min_s(i32x4.add(fuel, i32x4.shl(quad.recharge, 1)), quad.maxFuel), fuel, mask);
}

function doubledWhere(values: v128, mask: v128): v128 {
  return i32x4.add(values, v128.and(values, mask));
}

function repairShields(quad: Quad, rate: v128, mask: v128): void {
  const gathered = i32x4.add(quad.subShield, v128.and(i32x4.shl(rate, 1), mask));
  const points = thousandsIn(gathered);
  const shield = i32x4.add(quad.shield, points);
  const isOver = v128.and(mask, i32x4.gt_s(shield, quad.maxShield));
  quad.subShield = v128.andnot(lessThousands(gathered, points), isOver);
  quad.shield = v128.bitselect(quad.maxShield, shield, isOver);
}

function repairHulls(quad: Quad, rate: v128, mask: v128): void {
  const gathered = i32x4.add(quad.subDamage, v128.and(rate, mask));
  const points = thousandsIn(gathered);
  const damage = i32x4.sub(quad.damage, points);
  const isOver = i32x4.lt_s(damage, ZERO);
  quad.subDamage = v128.andnot(lessThousands(gathered, points), isOver);
  quad.damage = v128.andnot(damage, isOver);
}

/** A ship that has stopped for repairs mends twice as fast, and twice as fast again at a planet that helps. */
function repairRates(quad: Quad): v128 {
  const hasStopped = v128.and(quad.has(Flag.repairing), isZero(quad.speed));
  let helped: u32 = 0;
  for (let slots = slotsOf(hasStopped, quad.first); slots; slots &= slots - 1) {
    if (inline.always(isServed(firstOf(slots), PlanetFlag.repair))) helped |= slots & -slots;
  }
  return doubledWhere(doubledWhere(quad.repairRate, hasStopped), maskOf(helped, quad.first));
}

export function repair(quad: Quad, mask: v128): void {
  const needsShield = v128.and(mask, i32x4.lt_s(quad.shield, quad.maxShield));
  const needsHull = v128.andnot(mask, v128.or(quad.has(Flag.shields), isZero(quad.damage)));
  if (!isAny(v128.or(needsShield, needsHull))) return;
  const rate = isAny(quad.has(Flag.repairing)) ? inline.always(repairRates(quad)) : quad.repairRate;
  inline.always(repairShields(quad, rate, needsShield));
  if (isAny(needsHull)) inline.always(repairHulls(quad, rate, needsHull));
}
