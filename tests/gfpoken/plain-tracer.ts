// The ball tracer as the rules state it. It is the oracle of the kernel's property test, and shares no table with it.
import type { Exit, Volley, VolleyResult } from '../../engines/gfpoken/tracer';

const HEADINGS = 'URDL';
const DX: readonly number[] = [0, 1, 0, -1];
const DY: readonly number[] = [-1, 0, 1, 0];
const SINK = 10;
const FIRST_MOVER = 31;

/** For each code, the new heading of a ball that arrives heading U, R, D or L. */
const TURNS: readonly (readonly number[])[] =
  `URDL LDRU RULD LDRU RULD LDRU DLUR RULD DLUR DLUR URDL ULDR DRUL ULDR DRUL
  RDLU LURD RDLU LURD LDDL URRU RRDD UULL LDDL UULL URRU RRDD URRU UULL LDDL RRDD LDRU RULD`
    .split(/\s+/)
    .map((turns) => Array.from(turns, (letter) => HEADINGS.indexOf(letter)));

/** For each code, the one that it leaves behind, in base 36. */
const NEXT: readonly number[] = Array.from('0124367859abcedfgihjklmopqnsturvw', (digit) => Number.parseInt(digit, 36));

function entryOf(port: number, width: number, height: number): [x: number, y: number, heading: number] {
  if (port < width) return [port, 0, 2];
  if (port < width + height) return [width - 1, port - width, 3];
  if (port < 2 * width + height) return [2 * width + height - 1 - port, height - 1, 0];
  return [0, 2 * (width + height) - 1 - port, 1];
}

function portOf(x: number, y: number, width: number, height: number): number {
  if (y < 0) return x;
  if (x >= width) return width + y;
  return y >= height ? 2 * width + height - 1 - x : 2 * (width + height) - 1 - y;
}

/** Whole states are remembered only from this step on, unless a cycle has been found: they are costly, and rarely needed. */
const PATIENCE = 500;

function roll(
  { grid, detect }: Volley,
  codes: Uint8Array,
  keyed: readonly number[],
  port: number,
  patience: number,
): [Exit, number] {
  const { width, height } = grid;
  const isInside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
  const seen = new Set<string>();
  const states = new Map<string, number>();
  let [x, y, heading] = entryOf(port, width, height);
  let lastWatched = 0;
  for (let steps = 1; ; steps++) {
    const cell = y * width + x;
    const code = codes[cell];
    if (steps > patience) {
      const state = `${cell} ${heading} ${codes.join()}`;
      if ((states.get(state) ?? 0) > lastWatched) return ['endless', steps - 1];
      states.set(state, steps);
    }
    if (detect && code > 0 && code < FIRST_MOVER) {
      const key = String.fromCharCode(cell, heading, ...keyed.map((changer) => codes[changer]));
      if (seen.has(key)) return ['loop', steps];
      seen.add(key);
      lastWatched = steps;
    }
    if (code === SINK) return ['sink', steps];
    const ahead = cell + DY[heading] * width + DX[heading];
    if (code >= FIRST_MOVER && isInside(x + DX[heading], y + DY[heading]) && codes[ahead] === 0) {
      [codes[ahead], codes[cell]] = [code, 0];
    } else codes[cell] = NEXT[code];
    heading = TURNS[code][heading];
    x += DX[heading];
    y += DY[heading];
    if (!isInside(x, y)) return [portOf(x, y, width, height), steps];
  }
}

export function firePlainly(volley: Volley): VolleyResult {
  const codes = volley.grid.codes.slice();
  const changers = [...codes.keys()].filter((cell) => NEXT[codes[cell]] !== codes[cell]);
  const keyed = changers.slice(0, 8 * Math.floor((changers.length + 15) / 16));
  const balls = volley.ports.map((port) => {
    const before = codes.slice();
    const ball = roll(volley, codes, keyed, port, PATIENCE);
    if (ball[0] !== 'endless') return ball;
    codes.set(before);
    return roll(volley, codes, keyed, port, 0);
  });
  return { exits: balls.map(([exit]) => exit), steps: balls.map(([, steps]) => steps), codes };
}
