// The typed wrapper of the match kernel: one Netrek server with Puck in it.
import compiled from '#kernels/puck-match';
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
  CARD_FIELDS,
  type Card,
  LETTER_FIELDS,
  type Letter,
  PLANET_FIELDS,
  type Planet,
  PROJECTILE_FIELDS,
  type Projectile,
  picked,
  SHIP_FIELDS,
  type Ship,
  SQUAD_FIELDS,
  type Squad,
  STATS_FIELDS,
  type ViewMaker,
  viewMaker,
  WORLD_FIELDS,
  type World,
} from './records';
import type { Placement, Scene } from './scene';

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

interface Kernel {
  readonly memory: WebAssembly.Memory;
  readonly STATE: WebAssembly.Global;
  readonly STATE_BYTES: WebAssembly.Global;
  readonly LOG: WebAssembly.Global;
  shipAt(slot: number): number;
  cardAt(slot: number): number;
  squadOf(team: number): number;
  projectileAt(index: number): number;
  planetAt(index: number): number;
  letterAt(index: number): number;
  ballotAt(voter: number, target: number): number;
  reset(): void;
  addShip(slot: number, team: number, kind: number): void;
  startHockey(period: number, clock: number, puckX: number, puckY: number): void;
  shutDown(): void;
  join(slot: number, team: number, kind: number, isSamePlayer: boolean): number;
  admitRobot(slot: number): number;
  leave(slot: number): void;
  order(slot: number, order: number, value: number): void;
  post(sender: number, request: number, target: number): void;
  tick(): void;
  alertAt(slot: number): number;
  bearing(dx: number, dy: number): number;
  unitX(dir: number): number;
  unitY(dir: number): number;
}

interface Views {
  readonly world: ViewMaker<World>;
  readonly ship: ViewMaker<Ship>;
  readonly card: ViewMaker<Card>;
  readonly squad: ViewMaker<Squad>;
  readonly projectile: ViewMaker<Projectile>;
  readonly planet: ViewMaker<Planet>;
  readonly letter: ViewMaker<Letter>;
}

let defined: Views | undefined;

function views(): Views {
  defined ??= {
    world: viewMaker(WORLD_FIELDS),
    ship: viewMaker([...STATS_FIELDS, ...SHIP_FIELDS] as const),
    card: viewMaker(CARD_FIELDS),
    squad: viewMaker(SQUAD_FIELDS),
    projectile: viewMaker(PROJECTILE_FIELDS),
    planet: viewMaker(PLANET_FIELDS),
    letter: viewMaker(LETTER_FIELDS),
  };
  return defined;
}

const WORD_BYTES = 4;
const CALL_WORDS = 4;

/** Orders, joins and letters act at once, so they belong just before a tick. One instance serves match after match. */
export class Match {
  private readonly kernel = new WebAssembly.Instance(compiled()).exports as unknown as Kernel;
  private readonly words = new Int32Array(this.kernel.memory.buffer);
  private readonly log = this.words.subarray(this.kernel.LOG.value / WORD_BYTES);

  /** All of the state, for snapshots. */
  readonly state = new Uint8Array(this.words.buffer, this.kernel.STATE.value, this.kernel.STATE_BYTES.value);
  readonly world: World = views().world(this.words, this.state.byteOffset);
  readonly ships: readonly Ship[] = this.viewAll(SLOTS, views().ship, this.kernel.shipAt);
  readonly puck: Ship = this.ships[PUCK];
  readonly cards: readonly Card[] = this.viewAll(SLOTS, views().card, this.kernel.cardAt);
  readonly projectiles: readonly Projectile[] = this.viewAll(PROJECTILES, views().projectile, this.kernel.projectileAt);
  readonly planets: readonly Planet[] = this.viewAll(PLANETS, views().planet, this.kernel.planetAt);
  readonly klingons: Squad = views().squad(this.words, this.kernel.squadOf(Team.klingon));
  readonly orions: Squad = views().squad(this.words, this.kernel.squadOf(Team.orion));

  private viewAll<T>(count: number, view: ViewMaker<T>, at: (index: number) => number): T[] {
    return Array.from({ length: count }, (_, index) => view(this.words, at(index)));
  }

  start(rules: Rules, seed: number, { ships, hockey }: Pick<Scene, 'ships' | 'hockey'>): void {
    this.kernel.reset();
    Object.assign(this.world, rules, { random: seed });
    for (const placement of ships) this.place(placement);
    if (!hockey) return;
    const [x, y] = hockey.puck ?? [NOBODY, NOBODY];
    this.kernel.startHockey(hockey.period, hockey.clock, x, y);
  }

  private place({ slot, team, class: kind, x, y, dir, speed, ...given }: Placement): void {
    this.kernel.addShip(slot, team, kind);
    const ship = this.ships[slot];
    const { fuel = ship.fuel, shield = ship.shield, damage = 0, etemp = 0, wtemp = 0, plasma } = given;
    Object.assign(ship, { x, y, dir, speed, wantDir: dir, wantSpeed: speed, fuel, shield, damage });
    Object.assign(ship, { engineHeat: etemp, weaponHeat: wtemp, hasPlasma: plasma || ship.hasPlasma });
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
    const [torpedoes, plasmas]: number[][] = [[], []];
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
    const letters = this.viewAll(this.world.letters, views().letter, this.kernel.letterAt);
    return letters.map((letter) => picked(letter, LETTER_FIELDS));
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

/** A match as those outside it may use it: to look, and not to touch. */
export type MatchView = Omit<
  Match,
  'state' | 'start' | 'join' | 'admitRobot' | 'leave' | 'order' | 'writeToPuck' | 'shutDown' | 'tick' | 'drain'
>;
