// Firing: torpedoes, plasma, phasers and detonation.
import { Cause, Flag, Flight, NOBODY, PHASER_RANGE_A_POINT, PhaserResult } from '../codes';
import { hurt } from './damage';
import { isWithin, squared, unitX, unitY } from './directions';
import { launch, PLASMA_TUBE, projectileOf, TORPEDO_TUBES } from './projectiles';
import { Ship } from './ship';
import { draw, firstOf, rivalsOf, shipAt, world } from './world';

const FUSE_SPREAD: i32 = 20;
const PLASMA_SPEED: i32 = 15;
const DETONATION_COST: i32 = 100;
const DETONATION_HEAT: i32 = 20;
const DETONATION_RANGE: i32 = 1700;
const SHIP_WIDTH: i32 = 390;
const PLASMA_WIDTH: i32 = 270;
/** A phaser is aimed along a line ten times as long as the standard range. */
const STANDARD_RANGE: f64 = 6000;
const AIM_SQUARED: f64 = 3.6e9;

/** Pays for a shot, if the ship can fire. Its heat is a tenth of its cost, less a rebate. */
function charge(ship: Ship, cost: i32, rebate: i32): bool {
  if (ship.has(Flag.weaponsHot | Flag.repairing) || ship.cloakPhase > 0 || ship.fuel < cost) return false;
  ship.fuel -= cost;
  ship.weaponHeat += cost / 10 - rebate;
  return true;
}

export function fireTorpedo(ship: Ship, dir: i32): void {
  const empty = ~ship.tubes & TORPEDO_TUBES;
  if (ship.age === ship.lastShotAge || empty === 0 || !charge(ship, ship.torpedoCost, 10)) return;
  ship.lastShotAge = ship.age;
  launch(ship, ctz(empty), dir, ship.torpedoSpeed, ship.torpedoFuse + draw(FUSE_SPREAD), ship.torpedoDamage);
}

/** Only a starbase can aim its plasma. */
export function firePlasma(ship: Ship, dir: i32): void {
  if (!ship.hasPlasma || ship.tubes >> PLASMA_TUBE || !charge(ship, ship.plasmaCost, 8)) return;
  launch(ship, PLASMA_TUBE, ship.isStarbase ? dir : ship.dir, PLASMA_SPEED, ship.plasmaFuse, ship.plasmaDamage);
}

export function detonateNearby(ship: Ship): void {
  if (ship.fuel < DETONATION_COST || ship.has(Flag.weaponsHot)) return;
  ship.fuel -= DETONATION_COST;
  ship.weaponHeat += DETONATION_HEAT;
  for (let slots = rivalsOf(ship.team); slots; slots &= slots - 1) {
    const owner = firstOf(slots);
    for (let tubes = owner.tubes & TORPEDO_TUBES; tubes; tubes &= tubes - 1) {
      const torpedo = projectileOf(owner, ctz(tubes));
      if (torpedo.status !== Flight.moving || !ship.isEnemyOf(torpedo.team, torpedo.hostile)) continue;
      if (!isWithin(torpedo.x - ship.x, torpedo.y - ship.y, DETONATION_RANGE)) continue;
      torpedo.status = Flight.detonated;
      torpedo.detonator = ship.slot;
    }
  }
}

export function cancelTorpedo(ship: Ship, tube: i32): void {
  if (<u32>tube >= <u32>PLASMA_TUBE) return;
  const torpedo = projectileOf(ship, tube);
  if (torpedo.status === Flight.moving) torpedo.status = Flight.cancelled;
}

/** Quirk: a ship just behind the phaser is struck too, but a plasma there is not. */
function isInLine(dx: i32, dy: i32, dir: i32, isPlasma: bool): bool {
  const aimX = unitX(dir) * 10 * STANDARD_RANGE;
  const aimY = unitY(dir) * 10 * STANDARD_RANGE;
  const along = (<f64>dx * aimX + <f64>dy * aimY) / AIM_SQUARED;
  if (along < 0 && isPlasma) return false;
  const reach = max<f64>(along, 0);
  return isWithin(<i32>(aimX * reach) - dx, <i32>(aimY * reach) - dy, isPlasma ? PLASMA_WIDTH : SHIP_WIDTH);
}

/** The nearest thing that a phaser has struck so far: its squared distance, and the box that anything nearer is in. */
@unmanaged
class Strike {
  square: f64 = 0;
  box: i32 = 0;
}

const strike: Strike = changetype<Strike>(memory.data(offsetof<Strike>()));

function tryStrike(ship: Ship, x: i32, y: i32, result: PhaserResult, slot: i32): void {
  const dx = x - ship.x;
  const dy = y - ship.y;
  if (abs(dx) >= strike.box || abs(dy) >= strike.box || squared(dx, dy) >= strike.square) return;
  if (!isInLine(dx, dy, ship.phaserDir, result === PhaserResult.plasma)) return;
  strike.square = squared(dx, dy);
  strike.box = <i32>nearest(sqrt(strike.square));
  ship.phaserResult = result;
  ship.phaserTarget = slot;
}

function aimPhaser(ship: Ship, range: i32): void {
  strike.square = squared(range, 1);
  strike.box = range + 1;
  for (let slots = rivalsOf(ship.team); slots; slots &= slots - 1) {
    const other = firstOf(slots);
    if (!other.isAlive || !other.isEnemyOf(ship.team, ship.hostile)) continue;
    tryStrike(ship, other.x, other.y, PhaserResult.ship, other.slot);
  }
  for (let slots = rivalsOf(ship.team); slots; slots &= slots - 1) {
    const plasma = projectileOf(firstOf(slots), PLASMA_TUBE);
    if (plasma.status !== Flight.moving || !ship.isEnemyOf(plasma.team, plasma.hostile)) continue;
    tryStrike(ship, plasma.x, plasma.y, PhaserResult.plasma, firstOf(slots).slot);
  }
}

export function firePhaser(ship: Ship, dir: i32): void {
  if (ship.phaserBusy > 0 || !charge(ship, ship.phaserCost, 0)) return;
  const range = PHASER_RANGE_A_POINT * ship.phaserDamage;
  ship.phaserBusy = ship.phaserTicks;
  world.phasing |= ship.bit;
  ship.phaserDir = dir;
  ship.phaserResult = PhaserResult.miss;
  ship.phaserTarget = NOBODY;
  aimPhaser(ship, range);
  if (ship.phaserResult === PhaserResult.plasma) {
    projectileOf(shipAt(ship.phaserTarget), PLASMA_TUBE).status = Flight.detonated;
  } else if (ship.phaserResult === PhaserResult.ship) {
    ship.phaserDue = <i32>(<f64>ship.phaserDamage * (1.0 - <f64>strike.box / <f64>range));
  }
}

export function stepPhaser(ship: Ship): void {
  if (ship.phaserDue > 0 && shipAt(ship.phaserTarget).isAlive) {
    hurt(shipAt(ship.phaserTarget), ship.phaserDue, Cause.phaser, ship.slot);
  }
  ship.phaserDue = 0;
  if (--ship.phaserBusy > 0) return;
  ship.phaserResult = PhaserResult.off;
  world.phasing &= ~ship.bit;
}
