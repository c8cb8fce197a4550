// The engine alone, on cases in JSON lines, for people who test their own ports. It plays by the 2005 rules.
import { array, looseObject, optional, pipe, transform, unknown } from 'valibot';
import { parseJsonLines, validated, wholeNumber } from '../json-lines';
import { Call, Side, SLOTS, TICKS_A_SECOND } from './codes';
import { Match } from './match';
import type { Ship } from './records';
import { MOST_TICKS, type Scene, sceneSchema, switchesOf } from './scene';

export interface MatchCase {
  /** The case as it was given. */
  readonly fields: object;
  readonly scene: Scene;
  readonly ticks: number;
  readonly watch: readonly number[];
  readonly width: number;
  readonly every: number;
}

// biome-ignore format: one line
const SHIP_RECORD = ['x', 'y', 'dir', 'speed', 'wantDir', 'wantSpeed', 'fuel', 'shield', 'damage', 'engineHeat', 'weaponHeat', 'status', 'flags'] as const;
const TICKS_BETWEEN_HASHES = 50;
const HASH_START = 2166136261;
const HASH_PRIME = 16777619;
/** A case's results are printed as one line, so they must fit in memory. */
const MOST_CASE_TICKS: number = MOST_TICKS / 100;
const MOST_ROW_VALUES = 10_000_000;

export function parseMatchCases(text: string): MatchCase[] {
  const scene = sceneSchema();
  const sampling = looseObject({
    ticks: wholeNumber(0, MOST_CASE_TICKS),
    watch: optional(array(wholeNumber(0, SLOTS - 1)), []),
    width: optional(wholeNumber(0, SHIP_RECORD.length), SHIP_RECORD.length),
    every: optional(wholeNumber(1, MOST_TICKS), 1),
  });
  const caseOf = (fields: unknown): MatchCase => {
    const setUp = validated(scene, fields);
    const { ticks, watch, width, every } = validated(sampling, fields);
    if ((ticks / every) * watch.length * width > MOST_ROW_VALUES) {
      throw new SyntaxError('the rows would hold more than 10 million values; raise "every"');
    }
    return { fields: fields as object, scene: setUp, ticks, watch, width, every };
  };
  return parseJsonLines(text, pipe(unknown(), transform(caseOf)));
}

const REFERENCE_RULES = { followsManual: false, allowsStarbases: true, hasFixes: false, gameLimit: 0 } as const;

let shared: Match | undefined;

/** Plays a case to its end. The match that it gives is good until the next call. */
export function playCase({ scene, ticks }: MatchCase, afterTick: (match: Match, tick: number) => void): Match {
  shared ??= new Match();
  const match = shared;
  const { persec = TICKS_A_SECOND, options = [] } = scene.hockey ?? {};
  match.start({ ...REFERENCE_RULES, persec, switches: switchesOf(options) }, scene.seed ?? 1, scene);
  for (let tick = 1, cue = 0; tick <= ticks; tick++) {
    cue = match.giveCues(scene.inputs, cue, tick);
    match.tick();
    afterTick(match, tick);
  }
  return match;
}

function recordOf(ship: Ship): number[] {
  return SHIP_RECORD.map((field) => ship[field]);
}

interface Records {
  readonly ships: Record<number, number[]>;
  readonly projectiles: number[][];
  readonly game: number[];
  readonly random: number;
}

function recordsOf(match: Match): Records {
  const { world, klingons, orions } = match;
  return {
    ships: Object.fromEntries(match.shipsInUse().map((ship) => [ship.slot, recordOf(ship)])),
    projectiles: match.projectilesInUse().map((index) => {
      const { status, x, y } = match.projectiles[index];
      return [index, status, x, y];
    }),
    game: world.isHockey ? [world.clock, world.faceoff, world.period, klingons.goals, orions.goals] : [],
    random: world.random >>> 0,
  };
}

function hashed(start: number, { ships, projectiles, game, random }: Records): number {
  let hash = start;
  for (const record of [...Object.values(ships), ...projectiles, game, [random]]) {
    for (const value of record) hash = Math.imul(hash ^ value, HASH_PRIME);
  }
  return hash >>> 0;
}

const BARE_CALLS: readonly Call[] = [Call.drop, Call.newgame, Call.period_cut, Call.period_end, Call.game_end];

/** The arguments of one of the calls that the vectors list. */
export function vectorArguments(call: Call, first: number, second: number, third: number): (number | string)[] {
  if (call === Call.goal) return [first, second, third];
  if (call === Call.boing) return [Side[first]];
  return BARE_CALLS.includes(call) ? [] : [first];
}

/** The case with its results. */
export function runMatchCase(item: MatchCase): object {
  const { fields, ticks, watch, width, every } = item;
  const rows: number[][] = [];
  const events: (number | string)[][] = [];
  const hashes: number[][] = [];
  let hash = HASH_START;
  const match = playCase(item, (running, tick) => {
    running.drain((call, ...args) => {
      if (call <= Call.game_end) events.push([tick, Call[call], ...vectorArguments(call, ...args)]);
    });
    if (tick % every === 0)
      rows.push([tick, ...watch.flatMap((slot) => recordOf(running.ships[slot]).slice(0, width))]);
    hash = hashed(hash, recordsOf(running));
    if (tick % TICKS_BETWEEN_HASHES === 0 || tick === ticks) hashes.push([tick, hash]);
  });
  return { ...fields, rows, events, hashes, final: recordsOf(match) };
}
