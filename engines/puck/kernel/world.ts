// The server's memory. All state is in one block of 32-bit words, so that a snapshot is a copy.
import { Call, PLANETS, PROJECTILES, SKATER_SLOTS, Status, Switch, Team } from '../codes';
import { CARDS_BYTES, CardColumns, SHIPS_BYTES } from './columns';
import { Quad, Ship } from './ship';

@unmanaged
export class World {
  tick: i32 = 0;
  random: u32 = 0;
  /** Sets of slots, a bit each. Loops run over these, so that the eighteen or more empty slots cost nothing. */
  inUse: u32 = 0;
  robots: u32 = 0;
  living: u32 = 0;
  /** Those with a projectile in flight, with a phaser that is busy, and with a cloak that may be on or fading. */
  launching: u32 = 0;
  phasing: u32 = 0;
  cloaking: u32 = 0;
  /** Those that may be repairing, making for a planet, refitting or quitting. */
  tasked: u32 = 0;
  planets: i32 = 0;
  /** Whether Puck is running. */
  isHockey: i32 = 0;

  /** The rules: those of the 1993 manual, or else of the 2005 server. */
  followsManual: i32 = 0;
  /** Calls (runs of the referee) a second. The clocks below count calls. */
  persec: i32 = 0;
  switches: i32 = 0;
  allowsStarbases: i32 = 0;
  /** Whether the manual's two known problems are mended. */
  hasFixes: i32 = 0;
  /** Games until shutdown, or 0 for no end. */
  gameLimit: i32 = 0;

  games: i32 = 0;
  period: i32 = 0;
  clock: i32 = 0;
  faceoff: i32 = 0;
  shotClock: i32 = 0;
  shooter: i32 = 0;
  /** Where the puck was at the last call. */
  lastX: i32 = 0;
  lastY: i32 = 0;
  /** The odds against a remark at this call. */
  chatOdds: i32 = 0;
  offsideTeam: i32 = 0;
  letters: i32 = 0;

  @inline get skaters(): u32 {
    return this.inUse & ~this.robots;
  }

  @inline isOn(option: Switch): bool {
    return (this.switches & option) !== 0;
  }

  /** Calls in this many seconds. */
  @inline calls(seconds: i32): i32 {
    return seconds * this.persec;
  }
}

/** What Puck keeps about a team. */
@unmanaged
export class Squad {
  goals: i32 = 0;
  holder: i32 = 0;
  previousHolder: i32 = 0;
  goalie: i32 = 0;
  goaliesKind: i32 = 0;
}

@unmanaged
export class Card extends CardColumns<i32> {}

@unmanaged
export class CardQuad extends CardColumns<v128> {}

@unmanaged
export class Projectile {
  status: i32 = 0;
  x: i32 = 0;
  y: i32 = 0;
  dir: i32 = 0;
  speed: i32 = 0;
  fuse: i32 = 0;
  power: i32 = 0;
  /** Its owner's, at launch. */
  team: i32 = 0;
  hostile: i32 = 0;
  detonator: i32 = 0;
}

@unmanaged
export class Planet {
  x: i32 = 0;
  y: i32 = 0;
  owner: i32 = 0;
  flags: i32 = 0;
  armies: i32 = 0;
}

/** The galaxy is cut into this many rows, and as many columns. */
export const STRIPS: i32 = 64;

/** Sets of planets, a bit each: those that are in range of some part of a row, and of a column. */
@unmanaged
class Strip {
  nearRow: u64 = 0;
  nearColumn: u64 = 0;
}

/** The set of planets that fire. */
@unmanaged
class Guns {
  planets: u64 = 0;
}

/** A message that Puck has yet to read. */
@unmanaged
export class Letter {
  sender: i32 = 0;
  request: i32 = 0;
  target: i32 = 0;
}

export const MOST_LETTERS: i32 = 96;
export const BALLOT_BYTES: usize = 4 * SKATER_SLOTS * SKATER_SLOTS;

// Each region starts where the last one ends. The columns come first, which aligns their vectors.
const SHIPS_AT: usize = 0;
const CARDS_AT: usize = SHIPS_AT + SHIPS_BYTES;
const WORLD_AT: usize = CARDS_AT + CARDS_BYTES;
const MEMBERS_AT: usize = WORLD_AT + offsetof<World>();
const SQUADS_AT: usize = MEMBERS_AT + 4 * (Team.orion + 1);
const PROJECTILES_AT: usize = SQUADS_AT + 2 * offsetof<Squad>();
const PLANETS_AT: usize = PROJECTILES_AT + PROJECTILES * offsetof<Projectile>();
const GUNS_AT: usize = PLANETS_AT + PLANETS * offsetof<Planet>();
const STRIPS_AT: usize = GUNS_AT + offsetof<Guns>();
const LETTERS_AT: usize = STRIPS_AT + STRIPS * offsetof<Strip>();
const BALLOTS_AT: usize = LETTERS_AT + MOST_LETTERS * offsetof<Letter>();
export const STATE_BYTES: usize = BALLOTS_AT + BALLOT_BYTES;
export const STATE: usize = memory.data(<i32>STATE_BYTES, 16);

export const world: World = changetype<World>(STATE + WORLD_AT);
export const guns: Guns = changetype<Guns>(STATE + GUNS_AT);

/** The set of a team's slots. */
export function membersOf(team: i32): u32 {
  return load<u32>(STATE + MEMBERS_AT + 4 * team);
}

export function setMembers(team: i32, slots: u32): void {
  store<u32>(STATE + MEMBERS_AT + 4 * team, slots);
}

/** The skaters of other teams, who are all that a weapon need look at. */
export function rivalsOf(team: i32): u32 {
  return world.skaters & ~membersOf(team);
}

export function squadOf(team: i32): Squad {
  return changetype<Squad>(STATE + SQUADS_AT + (team === Team.orion ? offsetof<Squad>() : 0));
}

export function shipAt(slot: i32): Ship {
  return changetype<Ship>(STATE + SHIPS_AT + 4 * slot);
}

/** `first` is a multiple of four. */
export function quadAt(first: i32): Quad {
  return changetype<Quad>(shipAt(first));
}

/** Every change of status goes through here, to keep `world.living` true. */
export function setStatus(ship: Ship, status: Status): void {
  ship.status = status;
  world.living = status === Status.alive ? world.living | ship.bit : world.living & ~ship.bit;
}

/** The ship in the lowest slot of a set. `slots &= slots - 1` then moves on to the next. */
export function firstOf(slots: u32): Ship {
  return shipAt(<i32>ctz(slots));
}

export function cardAt(slot: i32): Card {
  return changetype<Card>(STATE + CARDS_AT + 4 * slot);
}

export function cardQuadAt(first: i32): CardQuad {
  return changetype<CardQuad>(cardAt(first));
}

export function projectileAt(index: i32): Projectile {
  return changetype<Projectile>(STATE + PROJECTILES_AT + index * offsetof<Projectile>());
}

export function planetAt(index: i32): Planet {
  return changetype<Planet>(STATE + PLANETS_AT + index * offsetof<Planet>());
}

export function stripAt(index: i32): Strip {
  return changetype<Strip>(STATE + STRIPS_AT + index * offsetof<Strip>());
}

export function letterAt(index: i32): Letter {
  return changetype<Letter>(STATE + LETTERS_AT + index * offsetof<Letter>());
}

/** The address of a word: the tick at which one skater voted to eject another, or 0 for no vote. */
export function ballotAt(voter: i32, target: i32): usize {
  return STATE + BALLOTS_AT + 4 * (voter * SKATER_SLOTS + target);
}

/** One xorshift stream serves the whole server, where the original had one for each process. */
export function draw(below: i32): i32 {
  let state = world.random;
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  world.random = state;
  return <i32>((state >>> 1) % <u32>below);
}

const MOST_CALLS: i32 = 1024;
const CALL_BYTES: i32 = 16;
/** A count, then four words a call. The host empties the log after every tick, so it is no part of the state. */
export const LOG: usize = memory.data(4 + MOST_CALLS * CALL_BYTES);

export function report(call: Call, first: i32 = 0, second: i32 = 0, third: i32 = 0): void {
  const count = load<i32>(LOG);
  if (count === MOST_CALLS) return;
  v128.store(LOG + 4 + count * CALL_BYTES, i32x4(call, first, second, third));
  store<i32>(LOG, count + 1);
}
