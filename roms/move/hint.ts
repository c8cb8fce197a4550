// The hint: the walk to the next push of a solution, and that push.

import { BOX, type Board, boardOf } from '../../engines/move/board';
import { type Direction, startOf, step } from '../../engines/move/rules';
import { expandedLength } from '../../engines/move/run-length';
import { verify } from '../../engines/move/solution';
import { solve } from '../../engines/move/solver';
import { type Push, pushesIn, stepsFor } from '../../engines/move/walk';
import { grouped } from '../../hardware/rig/base/text';
import type { Hint } from '../../hardware/rig/contract/rom';
import { keyFor } from './key-list';
import type { MoveProgram } from './program';

/** About a second's search, at most. Larger boards get fewer positions, since each takes longer. */
const MOST_NODES = 60_000;
const MOST_WORK = 400_000_000;
const MEGABYTES = 128;
/** In moves. Finding the player's place in a longer solution would take longer than a search. */
const LONGEST_FOLLOWED = 20_000;
const WORDS: Readonly<Record<Direction, string>> = { l: 'left', u: 'up', r: 'right', d: 'down' };

interface Route {
  readonly start: Board;
  readonly pushes: readonly Push[];
}

/** Hints keep to one solution while the player does. A fresh search each time could undo its own last push. */
const lastRoutes = new WeakMap<MoveProgram, Route>();

function hasSameCells(one: Board, other: Board): boolean {
  const { cells, width } = other;
  return one.width === width && one.cells.length === cells.length && one.cells.every((cell, at) => cell === cells[at]);
}

/** What is left of a route from the last point at which it passes through this position. */
function restOf({ start, pushes }: Route, position: Board): Route | undefined {
  const walker = startOf(start);
  let joined: number | undefined;
  pushes.forEach((push, index) => {
    if (hasSameCells(walker, position) && stepsFor(position, push)) joined = index;
    for (const direction of stepsFor(walker, push) ?? []) step(walker, direction);
  });
  return joined === undefined ? undefined : { start: startOf(position), pushes: pushes.slice(joined) };
}

/** The first good solution that the level's own file gives. */
function publishedRoute({ levels, state }: MoveProgram): Route | undefined {
  const level = levels.collection.levels[state.level - 1];
  if (!level || level.error) return undefined;
  const start = boardOf(level.rows);
  for (const solution of level.solutions) {
    if ((expandedLength(solution.text) ?? 0) > LONGEST_FOLLOWED) continue;
    const { result, lurd } = verify(start, solution);
    if (result === 'solved') return { start, pushes: pushesIn(start, lurd) };
  }
  return undefined;
}

function knownRoute(program: MoveProgram, position: Board): Route | undefined {
  const last = lastRoutes.get(program);
  const rest = last && restOf(last, position);
  if (rest) return rest;
  const published = publishedRoute(program);
  return published && restOf(published, position);
}

function follow(program: MoveProgram, route: Route): Hint {
  lastRoutes.set(program, route);
  const [push] = route.pushes;
  const left = route.pushes.length - 1;
  return {
    message: `Push ${WORDS[push.direction]}: ${left === 0 ? 'that is the last' : `${grouped(left)} more to go`}.`,
    keys: stepsFor(route.start, push)?.map((direction) => keyFor(direction, program.state.keys)),
  };
}

export function hint(program: MoveProgram): Hint {
  const { position, look } = program.attempt.state;
  if (!program.machine.lcd.isOn) return { message: 'The calculator is off.' };
  if (program.state.mode !== 'play' || !position) return { message: 'No level is in play.' };
  if (look) return { message: 'Stop looking around first: press left shift.' };
  const known = knownRoute(program, position);
  if (known) return follow(program, known);
  const boxes = position.cells.filter((cell) => cell & BOX).length;
  const nodes = Math.min(MOST_NODES, Math.ceil(MOST_WORK / (boxes * position.cells.length)));
  const answer = solve(position, { nodes, megabytes: MEGABYTES });
  if (answer.result === 'unsolvable') return { message: 'This position is lost: go back, or restart the level.' };
  if (answer.result === 'gave-up') return { message: 'No hint: a short search found no solution from here.' };
  return follow(program, { start: startOf(position), pushes: pushesIn(position, answer.solution.lurd) });
}
