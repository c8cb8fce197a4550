// The check button: is the player's grid as good as the hidden one?
import { seededPick } from '../random';
import { isProvablyEquivalent } from './equivalence-proof';
import { areSame, type Grid, portAt, portCount, type Size } from './grid';
import { searchPairs } from './search';
import { fire, seenExitOf } from './tracer';

export const VERDICTS = ['identical', 'equivalent', 'different', 'undecided'] as const;

export interface Judgement {
  readonly verdict: (typeof VERDICTS)[number];
  /** If the grids differ: the ports of balls, the last of which comes out differently. */
  readonly witness?: readonly number[];
}

export interface OriginalJudgement extends Judgement {
  readonly balls: number;
  /** Whether the original would have frozen on the way to this verdict. */
  readonly freezes: boolean;
}

const WALKS = 64;
const WALK_BALLS = 1024;
/** On a board one square wide: how long the original's stuck check is followed. */
const MOST_STUCK_BALLS = 65536;

/** Fires the balls into copies of both grids, and counts them up to the first that comes out differently. */
function compare(some: Grid, other: Grid, detect: boolean, ports: readonly number[]): OriginalJudgement {
  const [exits, otherExits] = [some, other].map((grid) => fire({ grid, detect, ports }).exits);
  const parting = exits.findIndex((exit, ball) => seenExitOf(exit) !== seenExitOf(otherExits[ball]));
  const balls = parting < 0 ? ports.length : parting + 1;
  const freezes = [exits, otherExits].some((list) => list.slice(0, balls).includes('endless'));
  if (parting < 0) return { verdict: 'equivalent', balls, freezes };
  return { verdict: 'different', witness: ports.slice(0, balls), balls, freezes };
}

/** Quirk: one ball for each square of the outer ring, so a corner's top or bottom port is never tried. */
function ringPorts(size: Size): number[] {
  const { width, height } = size;
  const frameBeside = (x: number, y: number): { x: number; y: number } => {
    if (x === width - 1) return { x: width, y };
    if (x === 0) return { x: -1, y };
    if (y === height - 1) return { x, y: height };
    return { x, y: y === 0 ? -1 : y };
  };
  return Array.from({ length: width * height }, (_, cell) =>
    frameBeside(cell % width, Math.floor(cell / width)),
  ).flatMap((point) => portAt(size, point) ?? []);
}

/** The original's check, without its two freezes: an endless ball is eaten, and every row is visited once. */
export function checkRing(hidden: Grid, player: Grid, detect: boolean): OriginalJudgement {
  if (areSame(hidden.codes, player.codes)) return { verdict: 'identical', balls: 0, freezes: false };
  return compare(hidden, player, detect, ringPorts(hidden));
}

/** Quirk: on a board one square wide and three or more high, the original fires at the second row until they differ. */
export function checkAsOriginal(hidden: Grid, player: Grid, detect: boolean): OriginalJudgement {
  if (hidden.width > 1 || hidden.height < 3 || areSame(hidden.codes, player.codes)) {
    return checkRing(hidden, player, detect);
  }
  const [first, second] = ringPorts(hidden);
  const stuck = compare(hidden, player, detect, [first, ...Array<number>(MOST_STUCK_BALLS).fill(second)]);
  return stuck.verdict === 'different' ? stuck : { ...stuck, freezes: true };
}

/** Long runs of random balls reach differences that lie too deep for the breadth-first search. */
export function findWitnessAtRandom(
  some: Grid,
  other: Grid,
  detect: boolean,
  walks: number,
  balls: number,
): readonly number[] | undefined {
  const pick = seededPick(1);
  for (let walk = 0; walk < walks; walk++) {
    const ports = Array.from({ length: balls }, () => pick(portCount(some)));
    const { witness } = compare(some, other, detect, ports);
    if (witness) return witness;
  }
  return undefined;
}

/** Accepts a grid only on proof that no sequence of balls tells it from the hidden one. */
export function checkSoundly(hidden: Grid, player: Grid): Judgement {
  if (areSame(hidden.codes, player.codes)) return { verdict: 'identical' };
  const found = isProvablyEquivalent(hidden, player) ? 'equivalent' : searchPairs(hidden, player, false);
  if (found === 'equivalent') return { verdict: found };
  const witness = found === 'undecided' ? findWitnessAtRandom(hidden, player, false, WALKS, WALK_BALLS) : found;
  return witness ? { verdict: 'different', witness } : { verdict: 'undecided' };
}
