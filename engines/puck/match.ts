// The typed wrapper of the match kernel: one Netrek server with Puck in it.

import instantiate, { RECORDS } from '#kernels/puck-match';
import {
  type Alert,
  type Call,
  FIRST_PLASMA,
  NOBODY,
  type Order,
  PLANETS,
  PROJECTILES,
  PUCK,
  type ShipClass,
  SKATER_SLOTS,
  SLOTS,
  Status,
  Team,
  TORPEDOES_A_SHIP,
} from './codes';
import type { Place } from './geometry';
import { readLetter } from './mail';
import {
  type Card,
  type Letter,
  type Planet,
  type Projectile,
  picked,
  type Ship,
  type Squad,
  type ViewMaker,
  viewMaker,
  type World,
} from './records';
import type { Cue, Placement, Scene } from './scene';

export interface Rules {
  /** The rules of the 1993 manual, or else those of the 2005 server. */
  readonly followsManual: boolean;
  readonly persec: number;
  readonly switches: number;
  readonly allowsStarbases: boolean;
  /** Whether the manual's two known problems are mended. */
  readonly hasFixes: boolean;
  /** Games until shutdown, or 0 for no end. */
  readonly gameLimit: number;
}

export type Listener = (call: Call, first: number, second: number, third: number) => void;

const VIEWS = {
  world: viewMaker(RECORDS.World),
  ship: viewMaker(RECORDS.ShipRow, SLOTS),
  card: viewMaker(RECORDS.CardRow, SLOTS),
  squad: viewMaker(RECORDS.Squad),
  projectile: viewMaker(RECORDS.Projectile),
  planet: viewMaker(RECORDS.Planet),
  letter: viewMaker(RECORDS.Letter),
};

const WORD_BYTES = 4;
const CALL_WORDS = 4;

/** Orders, joins and letters act at once, so they belong just before a tick. One instance serves match after match. */
export class Match {
  private readonly kernel = instantiate();
  private readonly words = new Int32Array(this.kernel.memory.buffer);
  private readonly log = this.words.subarray(this.kernel.LOG.value / WORD_BYTES);

  /** All of the state, for snapshots. */
  readonly state = new Uint8Array(this.words.buffer, this.kernel.STATE.value, this.kernel.STATE_BYTES.value);
  readonly world: World = VIEWS.world(this.words, this.kernel.worldAt());
  readonly ships: readonly Ship[] = this.viewAll(SLOTS, VIEWS.ship, this.kernel.shipRowAt);
  readonly puck: Ship = this.ships[PUCK];
  readonly cards: readonly Card[] = this.viewAll(SLOTS, VIEWS.card, this.kernel.cardRowAt);
  readonly projectiles: readonly Projectile[] = this.viewAll(PROJECTILES, VIEWS.projectile, this.kernel.projectileAt);
  readonly planets: readonly Planet[] = this.viewAll(PLANETS, VIEWS.planet, this.kernel.planetAt);
  readonly klingons: Squad = VIEWS.squad(this.words, this.kernel.squadOf(Team.klingon));
  readonly orions: Squad = VIEWS.squad(this.words, this.kernel.squadOf(Team.orion));

  private viewAll<T>(count: number, view: ViewMaker<T>, at: (index: number) => number): T[] {
    return Array.from({ length: count }, (_, index) => view(this.words, at(index)));
  }

  start(rules: Rules, seed: number, { ships, hockey }: Pick<Scene, 'ships' | 'hockey'>): void {
    this.kernel.reset();
    const world: Record<keyof World, number> = this.world;
    world.followsManual = Number(rules.followsManual);
    world.persec = rules.persec;
    world.switches = rules.switches;
    world.allowsStarbases = Number(rules.allowsStarbases);
    world.hasFixes = Number(rules.hasFixes);
    world.gameLimit = rules.gameLimit;
    world.random = seed;
    for (const placement of ships) this.place(placement);
    if (!hockey) return;
    const [x, y] = hockey.puck ?? [NOBODY, NOBODY];
    this.kernel.startHockey(hockey.period, hockey.clock, x, y);
  }

  private place({ slot, team, class: kind, x, y, dir, speed, ...given }: Placement): void {
    this.kernel.addShip(slot, team, kind);
    const ship: Record<keyof Ship, number> = this.ships[slot];
    const { fuel = ship.fuel, shield = ship.shield, damage = 0, etemp = 0, wtemp = 0, plasma } = given;
    ship.x = x;
    ship.y = y;
    ship.dir = dir;
    ship.speed = speed;
    ship.wantDir = dir;
    ship.wantSpeed = speed;
    ship.fuel = fuel;
    ship.shield = shield;
    ship.damage = damage;
    ship.engineHeat = etemp;
    ship.weaponHeat = wtemp;
    if (plasma) ship.hasPlasma = 1;
  }

  /** Gives whether the player was let in. */
  join(slot: number, team: Team, kind: ShipClass, isSamePlayer: boolean): boolean {
    return this.kernel.join(slot, team, kind, isSamePlayer) !== 0;
  }

  admitRobot(slot: number): boolean {
    return this.kernel.admitRobot(slot) !== 0;
  }

  leave(slot: number): void {
    this.kernel.leave(slot);
  }

  order(slot: number, order: Order, value: number): void {
    this.kernel.order(slot, order, value);
  }

  /** Gives the cues of the next tick, from `first` on, and returns the number of the cue after them. */
  giveCues(cues: readonly Cue[], first: number, tick: number): number {
    let next = first;
    for (; next < cues.length && cues[next].tick === tick; next++) {
      const { slot, order, argument } = cues[next];
      if (typeof argument === 'string') this.writeToPuck(slot, argument);
      else this.order(slot, order, argument);
    }
    return next;
  }

  writeToPuck(slot: number, text: string): void {
    const { request, target } = readLetter(text, this.world);
    this.kernel.post(slot, request, target);
  }

  shutDown(): void {
    this.kernel.shutDown();
  }

  tick(): void {
    this.kernel.tick();
  }

  /** Passes on the calls made since the last time, in order. */
  drain(listen?: Listener): void {
    const { log } = this;
    const end = 1 + log[0] * CALL_WORDS;
    log[0] = 0;
    for (let at = 1; listen && at < end; at += CALL_WORDS) listen(log[at], log[at + 1], log[at + 2], log[at + 3]);
  }

  shipsInUse(): Ship[] {
    return this.ships.filter(({ status }) => status !== Status.free);
  }

  /** The ships in use that are not robots. */
  skaters(): Ship[] {
    return this.shipsInUse().filter(({ team }) => team !== Team.independent);
  }

  /** The numbers of the projectiles in use, in ascending order. */
  projectilesInUse(): number[] {
    const torpedoes: number[] = [];
    const plasmas: number[] = [];
    for (const { slot, tubes } of this.ships) {
      for (let tube = 0; tubes >> tube; tube++) {
        if (!((tubes >> tube) & 1)) continue;
        if (tube === TORPEDOES_A_SHIP) plasmas.push(FIRST_PLASMA + slot);
        else torpedoes.push(slot * TORPEDOES_A_SHIP + tube);
      }
    }
    return [...torpedoes, ...plasmas];
  }

  /** The messages that Puck has yet to read. */
  letters(): Letter[] {
    const letters = this.viewAll(this.world.letters, VIEWS.letter, this.kernel.letterAt);
    return letters.map((letter) => picked(letter, RECORDS.Letter));
  }

  /** The standing votes to eject. */
  ballots(): { voter: number; target: number; tick: number }[] {
    const ballots = [];
    for (let voter = 0; voter < SKATER_SLOTS; voter++) {
      for (let target = 0; target < SKATER_SLOTS; target++) {
        const tick = this.words[this.kernel.ballotAt(voter, target) / WORD_BYTES];
        if (tick !== 0) ballots.push({ voter, target, tick });
      }
    }
    return ballots;
  }

  alertAt(slot: number): Alert {
    return this.kernel.alertAt(slot);
  }

  /** The direction of an offset, as the server works it out. */
  bearing(dx: number, dy: number): number {
    return this.kernel.bearing(dx, dy);
  }

  /** The point at a distance from another, in a direction. */
  ahead({ x, y }: Place, dir: number, distance: number): Place {
    return { x: x + distance * this.kernel.unitX(dir & 255), y: y + distance * this.kernel.unitY(dir & 255) };
  }
}

/** A match without the members that change it. */
export type MatchView = Omit<
  Match,
  | 'state'
  | 'start'
  | 'join'
  | 'admitRobot'
  | 'leave'
  | 'order'
  | 'giveCues'
  | 'writeToPuck'
  | 'shutDown'
  | 'tick'
  | 'drain'
>;
