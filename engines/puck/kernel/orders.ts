// What a living ship does with its player's orders. One that is refused changes nothing.
import { Call, Flag, Order, Refusal, ShipClass, SLOTS } from '../codes';
import { isClass, loadStats, showAs } from './classes';
import { ONE_KILL } from './damage';
import { wrapped } from './directions';
import { enterOrbit, homeOf } from './planets';
import { keepTruce } from './play';
import { BEAM, LOCKS, Ship } from './ship';
import { cancelTorpedo, detonateNearby, firePhaser, firePlasma, fireTorpedo } from './weapons';
import { report, shipAt, world } from './world';

const QUIT_TICKS: i32 = 100;
const STARBASE_QUIT_TICKS: i32 = 600;
const REFIT_TICKS: i32 = 50;
const KILLS_FOR_PLASMA: i32 = 2 * ONE_KILL;

export function setSpeed(ship: Ship, speed: i32): void {
  ship.wantSpeed = max(speed, 0);
  ship.clear(Flag.repairing | Flag.orbiting);
}

export function steer(ship: Ship, dir: i32): void {
  ship.wantDir = dir;
  ship.clear(Flag.orbiting);
}

/** Raises a flag and clears those that cannot go with it, or else just clears the flag. */
function setFlag(ship: Ship, flag: Flag, isOn: bool, rivals: i32): void {
  ship.flags = isOn ? (ship.flags & ~rivals) | flag : ship.flags & ~flag;
}

function setRepair(ship: Ship, isOn: bool): void {
  if (isOn && ship.has(Flag.enginesHot) && ship.speed !== 0) return;
  if (isOn) ship.wantSpeed = 0;
  setFlag(ship, Flag.repairing, isOn, Flag.shields | LOCKS);
  world.tasked |= ship.bit;
}

/** Quirk: a tractor does not undo a pressor. The beam must be dropped in between. */
function startBeam(ship: Ship, slot: i32, flags: i32): void {
  if (<u32>slot >= <u32>SLOTS || slot === ship.slot) return;
  const target = shipAt(slot);
  if (ship.has(Flag.cloaked) || target.has(Flag.cloaked)) return;
  if (ship.distanceTo(target.x, target.y) >= ship.beamRange) return;
  target.clear(Flag.orbiting);
  ship.clear(Flag.orbiting);
  ship.beamTarget = slot;
  ship.raise(flags);
}

function lockOnShip(ship: Ship, slot: i32): void {
  if (<u32>slot >= <u32>SLOTS || !shipAt(slot).isAlive || shipAt(slot).has(Flag.cloaked)) return;
  ship.lockTarget = slot;
  setFlag(ship, Flag.shipLock, true, Flag.planetLock | Flag.orbiting);
}

function lockOnPlanet(ship: Ship, planet: i32): void {
  if (<u32>planet >= <u32>world.planets) return;
  ship.planet = planet;
  setFlag(ship, Flag.planetLock, true, Flag.shipLock | Flag.orbiting);
  world.tasked |= ship.bit;
}

function canRefit(ship: Ship): bool {
  if (!ship.has(Flag.orbiting) || ship.planet !== homeOf(ship.team)) return false;
  return (
    4 * ship.damage <= 3 * ship.maxDamage && 4 * ship.shield >= 3 * ship.maxShield && 4 * ship.fuel >= 3 * ship.maxFuel
  );
}

function refit(ship: Ship, kind: i32): void {
  if (!isClass(kind) || kind === ShipClass.sb || !canRefit(ship)) {
    report(Call.refused, ship.slot, Refusal.refit);
    return;
  }
  loadStats(ship, kind);
  showAs(ship, kind);
  ship.fillUp();
  ship.damage = ship.engineHeat = ship.weaponHeat = 0;
  ship.hasPlasma = i32(ship.kills >= KILLS_FOR_PLASMA && ship.plasmaDamage > 0);
  ship.refitTimer = REFIT_TICKS;
  world.tasked |= ship.bit;
  keepTruce(ship);
}

export function obey(ship: Ship, order: Order, value: i32): void {
  if (!ship.isAlive || ship.refitTimer > 0) return;
  if (order !== Order.quit) ship.quitTimer = 0;
  switch (order) {
    case Order.speed:
      setSpeed(ship, value);
      break;
    case Order.course:
      ship.clear(LOCKS);
      steer(ship, wrapped(value));
      break;
    case Order.shields:
      setFlag(ship, Flag.shields, value !== 0, Flag.repairing);
      break;
    case Order.repair:
      setRepair(ship, value !== 0);
      break;
    case Order.cloak:
      setFlag(ship, Flag.cloaked, value !== 0, BEAM);
      world.cloaking |= ship.bit;
      break;
    case Order.tractor:
      startBeam(ship, value, Flag.beamOn);
      break;
    case Order.pressor:
      startBeam(ship, value, BEAM);
      break;
    case Order.beamoff:
      ship.clear(BEAM);
      break;
    case Order.orbit:
      if (value) enterOrbit(ship);
      else ship.clear(Flag.orbiting);
      break;
    case Order.lockship:
      lockOnShip(ship, value);
      break;
    case Order.lockplanet:
      lockOnPlanet(ship, value);
      break;
    case Order.torp:
      fireTorpedo(ship, wrapped(value));
      break;
    case Order.plasma:
      firePlasma(ship, wrapped(value));
      break;
    case Order.phaser:
      firePhaser(ship, wrapped(value));
      break;
    case Order.det:
      detonateNearby(ship);
      break;
    case Order.detown:
      cancelTorpedo(ship, value);
      break;
    case Order.refit:
      refit(ship, value);
      break;
    case Order.quit:
      if (ship.quitTimer === 0) ship.quitTimer = ship.isStarbase ? STARBASE_QUIT_TICKS : QUIT_TICKS;
      world.tasked |= ship.bit;
      break;
  }
}
