// The measure by which levels are kept and ordered.
import type { Board } from './board';
import { strideOf } from './rules';
import type { Verdict } from './solution';
import { solve } from './solver';
import { pushesIn } from './walk';

export interface Rating {
  readonly difficulty: number;
  readonly solution: Verdict;
  /** The positions that the solver tried. */
  readonly nodes: number;
  /** Runs of pushes of one box in one direction. */
  readonly lines: number;
}

const POINTS_PER_DOUBLING = 10;
const POINTS_PER_LINE = 2;

function linesIn(board: Board, lurd: string): number {
  return pushesIn(board, lurd).filter(({ box, direction }, index, pushes) => {
    const last = pushes[index - 1];
    return last?.direction !== direction || last.box + strideOf(direction, board.width) !== box;
  }).length;
}

/** The base-2 logarithm, interpolated linearly between powers of two, since `Math.log2` differs between browsers. */
function doublings(count: number): number {
  const whole = 31 - Math.clz32(count);
  return whole + count / 2 ** whole - 1;
}

/** Ten points for each doubling of the search, and two for each line of the solution. Nothing if none is found. */
function rateOneWay(board: Board, budget: number): Rating | undefined {
  // No head start for the direct search, or all levels solved just after it ends would get the same count.
  const answer = solve(board, { nodes: budget, opening: 0 });
  if (answer.result !== 'solved') return undefined;
  const { solution, nodes } = answer;
  const lines = linesIn(board, solution.lurd);
  const difficulty = Math.round(POINTS_PER_DOUBLING * doublings(nodes)) + POINTS_PER_LINE * lines;
  return { difficulty, solution, nodes, lines };
}

/** The search can be unlucky in the order that it meets the boxes, so the level is also rated upside down. */
export function rate(board: Board, budget: number): Rating | undefined {
  const upright = rateOneWay(board, budget);
  if (!upright) return undefined;
  const { cells, player } = board;
  const turned = rateOneWay({ ...board, cells: cells.toReversed(), player: cells.length - 1 - player }, budget);
  return turned && turned.difficulty < upright.difficulty ? { ...turned, solution: upright.solution } : upright;
}
