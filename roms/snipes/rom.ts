import { OUTCOMES } from '../../engines/snipes/game';
import { Gauge, Kind } from '../../engines/snipes/terms';
import { defineRom, type Probe, type Rom } from '../../hardware/rig/contract/rom';
import type { PlayerAids } from '../../hardware/rig/live/aids';
import { BOOST_KEY, FIRE_KEYS, MOVE_KEYS } from './controls';
import { EVENTS } from './events';
import { INVARIANTS } from './invariants';
import { snipesPc } from './machine';
import { OPTIONS } from './options';
import { MODES, SnipesProgram } from './program';

const gauge = (help: string, which: Gauge): Probe<SnipesProgram> => ({
  help,
  type: 'integer',
  read: ({ game }) => game.read(which),
});
const count = (help: string, kind: Kind): Probe<SnipesProgram> => ({
  help,
  type: 'integer',
  read: ({ game }) => game.count(kind),
});

const KEYPAD_MOVES: Readonly<Record<number, string>> = { 8: 'up', 2: 'down', 5: 'down', 4: 'left', 6: 'right' };

function newestBullet({ game }: SnipesProgram): readonly number[] {
  return game.list(Kind.Shots).findLast(([, , , isBullet]) => isBullet) ?? [-1, -1];
}

export const snipes: Rom = defineRom({
  name: 'snipes',
  summary: 'Snipes (1982): shoot the hives in a text-mode maze',
  machine: snipesPc,
  options: OPTIONS,
  boot: (machine, options, report): SnipesProgram => new SnipesProgram(machine, options, report),
  probes: {
    score: gauge('the score; the 1982 screen shows ten times this', Gauge.Score),
    lives: gauge('lives left', Gauge.Lives),
    x: gauge("the player's left column, 0 to 127", Gauge.X),
    y: gauge("the player's top row, 0 to 119", Gauge.Y),
    hives: count('hives left', Kind.Hives),
    snipes: count('snipes alive', Kind.Snipes),
    ghosts: count('ghosts alive', Kind.Ghosts),
    shots: count('bullets and spears in flight', Kind.Shots),
    outcome: { help: 'how the game stands', values: OUTCOMES, read: ({ game }) => game.outcome },
    mode: { help: 'what the program is doing', values: MODES, read: ({ state }) => state.mode },
    level: {
      help: 'the level being played, from A1 to Z9',
      type: 'text',
      pattern: /^[A-Z][1-9]$/,
      read: ({ state }) => state.level,
    },
    frames: { help: 'frames played in this game', type: 'integer', read: ({ state }) => state.frames },
    walls: gauge('wall cells standing', Gauge.Walls),
    tone: {
      help: "the speaker's divisor, or 0 for silence",
      type: 'integer',
      read: ({ machine }) => machine.timer.state.speakerDivisor,
    },
    'bullet.x': {
      help: "the newest bullet's column, or -1",
      type: 'integer',
      read: (program) => newestBullet(program)[0],
    },
    'bullet.y': {
      help: "the newest bullet's row, or -1",
      type: 'integer',
      read: (program) => newestBullet(program)[1],
    },
    'view.x': {
      help: 'the column of the field at the left of the view',
      type: 'integer',
      read: ({ game }) => game.origin.x,
    },
    'view.y': {
      help: 'the row of the field at the top of the view',
      type: 'integer',
      read: ({ game }) => game.origin.y,
    },
  },
  events: EVENTS,
  invariants: INVARIANTS,
  aim: 'Shoot every hive, and every snipe that comes out of them.',
  controls: [
    { keys: MOVE_KEYS, does: 'move; two for a diagonal' },
    { keys: FIRE_KEYS, does: 'fire; two for a diagonal' },
    { keys: [BOOST_KEY], does: 'run, without firing' },
    { keys: ['ctrl', 'z'], does: 'pause until Enter' },
    { keys: ['enter'], does: 'go on' },
    { keys: ['y'], does: 'play again' },
    { keys: ['f1', 'f2'], does: 'switch sound; shot sounds' },
    {
      keys: ['esc'],
      does: 'give up',
      asks: ({ state: { mode } }) => (mode === 'playing' || mode === 'paused' ? 'Give up this game?' : undefined),
    },
  ],
  // The keys that end a game are rare, so that random play gets somewhere before it meets one.
  randomStatement: (pick) => {
    if (pick(100) === 0) return ['press esc', 'press ctrl+z', 'press y enter'][pick(3)];
    return pick(2)
      ? `hold ${MOVE_KEYS[pick(4)]} ${FIRE_KEYS[pick(4)]}\nwait ${pick(12)}`
      : `release ${[...MOVE_KEYS, ...FIRE_KEYS].join(' ')}`;
  },
  commandLine: {
    argument: 'level',
    flags: {
      c: { help: '80 columns, as with ncurses', set: { display: 'curses' } },
      d: { help: '80 columns in the doublewide font', set: { display: 'doublewide' } },
      s: { help: 'the 40-column screen of 1982, as with svgalib', set: { display: 'svgalib' } },
      x: { help: 'the 80-column screen, as in an X window', set: { display: 'x' } },
      j: { help: 'Jenny scrolling', set: { jenny: 'on' } },
      k: { help: 'safe keyboard: do without key releases', asks: 'plain-keyboard' },
      q: { help: 'no sound effects', set: { quiet: 'on' } },
      v: { help: 'print the version', asks: 'version' },
    },
  },
});

export const SNIPES_AIDS: PlayerAids<SnipesProgram> = {
  latching: {
    axes: [
      ['up', 'down'],
      ['left', 'right'],
    ],
    stop: 'period',
    // A terminal may send the keypad's digits as it does the others.
    synonyms: Object.fromEntries(
      Object.entries(KEYPAD_MOVES).flatMap(([digit, key]) => [
        [digit, key],
        [`kp${digit}`, key],
      ]),
    ),
    bursts: { w: ['w'], a: ['a'], s: ['s'], d: ['d'], q: ['w', 'a'], e: ['w', 'd'], z: ['s', 'a'], c: ['s', 'd'] },
    toggle: BOOST_KEY,
    applies: ({ state }) => state.mode === 'playing',
  },
};
