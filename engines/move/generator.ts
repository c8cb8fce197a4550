// Makes levels by hill climbing. The boxes start on their goals and are moved about at random, and a change is kept
// if the solver can solve it and rates it no easier.
import { type Pick, seededPick } from '../random';
import { BOX, type Board, GOAL, WALL } from './board';
import { type Rating, rate } from './difficulty';
import { randomRoom, type Symmetry, symmetriesOf } from './rooms';
import { walksFrom } from './walk';

export interface Recipe {
  readonly seed: number;
  /** Placements to try. */
  readonly tries: number;
  /** The positions that the solver may try for each, which caps the difficulty. */
  readonly nodes: number;
  /** Whether the boxes must share the room's symmetry, if it has one. */
  readonly symmetric?: boolean;
}

export interface Shape {
  readonly width: number;
  readonly height: number;
  readonly boxes: number;
}

export interface Generated extends Rating {
  readonly board: Board;
}

/** A box that starts on a goal looks like work already done. */
const POINTS_PER_BOX_OFF_GOAL = 4;
/** A climb may step down by this much, to get off a ledge. */
const SLACK = 3;
const NEARBY_CELLS = 8;
const ROOMS_COMPARED = 4;
const MOST_ROOM_DRAWS = 2000;
const ASYMMETRIC: Symmetry = (cell) => cell;

function scoreOf(level: Generated | undefined): number {
  if (!level) return 0;
  return level.difficulty + POINTS_PER_BOX_OFF_GOAL * level.board.cells.filter((cell) => cell === BOX).length;
}

const better = (one?: Generated, other?: Generated): Generated | undefined =>
  scoreOf(other) > scoreOf(one) ? other : one;

function symmetryOf({ width, height, cells }: Board): Symmetry {
  const fits = (symmetry: Symmetry): boolean => cells.every((cell, at) => cell === cells[symmetry(at)]);
  return symmetriesOf(width, height).find(fits) ?? ASYMMETRIC;
}

/** Moves one box with its counterpart, a short way or anywhere, and now and then the player. */
function vary(board: Board, symmetry: Symmetry, pick: Pick): Board | undefined {
  const oneOf = (cells: readonly number[]): number => cells[pick(cells.length)];
  const cells = board.cells.slice();
  const from = oneOf([...walksFrom(board, WALL).keys()].filter((cell) => cells[cell] & BOX));
  const floor = [...walksFrom({ ...board, player: from }, WALL).keys()];
  const isPaired = symmetry(from) !== from;
  const open = floor.filter((cell) => !(cells[cell] & BOX) && (symmetry(cell) !== cell) === isPaired);
  if (open.length === 0) return undefined;
  const to = oneOf(pick(2) ? open.slice(0, NEARBY_CELLS) : open);
  for (const cell of [from, symmetry(from)]) cells[cell] &= ~BOX;
  for (const cell of [to, symmetry(to)]) cells[cell] |= BOX;
  const stays = !(cells[board.player] & BOX) && pick(4) > 0;
  return { ...board, cells, player: stays ? board.player : oneOf(floor.filter((cell) => !(cells[cell] & BOX))) };
}

function climb(start: Board, { tries, nodes, symmetric }: Recipe, pick: Pick): Generated | undefined {
  const symmetry = symmetric ? symmetryOf(start) : ASYMMETRIC;
  let current: Generated | undefined;
  let best: Generated | undefined;
  for (let tried = 0; tried < tries; tried++) {
    let board = vary(current?.board ?? start, symmetry, pick);
    while (board && pick(3) === 0) board = vary(board, symmetry, pick);
    const rating = board?.cells.includes(BOX) ? rate(board, nodes) : undefined;
    const level = board && rating && { ...rating, board };
    if (level && scoreOf(level) >= scoreOf(best) - SLACK) current = level;
    best = better(best, level);
  }
  return best;
}

/** Keeps a board's walls and goals, and finds a hard place for each box that the player can get to. */
export function furnish(room: Board, recipe: Recipe): Generated | undefined {
  const floor = walksFrom(room, WALL);
  if (![...floor.keys()].some((cell) => room.cells[cell] & GOAL)) return undefined;
  const cells = room.cells.map((cell, at) => (cell & GOAL ? GOAL | BOX : floor.has(at) ? 0 : cell & WALL));
  return climb({ ...room, cells }, recipe, seededPick(recipe.seed));
}

/** Half of the tries go to choosing among a few rooms, and the rest to the best of them. */
export function generate({ width, height, boxes }: Shape, recipe: Recipe): Generated | undefined {
  const pick = seededPick(recipe.seed);
  const trial = { ...recipe, tries: Math.ceil(recipe.tries / 2 / ROOMS_COMPARED) };
  let best: Generated | undefined;
  for (let [rooms, draws] = [0, 0]; rooms < ROOMS_COMPARED && draws < MOST_ROOM_DRAWS; draws++) {
    const room = randomRoom(width, height, boxes, pick);
    if (!room) continue;
    rooms++;
    best = better(best, furnish(room, { ...trial, seed: pick(2 ** 31) }));
  }
  return best && better(best, climb(best.board, { ...recipe, tries: Math.floor(recipe.tries / 2) }, pick));
}
