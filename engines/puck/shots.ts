// The typed wrapper of the kernel that flies free shots: a puck alone on the rink, from the stick to rest or a goal.
import { looseObject } from 'valibot';
import compiled from '#kernels/puck-shots';
import { parseJsonLines, wholeNumber } from '../json-lines';
import type { Team } from './codes';
import type { Place } from './geometry';
import { coordinate } from './scene';

export interface Shot {
  readonly x: number;
  readonly y: number;
  readonly dir: number;
}

/** Shots as columns, which is how the kernel takes them. */
export interface Volley {
  readonly x: Int32Array;
  readonly y: Int32Array;
  readonly dir: Int32Array;
}

/** Where each shot ended, after how many ticks, and the team that it scored for, or 0. */
export interface Outcomes extends Volley {
  readonly ticks: Int32Array;
  readonly goal: Int32Array;
}

type Kernel = Readonly<Record<'CAPACITY' | 'X' | 'Y' | 'DIR' | 'TICKS' | 'GOAL', WebAssembly.Global>> & {
  readonly memory: WebAssembly.Memory;
  flyShots(count: number, persec: number): void;
};

let loaded: { readonly kernel: Kernel; readonly columns: Outcomes } | undefined;

function load(): NonNullable<typeof loaded> {
  const kernel = new WebAssembly.Instance(compiled()).exports as unknown as Kernel;
  const [x, y, dir, ticks, goal] = [kernel.X, kernel.Y, kernel.DIR, kernel.TICKS, kernel.GOAL].map(
    ({ value }) => new Int32Array(kernel.memory.buffer, value, kernel.CAPACITY.value),
  );
  return { kernel, columns: { x, y, dir, ticks, goal } };
}

export function volleyOf(shots: readonly Shot[]): Volley {
  const column = (field: keyof Shot): Int32Array => new Int32Array(shots.map((shot) => shot[field]));
  return { x: column('x'), y: column('y'), dir: column('dir') };
}

/** Flies any number of shots, a batch at a time. `take` gets views that are good only until it returns. */
export function flyVolley(
  volley: Volley,
  persec: number,
  take: (outcomes: Outcomes, count: number, first: number) => void,
): void {
  loaded ??= load();
  const { kernel, columns } = loaded;
  for (let first = 0; first < volley.x.length; first += columns.x.length) {
    const count = Math.min(columns.x.length, volley.x.length - first);
    for (const field of ['x', 'y', 'dir'] as const) columns[field].set(volley[field].subarray(first, first + count));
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
  flyVolley(volleyOf(shots), persec, ({ x, y, dir, ticks, goal }, count) => {
    for (let at = 0; at < count; at++)
      outcomes.push({ end: [x[at], y[at], dir[at]], ticks: ticks[at], goal: goal[at] });
  });
  return outcomes;
}

export const DIRECTIONS = 256;
let fan: Volley | undefined;

/** For each direction, the ticks that a shot from here takes to score for a team, or 0 if it does not. */
export function ticksToScore({ x, y }: Place, team: Team, persec: number): Int32Array {
  fan ??= volleyOf(Array.from({ length: DIRECTIONS }, (_, dir) => ({ x, y, dir })));
  fan.x.fill(x);
  fan.y.fill(y);
  const flights = new Int32Array(DIRECTIONS);
  flyVolley(fan, persec, ({ ticks, goal }) => {
    for (let dir = 0; dir < DIRECTIONS; dir++) if (goal[dir] === team) flights[dir] = ticks[dir];
  });
  return flights;
}

export function parseShots(text: string): Shot[] {
  return parseJsonLines(text, looseObject({ x: coordinate(), y: coordinate(), dir: wholeNumber(0, DIRECTIONS - 1) }));
}
