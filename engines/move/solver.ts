// The typed wrapper of the Sokoban solver.
import instantiate, { type Kernel } from '#kernels/solver';
import { BOX, type Board, GOAL, WALL } from './board';
import { type Verdict, verify } from './solution';
import { DIRECTIONS, movesFor, type Push, walksFrom } from './walk';

export interface Limits {
  /** How many positions may be tried. The same number always gives the same answer. */
  readonly nodes?: number;
  /** How many of them go to the search for a short solution, before the others join in. */
  readonly opening?: number;
  /** For the search itself. */
  readonly megabytes?: number;
  /** Asked every few milliseconds, with the positions tried so far. */
  readonly shouldStop?: (nodes: number) => boolean;
}

type Ending =
  | { readonly result: 'solved'; readonly solution: Verdict }
  | { readonly result: 'unsolvable' }
  | { readonly result: 'gave-up'; readonly limit: 'nodes' | 'time' | 'memory' | 'size' };

export type Answer = Ending & { readonly nodes: number };

/** The kernel's statuses. */
const SEARCHING = 0;
const SOLVED = 1;
const UNSOLVABLE = 2;
const MOST_BOXES = 512;
/** Boxes times cells: the size of the distance tables, and the most work that one position can take. */
const LARGEST_SIZE: number = 2 ** 20;
/** The set-up's tables, for each unit of size. */
const TABLE_BYTES = 160;
const SIZE_PER_CHUNK: number = 2 ** 19;
const MOST_NODES: number = 2 ** 31 - 1;
/** The kernel's addresses have 32 bits, and its memory doubles as it grows. */
const MOST_MEGABYTES = 2000;
const DEFAULT_OPENING = 1000;
const DEFAULT_MEGABYTES = 256;

let instance: Kernel | undefined;

function kernelWith(cells: Uint8Array): Kernel {
  instance ??= instantiate();
  new Uint8Array(instance.memory.buffer, instance.gridStart()).set(cells);
  return instance;
}

const boxesIn = (cells: Uint8Array): number => cells.reduce((count, cell) => count + Number((cell & BOX) !== 0), 0);
const isTooLarge = (boxes: number, cells: Uint8Array): boolean =>
  boxes > MOST_BOXES || boxes * cells.length > LARGEST_SIZE;

/** The board with walls wherever the player can never go. Nothing if that hides a box or goal with work left. */
function withinReach(board: Board): Uint8Array | undefined {
  const inside = walksFrom(board, WALL);
  if (board.cells.some((cell, at) => (cell === BOX || cell === GOAL) && !inside.has(at))) return undefined;
  return board.cells.map((cell, at) => (inside.has(at) ? cell : WALL));
}

/** Replays what the kernel found under the game's own rules, so that a fault in it cannot pass for a solution. */
function replayed(board: Board, found: Kernel): Verdict {
  const pushes = Array.from({ length: found.pushCount() }, (_, index): Push => {
    const stance = found.pushAt(index);
    // The box goes away from the player's side.
    return { box: stance >> 2, direction: DIRECTIONS[(stance + 2) % DIRECTIONS.length] };
  });
  const verdict = verify(board, { line: 1, text: movesFor(board, pushes) });
  if (verdict.result !== 'solved') throw new Error("the solver's solution does not replay");
  return verdict;
}

function search(board: Board, started: Kernel, chunk: number, { nodes = MOST_NODES, shouldStop }: Limits): Ending {
  for (let tried = 0; tried < Math.min(nodes, MOST_NODES); tried = started.positionsTried()) {
    const status = started.advance(Math.min(chunk, nodes - tried));
    if (status === SOLVED) return { result: 'solved', solution: replayed(board, started) };
    if (status === UNSOLVABLE) return { result: 'unsolvable' };
    if (status !== SEARCHING) return { result: 'gave-up', limit: 'memory' };
    if (shouldStop?.(started.positionsTried())) return { result: 'gave-up', limit: 'time' };
  }
  return { result: 'gave-up', limit: 'nodes' };
}

/** A win needs a push, so a board with every box on a goal is solved only by disturbing and restoring it. */
export function solve(board: Board, limits: Limits = {}): Answer {
  const cells = withinReach(board);
  const boxes = cells && boxesIn(cells);
  if (!cells || !boxes) return { result: 'unsolvable', nodes: 0 };
  const size = boxes * cells.length;
  const memoryBytes = Math.min(limits.megabytes ?? DEFAULT_MEGABYTES, MOST_MEGABYTES) * 2 ** 20;
  if (isTooLarge(boxes, cells)) return { result: 'gave-up', limit: 'size', nodes: 0 };
  if (size * TABLE_BYTES > memoryBytes) return { result: 'gave-up', limit: 'memory', nodes: 0 };
  const kernel = kernelWith(cells);
  kernel.begin(board.width, board.height, board.player, limits.opening ?? DEFAULT_OPENING, memoryBytes);
  const ending = search(board, kernel, Math.ceil(SIZE_PER_CHUNK / size), limits);
  return { ...ending, nodes: kernel.positionsTried() };
}

/** Positions that lie one, two and more straight pulls away from a solved one, the best of `breadth` at each step. */
export function reverseSearch(
  solved: Board,
  counterpartOf: (cell: number) => number,
  breadth: number,
  seed: number,
  shouldStop?: () => boolean,
): Board[] {
  const cells = withinReach(solved);
  const boxes = cells && boxesIn(cells);
  if (!cells || !boxes || isTooLarge(boxes, cells)) return [];
  const kernel = kernelWith(cells);
  new Uint16Array(kernel.memory.buffer, kernel.counterpartsStart()).set([...cells.keys()].map(counterpartOf));
  kernel.beginReverseSearch(solved.width, solved.height, breadth, seed, DEFAULT_MEGABYTES * 2 ** 20);
  while (kernel.advanceReverseSearch(Math.ceil(SIZE_PER_CHUNK / (boxes * cells.length))) && !shouldStop?.());
  const length = kernel.placementCount();
  const emptied = solved.cells.map((cell, at) => (cells[at] & BOX ? GOAL : cell));
  return Array.from({ length }, (_, placement) => {
    const filled = emptied.slice();
    for (let box = 0; box < boxes; box++) filled[kernel.placementBox(placement, box)] |= BOX;
    return { ...solved, cells: filled, player: kernel.placementPlayer(placement) };
  });
}
