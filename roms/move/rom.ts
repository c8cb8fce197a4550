import { BOX, GOAL, WALL } from '../../engines/move/board';
import type { Position } from '../../engines/move/rules';
import { hp48sx } from '../../hardware/hp48sx/hp48sx';
import { counted } from '../../hardware/rig/base/text';
import { defineRom, type Rom } from '../../hardware/rig/contract/rom';
import type { PlayerAids } from '../../hardware/rig/live/aids';
import { pointOf } from './board-view';
import { controlsFor } from './controls';
import { hint } from './hint';
import { DEFAULT_KEYS, listText } from './key-list';
import { builtInLevels, OPTIONS } from './options';
import { MODES, MoveProgram } from './program';
import { pushesText } from './solution-reel';

function measured(program: MoveProgram, read: (position: Position) => number): number {
  const { position } = program.attempt.state;
  return position ? read(position) : 0;
}

function count({ cells }: Position, test: (cell: number) => boolean): number {
  return cells.reduce((sum, cell) => sum + Number(test(cell)), 0);
}

function topOfStack({ stack }: MoveProgram): number | string {
  const top = stack.peek() ?? 'empty';
  return typeof top === 'object' ? listText(top) : top;
}

export const move: Rom = defineRom({
  name: 'move',
  summary: 'MOVE (1990): Sokoban on a calculator',
  machine: hp48sx,
  options: OPTIONS,
  boot: (machine, options, report): MoveProgram =>
    new MoveProgram(machine, { ...options, levels: options.levels ?? builtInLevels() }, report),
  probes: {
    level: { help: 'the current level', type: 'integer', read: ({ state }) => state.level },
    moves: { help: 'moves in this level', type: 'integer', read: (game) => measured(game, ({ moves }) => moves) },
    pushes: { help: 'pushes in this level', type: 'integer', read: (game) => measured(game, ({ pushes }) => pushes) },
    solved: { help: 'levels solved so far', type: 'integer', read: ({ state }) => state.solved },
    'last.moves': { help: 'moves in the level last solved', type: 'integer', read: ({ state }) => state.last.moves },
    'last.pushes': { help: 'pushes in the level last solved', type: 'integer', read: ({ state }) => state.last.pushes },
    x: {
      help: "the mover's column, from 0",
      type: 'integer',
      read: (game) => measured(game, (at) => pointOf(at.player, at).x),
    },
    y: {
      help: "the mover's row, from 0",
      type: 'integer',
      read: (game) => measured(game, (at) => pointOf(at.player, at).y),
    },
    misplaced: {
      help: 'boxes not yet on storage',
      type: 'integer',
      read: (game) => measured(game, ({ misplaced }) => misplaced),
    },
    mode: { help: 'what the program is doing', values: MODES, read: ({ state }) => state.mode },
    power: { help: 'the calculator', values: ['on', 'off'], read: ({ machine }) => (machine.lcd.isOn ? 'on' : 'off') },
    stack: {
      help: 'level 1 of the stack: a number, a list or "empty"',
      type: 'mixed',
      pattern: /^(empty|\{.*\})$/,
      read: topOfStack,
    },
    depth: { help: 'items on the stack', type: 'integer', read: ({ stack }) => stack.state.items.length },
    keys: { help: 'the {Keys} list', type: 'text', pattern: /^\{.*\}$/, read: ({ state }) => listText(state.keys) },
    loaded: { help: 'levels in memory', type: 'integer', read: ({ levels }) => levels.count() },
  },
  events: {
    start: 'LEVEL is shown',
    moved: 'the mover walked in DIRECTION: l, u, r or d',
    pushed: 'the mover pushed a box in DIRECTION',
    blocked: 'a step in DIRECTION was refused',
    save: 'STO saved the position',
    restore: 'EVAL went back to it',
    restart: 'the level began again',
    quit: 'MOVE left for the stack',
    off: 'the OFF key was pressed in play',
    solved: 'LEVEL is solved',
    missing: 'MOVE left with LEVEL on the stack',
    loaded: 'LEVEL came from the host',
  },
  invariants: {
    'boxes are as many as goals': (game) =>
      measured(game, (at) => count(at, (cell) => cell === BOX) - count(at, (cell) => cell === GOAL)) === 0,
    'misplaced counts the boxes off storage': (game) =>
      measured(game, (at) => count(at, (cell) => cell === BOX) - at.misplaced) === 0,
    'the mover stands on floor': (game) => measured(game, ({ cells, player }) => cells[player] & (WALL | BOX)) === 0,
  },
  hint,
  aim: 'You are the cross. Push every box (a hollow square) onto a dot, where it turns solid. Boxes cannot be pulled, and the chequered squares are walls.',
  controls: controlsFor(DEFAULT_KEYS),
});

export const MOVE_AIDS: PlayerAids<MoveProgram> = {
  controls: ({ state }) => controlsFor(state.keys),
  figures: ({ attempt }) => {
    const { position } = attempt.state;
    return position ? `${counted(position.moves, 'move')}, ${pushesText(position.pushes)}` : '';
  },
};
