// A Netrek server with Puck in it. The host sets it up, gives orders and calls `tick`, and reads the state in place.

import { ANNOUNCER, Flag, Order, PUCK, SLOTS, Status, TICKS_A_SECOND } from '../codes';
import { runAutopilot } from './autopilot';
import { burn } from './damage';
import { buildSlopes } from './directions';
import { fly } from './motion';
import { obey } from './orders';
import { circle, firePlanets } from './planets';
import { stepProjectiles } from './projectiles';
import { makeCall } from './referee';
import { commission, enter, leave, occupy } from './roster';
import { Ship } from './ship';
import { alertOf, runSystems } from './systems';
import { stepPhaser } from './weapons';
import { firstOf, LOG, STATE, STATE_BYTES, shipAt, World, world } from './world';

export { bearing, unitX, unitY } from './directions';
export { post } from './mailbox';
export { shutDown, startHockey } from './referee';
export { admitRobot, join, leave } from './roster';
export { ballotAt, cardAt, LOG, letterAt, planetAt, projectileAt, STATE, STATE_BYTES, shipAt, squadOf } from './world';

const FULLY_CLOAKED: i32 = 6;
const TICKS_BETWEEN_PLANET_FIRE: i32 = 5;

buildSlopes();

export function worldAt(): World {
  return world;
}

export function reset(): void {
  memory.fill(STATE, 0, STATE_BYTES);
  store<i32>(LOG, 0);
  for (let slot = 0; slot < SLOTS; slot++) shipAt(slot).slot = slot;
}

/** Puts a fresh ship in a slot, using no random numbers, for the host to place. */
export function addShip(slot: i32, team: i32, kind: i32): void {
  commission(occupy(slot, team), kind);
}

/** Robots take no orders. */
export function order(slot: i32, what: Order, value: i32): void {
  if (!((world.skaters >> slot) & 1)) return;
  if (what === Order.enter) enter(shipAt(slot), value);
  else obey(shipAt(slot), what, value);
}

export function alertAt(slot: i32): i32 {
  return alertOf(shipAt(slot));
}

function travel(ship: Ship): void {
  if (ship.has(Flag.orbiting)) circle(ship);
  else inline.always(fly(ship));
}

/** What runs for every ship on every tick is inlined by force: a call costs about as much as an idle ship's step. */
function stepShip(ship: Ship): void {
  if (ship.isAlive) {
    inline.always(travel(ship));
    inline.always(runSystems(ship));
  } else if (ship.status === Status.exploding) {
    burn(ship);
    travel(ship);
  } else if (ship.status === Status.dead && --ship.timer <= 0) ship.status = Status.waiting;
}

function fadeCloak(ship: Ship): void {
  ship.cloakPhase = ship.has(Flag.cloaked) ? min(ship.cloakPhase + 1, FULLY_CLOAKED) : max(ship.cloakPhase - 1, 0);
}

/** A dead skater may enter again once its last projectile is gone. A dead robot that is not Puck's just leaves. */
function attendToPlayers(): void {
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (ship.isAlive) inline.always(runAutopilot(ship));
    else if (ship.status === Status.dead && ship.tubes === 0) ship.status = Status.waiting;
  }
  const visitors = world.isHockey ? world.robots & ~((1 << PUCK) | (1 << ANNOUNCER)) : world.robots;
  for (let slots = visitors; slots; slots &= slots - 1) {
    if (firstOf(slots).status === Status.dead) leave(firstOf(slots).slot);
  }
}

export function tick(): void {
  const now = ++world.tick;
  // Noted in passing, so that the later passes visit only the few ships that have something in the air, or a cloak.
  let busy: u32 = 0;
  for (let slots = world.inUse; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    inline.always(stepShip(ship));
    busy |= select(slots & -slots, 0, ship.tubes | ship.phaserBusy | (ship.flags & Flag.cloaked) | ship.cloakPhase);
  }
  stepProjectiles(busy);
  for (let slots = busy; slots; slots &= slots - 1) stepPhaser(firstOf(slots));
  if (now % 2 === 0) {
    for (let slots = busy; slots; slots &= slots - 1) if (firstOf(slots).isAlive) fadeCloak(firstOf(slots));
  }
  if (now % TICKS_BETWEEN_PLANET_FIRE === 0) firePlanets();
  if (world.isHockey && (now * world.persec) % TICKS_A_SECOND === 0) makeCall();
  attendToPlayers();
}
