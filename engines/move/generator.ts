// Makes levels in two steps. Pulling the boxes off their goals gives placements that can be solved. Then the hardest
// of those is changed at random, and a change is kept if the solver can solve it and rates it no easier.
import { type Pick, seededPick } from '../random';
import { BOX, type Board, GOAL, WALL } from './board';
import { type Rating, rate } from './difficulty';
import { randomRoom, type Symmetry, symmetriesOf } from './rooms';
import { reverseSearch } from './solver';
import { walksFrom } from './walk';

export interface Recipe {
  readonly seed: number;
  /** The positions kept at each step of the pulling. */
  readonly breadth: number;
  /** Changes to try after that. */
  readonly tries: number;
  /** The positions that the solver may try for each, which caps the difficulty. */
  readonly nodes: number;
  /** Whether the boxes should share the room's symmetry, if it has one. */
  readonly symmetric?: boolean;
  /** Asked between short steps of the work. Once it says so, the best level so far is the result. */
  shouldStop?(stage: string): boolean;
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
const POINTS_PER_BOX_OFF_GOAL = 6;
const POINTS_PER_BOX_IN_SYMMETRY = 8;
/** How many of the pulled placements are rated. */
const STARTS_COMPARED = 8;
/** The hill climb accepts a score this far below its best, to escape a local maximum. */
const SLACK = 3;
const NEARBY_CELLS = 8;
const ROOMS_COMPARED = 8;
/** Rooms are compared at this fraction of the breadth, since pulling in a large one is slow. */
const TRIAL_NARROWING = 16;
const MOST_ROOM_DRAWS = 2000;
const ASYMMETRIC: Symmetry = (cell) => cell;

interface Scored extends Generated {
  readonly score: number;
}

function scored(board: Board, nodes: number, symmetry: Symmetry): Scored | undefined {
  const { cells } = board;
  const rating = cells.includes(BOX) ? rate(board, nodes) : undefined;
  if (!rating) return undefined;
  const offGoal = cells.filter((cell) => cell === BOX).length;
  const inSymmetry = cells.filter((cell, at) => cell & cells[symmetry(at)] & BOX).length;
  const score = rating.difficulty + POINTS_PER_BOX_OFF_GOAL * offGoal + POINTS_PER_BOX_IN_SYMMETRY * inSymmetry;
  return { ...rating, board, score };
}

const better = (one?: Scored, other?: Scored): Scored | undefined =>
  (other?.score ?? 0) > (one?.score ?? 0) ? other : one;

function symmetryOf({ width, height, cells }: Board, { symmetric }: Recipe): Symmetry {
  const fits = (symmetry: Symmetry): boolean => cells.every((cell, at) => !((cell ^ cells[symmetry(at)]) & ~BOX));
  if (!symmetric) return ASYMMETRIC;
  return symmetriesOf(width, height).find(fits) ?? ASYMMETRIC;
}

/** Moves one box, with its counterpart if it has one, a short way or anywhere, and now and then the player. */
function vary(board: Board, symmetry: Symmetry, pick: Pick): Board | undefined {
  const oneOf = (cells: readonly number[]): number => cells[pick(cells.length)];
  const cells = board.cells.slice();
  const from = oneOf([...walksFrom(board, WALL).keys()].filter((cell) => cells[cell] & BOX));
  const floor = [...walksFrom({ ...board, player: from }, WALL).keys()];
  const isPaired = symmetry(from) !== from && cells[symmetry(from)] & BOX && floor.includes(symmetry(from));
  const withPartner = (cell: number): number[] => (isPaired ? [cell, symmetry(cell)] : [cell]);
  const isFree = (cell: number): boolean => !(cells[cell] & BOX);
  const open = floor.filter((cell) => withPartner(cell).every(isFree) && !(isPaired && symmetry(cell) === cell));
  if (open.length === 0) return undefined;
  const to = oneOf(pick(2) ? open.slice(0, NEARBY_CELLS) : open);
  for (const cell of withPartner(from)) cells[cell] &= ~BOX;
  for (const cell of withPartner(to)) cells[cell] |= BOX;
  return { ...board, cells, player: isFree(board.player) && pick(4) > 0 ? board.player : oneOf(floor.filter(isFree)) };
}

function climb(start: Scored | undefined, recipe: Recipe, pick: Pick): Generated | undefined {
  if (!start) return undefined;
  const symmetry = symmetryOf(start.board, recipe);
  let current = start;
  let best = start;
  for (let tried = 0; tried < recipe.tries && !recipe.shouldStop?.(`change ${tried + 1} of ${recipe.tries}`); tried++) {
    let board = vary(current.board, symmetry, pick);
    while (board && pick(3) === 0) board = vary(board, symmetry, pick);
    const level = board && scored(board, recipe.nodes, symmetry);
    if (!level || level.score < best.score - SLACK) continue;
    current = level;
    if (level.score > best.score) best = level;
  }
  return best;
}

/** The hardest of a few placements, from the farthest that pulling gets to back towards the goals. */
function pulledApart(room: Board, recipe: Recipe, pick: Pick): Scored | undefined {
  const floor = walksFrom(room, WALL);
  const cells = room.cells.map((cell, at) => {
    if (cell & GOAL) return GOAL | BOX;
    return floor.has(at) ? 0 : cell & WALL;
  });
  const symmetry = symmetryOf(room, recipe);
  const shouldStop = (): boolean => recipe.shouldStop?.('placing the boxes') ?? false;
  const placements = reverseSearch({ ...room, cells }, symmetry, recipe.breadth, pick(2 ** 31), shouldStop).reverse();
  const spacing = Math.ceil(placements.length / STARTS_COMPARED);
  const compared = placements.filter((_, at) => at % spacing === 0);
  // The nearest placement is the quickest to rate, so out of time there is still a level.
  const isRated = (at: number): boolean => at === compared.length - 1 || !shouldStop();
  return compared
    .map((board, at) => (isRated(at) ? scored(board, recipe.nodes, symmetry) : undefined))
    .reduce(better, undefined);
}

/** Keeps a board's walls and goals, and finds a hard place for each box that the player can get to. */
export function placeBoxes(room: Board, recipe: Recipe): Generated | undefined {
  const pick = seededPick(recipe.seed);
  return climb(pulledApart(room, recipe, pick), recipe, pick);
}

/** Places boxes in the most promising of several random rooms. */
export function generate({ width, height, boxes }: Shape, recipe: Recipe): Generated | undefined {
  const pick = seededPick(recipe.seed);
  const trial = { ...recipe, breadth: Math.ceil(recipe.breadth / TRIAL_NARROWING) };
  let best: Scored | undefined;
  for (let rooms = 0, draws = 0; rooms < ROOMS_COMPARED && draws < MOST_ROOM_DRAWS; draws++) {
    if (recipe.shouldStop?.(`room ${rooms + 1} of ${ROOMS_COMPARED}`)) return best;
    const room = randomRoom(width, height, boxes, pick);
    const level = room && pulledApart(room, trial, pick);
    if (level) rooms++;
    best = better(best, level);
  }
  return climb(best && better(best, pulledApart(best.board, recipe, pick)), recipe, pick);
}
