// A Netrek server with Puck in it. The host sets it up, gives orders and calls `tick`, and reads the state in place.

import { ANNOUNCER, Order, PUCK, SLOTS, Status, TICKS_A_SECOND } from '../codes';
import { alertOf } from './alert';
import { chasePuck, runAutopilot } from './autopilot';
import { stepShips } from './fleet';
import { obey } from './orders';
import { firePlanets } from './planets';
import { stepProjectiles } from './projectiles';
import { makeCall } from './referee';
import { commission, enter, leave, occupy } from './roster';
import { CardRow, ShipRow } from './rows';
import { fadeCloak } from './systems';
import { stepPhaser } from './weapons';
import { cardAt, firstOf, LOG, STATE, STATE_BYTES, setStatus, shipAt, World, world } from './world';

export { bearing } from './bearings';
export { unitX, unitY } from './directions';
export { post } from './mailbox';
export { shutDown, startHockey } from './referee';
export { admitRobot, join, leave } from './roster';
export { ballotAt, LOG, letterAt, planetAt, projectileAt, STATE, STATE_BYTES, squadOf } from './world';

const TICKS_BETWEEN_PLANET_FIRE: i32 = 5;

export function worldAt(): World {
  return world;
}

/** The address of a slot's word in the first column. The type only names the columns for the host. */
export function shipRowAt(slot: i32): ShipRow {
  return changetype<ShipRow>(shipAt(slot));
}

export function cardRowAt(slot: i32): CardRow {
  return changetype<CardRow>(cardAt(slot));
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

/** A dead skater may enter again once its last projectile is gone. A dead robot that is not Puck's just leaves. */
function attendToPlayers(): void {
  // `chasePuck` does all that most skaters need.
  const unattended = chasePuck() | world.tasked | ~world.living;
  for (let slots = world.skaters & unattended; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (ship.isAlive) runAutopilot(ship);
    else if (ship.status === Status.dead && ship.tubes === 0) setStatus(ship, Status.waiting);
  }
  const visitors = world.isHockey ? world.robots & ~((1 << PUCK) | (1 << ANNOUNCER)) : world.robots;
  for (let slots = visitors; slots; slots &= slots - 1) {
    if (firstOf(slots).status === Status.dead) leave(firstOf(slots).slot);
  }
}

export function tick(): void {
  const now = ++world.tick;
  stepShips();
  if (world.launching) stepProjectiles();
  for (let slots = world.phasing; slots; slots &= slots - 1) stepPhaser(firstOf(slots));
  if (world.cloaking && now % 2 === 0) {
    for (let slots = world.cloaking & world.living; slots; slots &= slots - 1) fadeCloak(firstOf(slots));
  }
  if (now % TICKS_BETWEEN_PLANET_FIRE === 0) firePlanets();
  if (world.isHockey && (now * world.persec) % TICKS_A_SECOND === 0) makeCall();
  attendToPlayers();
}
