// Cuts a list of statements down while it still shows something, by delta debugging.
import { pressLines } from '../../hardware/rig/reel/write';

/** A statement, or one key of a `press`. A count is the ticks of a wait or the repeats of a key. */
export type Move =
  | { readonly kind: 'press'; readonly keys: string; readonly count: number }
  | { readonly kind: 'wait'; readonly count: number }
  | { readonly kind: 'other'; readonly line: string };

export type Shows = (moves: readonly Move[]) => boolean;

/** Trying every pair is quadratic, so it waits until the list is short. */
const FEW_ENOUGH_FOR_PAIRS = 60;
const WIDEST_WINDOW = 8;
const OUT_OF_TIME = new Error('out of time');

export function linesOfMoves(moves: readonly Move[]): string[] {
  const lines: string[] = [];
  let keys: string[] = [];
  for (const move of [...moves, undefined]) {
    if (move?.kind === 'press') {
      for (let left = move.count; left > 0; left--) keys.push(move.keys);
      continue;
    }
    for (const line of pressLines(keys)) lines.push(line);
    keys = [];
    if (move) lines.push(move.kind === 'wait' ? `wait ${move.count}` : move.line);
  }
  return lines;
}

/** Removes runs of this length, starting every `stride` moves. */
function withoutRuns(start: readonly Move[], length: number, stride: number, shows: Shows): readonly Move[] {
  let moves = start;
  for (let at = 0; at < moves.length; ) {
    const shorter = moves.toSpliced(at, length);
    if (shows(shorter)) moves = shorter;
    else at += stride;
  }
  return moves;
}

function withSmallerCounts(start: readonly Move[], shows: Shows): readonly Move[] {
  let moves = start;
  for (const [at, move] of start.entries()) {
    if (move.kind === 'other') continue;
    let { count } = move;
    for (let cut = count - 1; cut > 0; cut = Math.min(cut >> 1, count - 1)) {
      for (; count > cut && shows(moves.with(at, { ...move, count: count - cut })); count -= cut) {
        moves = moves.with(at, { ...move, count: count - cut });
      }
    }
  }
  return moves;
}

/** Two moves may cancel out, as left and right do, so that neither can go alone. */
function withoutPair(moves: readonly Move[], shows: Shows): readonly Move[] {
  const lessOne = (list: readonly Move[], at: number): readonly Move[] => {
    const move = list[at];
    return move.kind === 'press' && move.count > 1
      ? list.with(at, { ...move, count: move.count - 1 })
      : list.toSpliced(at, 1);
  };
  for (let second = 1; second < moves.length; second++) {
    for (let first = 0; first < second; first++) {
      const shorter = lessOne(lessOne(moves, second), first);
      if (shows(shorter)) return shorter;
    }
  }
  return moves;
}

/** Goes on until nothing more can be cut, or the time is up. */
export function minimize(
  start: readonly Move[],
  test: Shows,
  seconds: number,
): { moves: readonly Move[]; isMinimal: boolean } {
  const deadline = performance.now() + 1000 * seconds;
  let moves = start;
  let best = start;
  const shows: Shows = (candidate) => {
    if (performance.now() > deadline) throw OUT_OF_TIME;
    const isShown = test(candidate);
    if (isShown) best = candidate;
    return isShown;
  };
  try {
    for (let before: readonly Move[] | undefined; moves !== before; ) {
      before = moves;
      for (let length = moves.length; length > 0; length >>= 1) moves = withoutRuns(moves, length, length, shows);
      moves = withSmallerCounts(moves, shows);
      for (let length = 2; length <= WIDEST_WINDOW && moves === before; length++)
        moves = withoutRuns(moves, length, 1, shows);
      if (moves === before && moves.length <= FEW_ENOUGH_FOR_PAIRS) moves = withoutPair(moves, shows);
    }
    return { moves, isMinimal: true };
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
    return { moves: best, isMinimal: false };
  }
}
