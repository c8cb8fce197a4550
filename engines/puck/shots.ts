// The typed wrapper of the kernel that flies free shots: a puck alone on the rink, from the stick to rest or a goal.
import { looseObject } from 'valibot';
import instantiate, { type Kernel } from '#kernels/puck-shots';
import { parseJsonLines, wholeNumber } from '../json-lines';
import type { Team } from './codes';
import { netOf, opponentsOf, type Place } from './geometry';
import { BOTTOM_GOAL_LINE, TOP_GOAL_LINE } from './rink';
import { coordinate } from './scene';

export interface Shot {
  readonly x: number;
  readonly y: number;
  readonly dir: number;
}

/** Shots as columns, which is how the kernel takes them. */
export interface ShotColumns {
  readonly x: Int32Array;
  readonly y: Int32Array;
  readonly dir: Int32Array;
}

/** Where each shot ended, after how many ticks, and the team that it scored for, or 0. */
export interface Outcomes extends ShotColumns {
  readonly ticks: Int32Array;
  readonly goal: Int32Array;
}

let loaded: { readonly kernel: Kernel; readonly columns: Outcomes; readonly aims: Int32Array } | undefined;

function load(): NonNullable<typeof loaded> {
  const kernel = instantiate();
  const column = (address: { readonly value: number }): Int32Array =>
    new Int32Array(kernel.memory.buffer, address.value, kernel.CAPACITY.value);
  const columns = {
    x: column(kernel.X),
    y: column(kernel.Y),
    dir: column(kernel.DIR),
    ticks: column(kernel.TICKS),
    goal: column(kernel.GOAL),
  };
  return { kernel, columns, aims: column(kernel.AIMS) };
}

export function columnsOf(shots: readonly Shot[]): ShotColumns {
  const column = (field: keyof Shot): Int32Array => new Int32Array(shots.map((shot) => shot[field]));
  return { x: column('x'), y: column('y'), dir: column('dir') };
}

/** Flies any number of shots, a batch at a time. `take` gets views that are good only until it returns. */
export function flyColumns(
  starts: ShotColumns,
  persec: number,
  take: (outcomes: Outcomes, count: number, first: number) => void,
): void {
  loaded ??= load();
  const { kernel, columns } = loaded;
  for (let first = 0; first < starts.x.length; first += columns.x.length) {
    const count = Math.min(columns.x.length, starts.x.length - first);
    for (const field of ['x', 'y', 'dir'] as const) columns[field].set(starts[field].subarray(first, first + count));
    kernel.flyShots(count, persec);
    take(columns, count, first);
  }
}

export interface Outcome {
  readonly end: readonly [x: number, y: number, dir: number];
  readonly ticks: number;
  readonly goal: number;
}

export function flyShots(shots: readonly Shot[], persec: number): Outcome[] {
  const outcomes: Outcome[] = [];
  flyColumns(columnsOf(shots), persec, ({ x, y, dir, ticks, goal }, count) => {
    for (let at = 0; at < count; at++)
      outcomes.push({ end: [x[at], y[at], dir[at]], ticks: ticks[at], goal: goal[at] });
  });
  return outcomes;
}

export const DIRECTIONS = 256;
const flights = new Int32Array(DIRECTIONS);

/** How far a shot from here must go along the rink to score; or 0 from behind a goal line, where any way might do. */
function gapToGoal({ y }: Place, team: Team): number {
  return y > TOP_GOAL_LINE && y < BOTTOM_GOAL_LINE ? netOf(opponentsOf(team)).y - y : 0;
}

/** False if every shot from here takes longer than this to score. */
export function mayScoreWithin(place: Place, team: Team, ticks: number, persec: number): boolean {
  loaded ??= load();
  return loaded.kernel.reachIn(ticks, persec) >= Math.abs(gapToGoal(place, team));
}

/**
 * For each direction, the ticks that a shot from here takes to score for a team, or 0 if it does not. It is good until
 * the next call. No shot can go the length of the rink, so one that heads away from the net is not flown.
 */
export function ticksToScore(place: Place, team: Team, persec: number): Int32Array {
  loaded ??= load();
  const { kernel, columns, aims } = loaded;
  const count = kernel.layOutFan(place.x, place.y, gapToGoal(place, team), persec);
  kernel.flyShots(count, persec);
  flights.fill(0);
  for (let at = 0; at < count; at++) if (columns.goal[at] === team) flights[aims[at]] = columns.ticks[at];
  return flights;
}

export function parseShots(text: string): Shot[] {
  return parseJsonLines(text, looseObject({ x: coordinate(), y: coordinate(), dir: wholeNumber(0, DIRECTIONS - 1) }));
}
