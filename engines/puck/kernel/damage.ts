// Damage, explosions and death.
import { Call, Cause, Flag, NOBODY, PUCK, ShipClass, Status } from '../codes';
import { showAs, traitsOf } from './classes';
import { isWithin } from './directions';
import { Ship } from './ship';
import { firstOf, membersOf, report, setStatus, shipAt, world } from './world';

/** An explosion this near does its full damage. */
export const DIRECT_HIT: i32 = 350;
const BLAST_RADIUS: i32 = 3000;
const EXPLOSION_TICKS: i32 = 10;
const STARBASE_EXPLOSION_TICKS: i32 = 14;
const BLAST_AT: i32 = 7;
const STARBASE_BLAST_AT: i32 = 11;
const DEAD_TICKS: i32 = 600;
export const ONE_KILL: i32 = 100;

function ignite(ship: Ship, ticks: i32, cause: i32, killer: i32): void {
  setStatus(ship, Status.exploding);
  ship.timer = ticks;
  ship.cause = cause;
  ship.killer = killer;
  ship.quitTimer = ship.refitTimer = 0;
}

/** After a goal or a period: a starbase's explosion, which lasts only as long as an ordinary ship's. */
export function blowUp(ship: Ship): void {
  showAs(ship, ShipClass.sb);
  ignite(ship, EXPLOSION_TICKS, Cause.plasma, PUCK);
}

export function destroy(ship: Ship, cause: i32, killer: i32 = NOBODY): void {
  ignite(ship, ship.isStarbase ? STARBASE_EXPLOSION_TICKS : EXPLOSION_TICKS, cause, killer);
  report(Call.death, ship.slot, cause, killer);
  if (cause === Cause.planet || killer === NOBODY) return;
  const victor = shipAt(killer);
  if (victor.isEnemyOf(ship.team, 1)) victor.kills += ONE_KILL + ship.kills / 10;
}

export function hurt(ship: Ship, points: i32, cause: i32, killer: i32): void {
  const absorbed = ship.has(Flag.shields) ? min(points, ship.shield) : 0;
  ship.shield -= absorbed;
  ship.damage += points - absorbed;
  if (ship.damage < ship.maxDamage) return;
  if (ship.slot === PUCK && world.followsManual) ship.damage = ship.maxDamage - 1;
  else destroy(ship, cause, killer);
}

/** Hurts the living ships of a set, less with distance. */
export function splash(slots: u32, x: i32, y: i32, power: i32, radius: i32, cause: i32, killer: i32): void {
  for (; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (!isWithin(ship.x - x, ship.y - y, radius) || !ship.isAlive) continue;
    const distance = ship.distanceTo(x, y);
    const faded = (<f64>power * (<f64>radius - distance)) / <f64>(radius - DIRECT_HIT);
    const points = distance <= <f64>DIRECT_HIT ? power : <i32>faded;
    if (points > 0) hurt(ship, points, cause, killer);
  }
}

/** Quirk: a starbase's timer passes both blast times, so it blasts twice. */
export function isAboutToBlast(ship: Ship): bool {
  return ship.timer === BLAST_AT || (ship.timer === STARBASE_BLAST_AT && ship.isStarbase);
}

/** One tick of an explosion. */
export function burn(ship: Ship): void {
  ship.clear(Flag.cloaked | Flag.orbiting);
  if (isAboutToBlast(ship)) {
    const spared = ship.cause === Cause.quit ? membersOf(ship.team) : 0;
    splash(world.inUse & ~spared, ship.x, ship.y, traitsOf(ship.kind).blast, BLAST_RADIUS, Cause.blast, ship.slot);
  }
  if (--ship.timer > 0) return;
  setStatus(ship, Status.dead);
  ship.timer = DEAD_TICKS;
}
