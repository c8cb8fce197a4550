// One game: the two grids, the tray, and all that a player can do to them.
import { checkRing, checkSoundly, type Judgement } from './check';
import type { Grid, Size } from './grid';
import type { Puzzle } from './grid-fitter';
import { FLOOR, kindOf, nextOf, phasesOf, type Rules, trayOf, usesLoopRule } from './pieces';
import { fire, type Shot, seenExitOf } from './tracer';

export const OUTCOMES = ['playing', 'won', 'lost', 'undecided'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** None, circle, triangle, square. */
export const MARK_COUNT = 4;
export const BALL_COLOURS = 4;
const REMEMBERED_SHOTS = 1000;

/** What a save holds. The layers have a byte a square, in reading order. */
export interface Position extends Size {
  hidden: Uint8Array;
  player: Uint8Array;
  readonly marks: Uint8Array;
  readonly tray: number[];
}

export interface GameState extends Position {
  readonly rules: Rules;
  readonly detect: boolean;
  /** The arrows of each ball colour. */
  readonly history: { in: number | null; out: number | null }[];
  tests: number;
  /** The latest tests, oldest first. */
  shots: readonly Shot[];
  outcome: Outcome;
  judgement: Judgement | null;
  /** Whether the grids have traded places, so that `player` is the solution. */
  swapped: boolean;
}

/** All that a player knows. Hints and the solver get this, and never the game. */
export interface PlayerView {
  readonly puzzle: Puzzle;
  readonly grid: Grid;
  readonly shots: readonly Shot[];
}

export type Edit =
  | { readonly action: 'place'; readonly kind: number; readonly cell: number }
  | { readonly action: 'move'; readonly cell: number; readonly to: number }
  | { readonly action: 'flip' | 'remove'; readonly cell: number };

export function startingPosition({ width, height, codes }: Grid): Position {
  const blank = (): Uint8Array => new Uint8Array(codes.length);
  return { width, height, hidden: codes, player: blank(), marks: blank(), tray: trayOf(codes) };
}

export function newGame({ width, height, hidden, player, marks, tray }: Position, rules: Rules): GameState {
  return {
    width,
    height,
    hidden: hidden.slice(),
    player: player.slice(),
    marks: marks.slice(),
    tray: [...tray],
    rules,
    detect: usesLoopRule(rules, hidden),
    history: Array.from({ length: BALL_COLOURS }, () => ({ in: null, out: null })),
    tests: 0,
    shots: Object.freeze([]),
    outcome: 'playing',
    judgement: null,
    swapped: false,
  };
}

export function layerOf(position: Position, layer: 'hidden' | 'player' | 'marks'): Grid {
  return { width: position.width, height: position.height, codes: position[layer] };
}

/** The player's pieces of each kind, placed or not. */
export function stockOf({ player, tray }: Position): number[] {
  return trayOf(player).map((placed, kind) => placed + tray[kind]);
}

export function piecesInTray({ tray }: Position): number {
  return tray.reduce((sum, count) => sum + count);
}

export function playerView(game: GameState): PlayerView {
  const { width, height, rules, shots } = game;
  return {
    puzzle: { width, height, rules, tray: stockOf(game) },
    grid: { width, height, codes: game.player.slice() },
    shots,
  };
}

/** Makes the edit if it can be made, and says whether it could. */
export function applyEdit({ player, tray }: GameState, edit: Edit): boolean {
  const code = player[edit.cell];
  if (edit.action === 'place') {
    if (code !== FLOOR || !(tray[edit.kind] > 0)) return false;
    tray[edit.kind]--;
    player[edit.cell] = phasesOf(edit.kind)[0];
    return true;
  }
  if (code === FLOOR || (edit.action === 'move' && player[edit.to] !== FLOOR)) return false;
  player[edit.cell] = edit.action === 'flip' ? nextOf(code) : FLOOR;
  if (edit.action === 'move') player[edit.to] = code;
  else if (edit.action === 'remove') tray[kindOf(code)]++;
  return true;
}

export function stepMark({ marks }: GameState, cell: number): void {
  marks[cell] = (marks[cell] + 1) % MARK_COUNT;
}

/** Rolls a ball through one grid, which it changes for good. */
export function rollThrough(
  game: GameState,
  layer: 'hidden' | 'player',
  port: number,
): Shot & { readonly steps: number } {
  const { exits, steps, codes } = fire({ grid: layerOf(game, layer), detect: game.detect, ports: [port] });
  game[layer].set(codes);
  return { port, exit: seenExitOf(exits[0]), steps: steps[0] };
}

/** Rolls the unseen ball of a test, and gives its colour the arrows. A newer arrow replaces an older in its place. */
export function testHidden(game: GameState, port: number): Shot {
  const { exit } = rollThrough(game, 'hidden', port);
  for (const arrows of game.history) {
    if (arrows.in === port) arrows.in = null;
    if (arrows.out === exit) arrows.out = null;
  }
  game.history[game.tests++ % BALL_COLOURS] = { in: port, out: exit === 'eaten' ? null : exit };
  game.shots = Object.freeze([...game.shots.slice(1 - REMEMBERED_SHOTS), { port, exit }]);
  return { port, exit };
}

export function swapGrids(game: GameState): void {
  [game.hidden, game.player] = [game.player, game.hidden];
  game.swapped = !game.swapped;
}

/** Ends the game, and shows the solution unless the player's grid is the same. */
export function conclude(game: GameState, outcome: Outcome): void {
  game.outcome = outcome;
  if (game.judgement?.verdict !== 'identical') swapGrids(game);
}

const OUTCOME_OF: Readonly<Record<Judgement['verdict'], Outcome>> = {
  identical: 'won',
  equivalent: 'won',
  different: 'lost',
  undecided: 'undecided',
};

export function checkGame(game: GameState): Judgement {
  const hidden = layerOf(game, 'hidden');
  const player = layerOf(game, 'player');
  const { verdict, witness } =
    game.rules === 'exact' ? checkSoundly(hidden, player) : checkRing(hidden, player, game.detect);
  game.judgement = Object.freeze({ verdict, witness });
  conclude(game, OUTCOME_OF[verdict]);
  return game.judgement;
}
