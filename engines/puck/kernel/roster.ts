// Slots: who may take one, and what happens on entering and on leaving.
import { ANNOUNCER, Call, Cause, Flag, NOBODY, PUCK, Refusal, ShipClass, SKATER_SLOTS, Status, Team } from '../codes';
import { CENTRE, GALAXY } from '../rink';
import { isClass, loadStats, showAs } from './classes';
import { CARDS_BYTES, clearRow, SHIPS_BYTES } from './columns';
import { forgetMailAndVotes } from './mailbox';
import { homeOf } from './planets';
import { keepTruce, SCATTER, scattered } from './play';
import { release } from './projectiles';
import { Ship } from './ship';
import { cardAt, draw, membersOf, planetAt, report, setMembers, setStatus, shipAt, squadOf, world } from './world';

const PLANETS_TO_START_AT: i32 = 10;

/** A fresh ship, at rest. Quirk: `subDir` and `lastShotAge` carry over from the slot's previous ship. */
export function commission(ship: Ship, kind: i32): void {
  loadStats(ship, kind);
  showAs(ship, kind);
  setStatus(ship, Status.alive);
  ship.flags = Flag.shields;
  ship.hostile = i32(ship.team !== Team.independent);
  ship.hasPlasma = i32(ship.isStarbase);
  ship.fillUp();
  ship.face(0);
  ship.stop();
  ship.subSpeed = ship.damage = ship.subShield = ship.subDamage = 0;
  ship.engineHeat = ship.weaponHeat = ship.engineRest = ship.weaponRest = 0;
  ship.cloakPhase = ship.age = ship.kills = 0;
  ship.cause = Cause.none;
  ship.killer = NOBODY;
}

export function occupy(slot: i32, team: i32): Ship {
  const ship = shipAt(slot);
  setMembers(ship.team, membersOf(ship.team) & ~(1 << slot));
  setMembers(team, membersOf(team) | (1 << slot));
  ship.team = team;
  setStatus(ship, Status.waiting);
  world.inUse |= 1 << slot;
  if (team === Team.independent) world.robots |= 1 << slot;
  return ship;
}

/** Takes away the skater's part in its team's play, and whatever it has fired. */
function dropFromSquad(ship: Ship): void {
  const squad = squadOf(ship.team);
  if (squad.holder === ship.slot) squad.holder = NOBODY;
  if (squad.previousHolder === ship.slot) squad.previousHolder = NOBODY;
  if (squad.goalie === ship.slot) squad.goalie = NOBODY;
  forgetMailAndVotes(ship.slot);
  while (ship.tubes) release(ship, ctz(ship.tubes));
}

export function vacate(slot: i32): void {
  const ship = shipAt(slot);
  dropFromSquad(ship);
  setMembers(ship.team, membersOf(ship.team) & ~(1 << slot));
  setStatus(ship, Status.free);
  clearRow(ship, SHIPS_BYTES);
  clearRow(cardAt(slot), CARDS_BYTES);
  ship.slot = slot;
  world.inUse &= ~(1 << slot);
  world.robots &= ~(1 << slot);
  world.phasing &= ~(1 << slot);
  world.cloaking &= ~(1 << slot);
  world.tasked &= ~(1 << slot);
}

function refuse(slot: i32, why: Refusal): bool {
  report(Call.refused, slot, why);
  return false;
}

function mayFly(slot: i32, kind: i32): bool {
  if (kind === ShipClass.sb && !world.allowsStarbases) return refuse(slot, Refusal.starbase);
  return isClass(kind);
}

export function enter(ship: Ship, kind: i32): void {
  if (ship.status !== Status.waiting || !mayFly(ship.slot, kind)) return;
  commission(ship, kind);
  // Quirk: it draws among a team's ten planets until it hits the only one that ships may start at.
  while (draw(PLANETS_TO_START_AT) !== 0);
  const home = planetAt(homeOf(ship.team));
  ship.x = max(0, min(scattered(home.x, SCATTER), GALAXY));
  ship.y = max(0, min(scattered(home.y, SCATTER), GALAXY));
  keepTruce(ship);
}

function isPucksOwn(slot: i32): bool {
  return world.isHockey !== 0 && (slot === PUCK || slot === ANNOUNCER);
}

export function leave(slot: i32): void {
  if (shipAt(slot).status === Status.free || isPucksOwn(slot)) return;
  report(Call.leave, slot, shipAt(slot).team);
  vacate(slot);
}

/** Whoever had the slot loses it, unless this is the same player coming back from the entry window. */
export function join(slot: i32, team: i32, kind: i32, isSamePlayer: bool): bool {
  if (world.isHockey && team !== Team.klingon && team !== Team.orion) return refuse(slot, Refusal.team);
  if (world.isHockey && slot >= SKATER_SLOTS) return refuse(slot, Refusal.slot);
  if (!mayFly(slot, kind)) return false;
  const ship = shipAt(slot);
  const isReturning = isSamePlayer && ship.status === Status.waiting;
  if (!isReturning) leave(slot);
  else if (ship.team !== team) dropFromSquad(ship);
  if (ship.team !== team) report(Call.join, slot, team);
  enter(occupy(slot, team), kind);
  return true;
}

/** A robot that is not Puck's: an idle, independent cruiser at the centre of the galaxy. */
export function admitRobot(slot: i32): bool {
  if (shipAt(slot).status !== Status.free) return refuse(slot, Refusal.slot);
  const ship = occupy(slot, Team.independent);
  commission(ship, ShipClass.ca);
  ship.moveTo(CENTRE, CENTRE);
  report(Call.join, slot, Team.independent);
  return true;
}
