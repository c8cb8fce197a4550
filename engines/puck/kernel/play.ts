// Puck's routines for stopping and starting play: war and peace, faceoffs, and moving skaters about.
import { ANNOUNCER, Call, Flag, NOBODY, PUCK, Status, Team } from '../codes';
import { CENTRE, LEFT_BOARDS, RIGHT_BOARDS } from '../rink';
import { traitsOf } from './classes';
import { clearVotes } from './mailbox';
import { homeOf } from './planets';
import { BEAM, LOCKS, Ship } from './ship';
import { cardAt, draw, firstOf, planetAt, report, setStatus, shipAt, squadOf, world } from './world';

/** The value of `world.shooter` from the drop until somebody wins the faceoff. */
export const FRESH_DROP: i32 = -2;
/** The width of the square that ships are strewn over. */
export const SCATTER: i32 = 10000;
export const SECONDS_BETWEEN_HOSTILITIES: i32 = 10;
const FACEOFF_SECONDS: i32 = 35;
const HOCKEY_ENGINE_COOLING: i32 = 12;
const ANNOUNCERS_BOOTH: i32 = 4166;
const KLINGON_BENCH: i32 = 1000;
const ORION_BENCH: i32 = 99000;

export function scattered(centre: i32, width: i32): i32 {
  return centre - width / 2 + draw(width);
}

function nearBlueLine(ship: Ship): i32 {
  return scattered(planetAt(homeOf(ship.team)).y, SCATTER);
}

export function isOnTheIce(ship: Ship): bool {
  return ship.x >= LEFT_BOARDS && ship.x <= RIGHT_BOARDS;
}

export function mark(ship: Ship): void {
  cardAt(ship.slot).markX = ship.x;
  cardAt(ship.slot).markY = ship.y;
}

export function bench(ship: Ship): void {
  ship.moveTo(ship.team === Team.klingon ? KLINGON_BENCH : ORION_BENCH, nearBlueLine(ship));
  mark(ship);
}

function pacify(ship: Ship): void {
  ship.hostile = 0;
  ship.beamStrength = 1;
}

export function makePeace(): void {
  for (let slots = world.inUse; slots; slots &= slots - 1) pacify(firstOf(slots));
}

/** By the manual, peace lasts for the whole countdown, so it also applies to a ship that enters or refits during it. */
export function keepTruce(ship: Ship): void {
  if (world.followsManual && world.faceoff > 0) pacify(ship);
}

/** Quirk: this is also what counts time on the ice, and a new ship keeps its full beam until it next runs. */
export function renewHostilities(): void {
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (!ship.isAlive) continue;
    cardAt(ship.slot).seconds += SECONDS_BETWEEN_HOSTILITIES;
    ship.hostile = 1;
    ship.engineCooling = HOCKEY_ENGINE_COOLING;
    ship.beamStrength = traitsOf(ship.kind).hockeyStrength;
    ship.beamReach = traitsOf(ship.kind).hockeyReach;
  }
}

export function sendHome(): void {
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    cardAt(ship.slot).markX = 0;
    if (!ship.isAlive) continue;
    ship.y = nearBlueLine(ship);
    if (isOnTheIce(ship)) ship.x = scattered(CENTRE, SCATTER);
    ship.stop();
    ship.subSpeed = ship.damage = 0;
    ship.flags = Flag.shields;
    ship.fillUp();
    mark(ship);
  }
}

export function parkAnnouncer(): void {
  const announcer = shipAt(ANNOUNCER);
  setStatus(announcer, Status.alive);
  announcer.stop();
  announcer.moveTo(ANNOUNCERS_BOOTH, CENTRE);
}

export function beginFaceoff(): void {
  clearVotes();
  shipAt(PUCK).stop();
  shipAt(PUCK).moveTo(LEFT_BOARDS, CENTRE);
  parkAnnouncer();
  world.faceoff = world.calls(FACEOFF_SECONDS);
  if (world.followsManual) makePeace();
}

export function clearHolders(): void {
  squadOf(Team.klingon).holder = squadOf(Team.klingon).previousHolder = NOBODY;
  squadOf(Team.orion).holder = squadOf(Team.orion).previousHolder = NOBODY;
}

export function placePuck(x: i32, y: i32): void {
  shipAt(PUCK).moveTo(x, y);
  world.lastX = x;
  world.lastY = y;
}

export function drop(): void {
  renewHostilities();
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (!ship.isAlive || !(ship.team === Team.klingon ? ship.y > CENTRE : ship.y < CENTRE)) continue;
    report(Call.offside, ship.slot);
    ship.clear(Flag.orbiting | LOCKS | BEAM);
    ship.y = nearBlueLine(ship);
  }
  clearHolders();
  report(Call.drop);
  placePuck(scattered(CENTRE, SCATTER), CENTRE);
  shipAt(PUCK).stop();
  shipAt(PUCK).subSpeed = 0;
  world.shooter = FRESH_DROP;
}
