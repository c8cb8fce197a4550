// Fills in the walks between pushes.
import { BOX, type Board, WALL } from './board';
import { type Direction, startOf, step, strideOf } from './rules';

export const DIRECTIONS: readonly Direction[] = ['l', 'u', 'r', 'd'];

export interface Push {
  /** The box's cell before the push. */
  readonly box: number;
  readonly direction: Direction;
}

/** Each cell that can be walked to, nearest first, with the direction of the last step there. It stops at `until`. */
export function walksFrom(
  { cells, width, player }: Board,
  obstacles: number = WALL | BOX,
  until?: number,
): Map<number, Direction | undefined> {
  const walks = new Map<number, Direction | undefined>([[player, undefined]]);
  for (const cell of walks.keys()) {
    if (cell === until) break;
    for (const direction of DIRECTIONS) {
      const next = cell + strideOf(direction, width);
      if (!(cells[next] & obstacles) && !walks.has(next)) walks.set(next, direction);
    }
  }
  return walks;
}

/** The shortest walk to the box and then the push, if the player can get there. */
export function stepsFor(board: Board, { box, direction }: Push): Direction[] | undefined {
  let cell = box - strideOf(direction, board.width);
  const walks = walksFrom(board, WALL | BOX, cell);
  if (!walks.has(cell)) return undefined;
  const steps = [direction];
  for (let last = walks.get(cell); last; last = walks.get(cell)) {
    steps.push(last);
    cell -= strideOf(last, board.width);
  }
  return steps.reverse();
}

export function movesFor(board: Board, pushes: readonly Push[]): string {
  const position = startOf(board);
  let moves = '';
  for (const push of pushes) {
    for (const direction of stepsFor(position, push) ?? []) {
      step(position, direction);
      moves += direction;
    }
  }
  return moves;
}

/** The pushes among legal moves in LURD notation. */
export function pushesIn(board: Board, lurd: string): Push[] {
  const position = startOf(board);
  return Array.from(lurd.toLowerCase() as Iterable<Direction>).flatMap((direction) =>
    step(position, direction) === 'pushed' ? [{ box: position.player, direction }] : [],
  );
}
