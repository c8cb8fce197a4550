// The push rules.
import { BOX, type Board, GOAL, WALL } from './board';

export type Direction = 'l' | 'u' | 'r' | 'd';
export type Outcome = 'blocked' | 'moved' | 'pushed';

export interface Position extends Board {
  player: number;
  moves: number;
  pushes: number;
  /** Boxes that are not on a goal. */
  misplaced: number;
}

export function startOf(board: Board): Position {
  const misplaced = board.cells.reduce((count, cell) => count + Number(cell === BOX), 0);
  return { ...board, cells: board.cells.slice(), moves: 0, pushes: 0, misplaced };
}

export function copyOf(position: Position): Position {
  return { ...position, cells: position.cells.slice() };
}

export function strideOf(direction: Direction, width: number): number {
  if (direction === 'l') return -1;
  if (direction === 'r') return 1;
  return direction === 'u' ? -width : width;
}

/** A blocked step changes nothing and is not counted. */
export function step(position: Position, direction: Direction): Outcome {
  const { cells } = position;
  const stride = strideOf(direction, position.width);
  const target = position.player + stride;
  const isPush = (cells[target] & BOX) !== 0;
  if (cells[target] === WALL || (isPush && cells[target + stride] & (WALL | BOX))) return 'blocked';
  position.player = target;
  position.moves++;
  if (!isPush) return 'moved';
  cells[target] &= ~BOX;
  cells[target + stride] |= BOX;
  position.misplaced += Number(cells[target] === GOAL) - Number(cells[target + stride] === (BOX | GOAL));
  position.pushes++;
  return 'pushed';
}

/** A level may start with every box on a goal. Its task is to disturb and restore them, so a win needs a push. */
export function isSolved(position: Position): boolean {
  return position.misplaced === 0 && position.pushes > 0;
}
