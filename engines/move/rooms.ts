// Empty rooms for the generator: walls and goals, with a symmetry so that they look designed.
import type { Pick } from '../random';
import { type Board, GOAL, WALL } from './board';
import { strideOf } from './rules';
import { DIRECTIONS, walksFrom } from './walk';

/** Gives each cell's counterpart. */
export type Symmetry = (cell: number) => number;

const FLOOR_PERCENT = 66;
const LARGEST_PATCH = 3;

/** The half turn, and the two mirrors. */
export function symmetriesOf(width: number, height: number): Symmetry[] {
  const turned: Symmetry = (cell) => width * height - 1 - cell;
  const mirrored: Symmetry = (cell) => cell + width - 1 - 2 * (cell % width);
  return [turned, mirrored, (cell) => turned(mirrored(cell))];
}

function carve(width: number, height: number, symmetry: Symmetry, pick: Pick): Uint8Array {
  const cells = new Uint8Array(width * height).fill(WALL);
  const wanted = ((width - 2) * (height - 2) * FLOOR_PERCENT) / 100;
  for (let floor = 0; floor < wanted; floor = cells.filter((cell) => cell !== WALL).length) {
    const across = 1 + pick(LARGEST_PATCH);
    const down = 1 + pick(LARGEST_PATCH);
    const corner = (1 + pick(height - 1 - down)) * width + 1 + pick(width - 1 - across);
    for (let at = 0; at < across * down; at++) {
      const cell = corner + Math.floor(at / across) * width + (at % across);
      cells[cell] = 0;
      cells[symmetry(cell)] = 0;
    }
  }
  return cells;
}

/** Whether a box could be pushed onto this cell. */
function canBeFilled({ cells, width }: Board, cell: number): boolean {
  return DIRECTIONS.some((direction) => {
    const stride = strideOf(direction, width);
    return cells[cell + stride] !== WALL && cells[cell + 2 * stride] !== WALL;
  });
}

/** Goals gather near one cell and its counterpart, since goals close together must be filled in the right order. */
function markGoals(room: Board, floor: readonly number[], count: number, symmetry: Symmetry, pick: Pick): boolean {
  const nearest = [...walksFrom({ ...room, player: floor[pick(floor.length)] }).keys()];
  const chosen = nearest.filter((cell) => canBeFilled(room, cell) && pick(4) > 0);
  const goals = [...new Set(chosen.flatMap((cell) => [cell, symmetry(cell)]))].slice(0, count);
  for (const goal of goals) room.cells[goal] = GOAL;
  return goals.length === count;
}

/** Takes away the walls that touch no floor, which leaves the outline. */
function outlined(room: Board): Board {
  const { cells, width } = room;
  const isFloor = (cell: number): boolean => cells[cell] !== undefined && cells[cell] !== WALL;
  const touchesFloor = (cell: number): boolean =>
    [cell - width, cell, cell + width].some((middle) => [middle - 1, middle, middle + 1].some(isFloor));
  return { ...room, cells: cells.map((cell, at) => (touchesFloor(at) ? cell : 0)) };
}

/** A room of one piece that is just this size, or nothing if this try did not give one. It has no boxes yet. */
export function randomRoom(width: number, height: number, goals: number, pick: Pick): Board | undefined {
  const symmetries = symmetriesOf(width, height);
  const symmetry = symmetries[pick(symmetries.length)];
  const cells = carve(width, height, symmetry, pick);
  const floor = [...cells.keys()].filter((cell) => cells[cell] !== WALL);
  const room: Board = { width, height, cells, player: floor[0] };
  const columns = new Set(floor.map((cell) => cell % width));
  const rows = new Set(floor.map((cell) => Math.floor(cell / width)));
  if (columns.size < width - 2 || rows.size < height - 2 || walksFrom(room).size < floor.length) return undefined;
  return markGoals(room, floor, goals, symmetry, pick) ? outlined(room) : undefined;
}
