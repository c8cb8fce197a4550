import { VERDICTS } from '../../engines/gfpoken/check';
import { OUTCOMES, piecesInTray, playerView, stockOf } from '../../engines/gfpoken/game';
import { PHASES } from '../../engines/gfpoken/network/network-game';
import { trayOf } from '../../engines/gfpoken/pieces';
import { pc } from '../../hardware/pc/pc';
import { defineRom, type Rom } from '../../hardware/rig/contract/rom';
import { SCREENS } from './buttons';
import { OPTIONS } from './options';
import { GfpokenProgram } from './program';
import { hintText } from './wording';

/** Mostly on the default board, its frame and its tray. */
function randomStatement(pick: (below: number) => number): string {
  const nearBoard = (): string => (pick(8) ? `${pick(40)} ${1 + pick(12)}` : `${pick(80)} ${pick(24)}`);
  const statements = [
    `click ${nearBoard()}`,
    `click ${nearBoard()} right`,
    `drag ${nearBoard()} ${nearBoard()}`,
    `drag ${36 + pick(5)} ${2 + pick(8)} ${nearBoard()}`,
    'wait 8',
  ];
  return statements[pick(statements.length)];
}

export const gfpoken: Rom = defineRom({
  name: 'gfpoken',
  summary: 'GFingerPoken (1999): find the hidden mirrors by rolling balls at them',
  machine: pc,
  options: OPTIONS,
  boot: (machine, options, report): GfpokenProgram => new GfpokenProgram(machine, options, report),
  probes: {
    tests: {
      help: 'balls fired into the hidden grid',
      type: 'integer',
      read: ({ controller }) => controller.game.tests,
    },
    exit: {
      help: 'the port by which the last ball left the hidden grid, or "eaten", or "none" before the first',
      type: 'mixed',
      pattern: /^(eaten|none)$/,
      read: ({ controller }) => controller.game.shots.at(-1)?.exit ?? 'none',
    },
    rolling: {
      help: '1 while a ball is rolling, else 0',
      type: 'integer',
      read: ({ controller }) => Number(controller.isRolling()),
    },
    tray: { help: 'pieces in the tray', type: 'integer', read: ({ controller }) => piecesInTray(controller.game) },
    outcome: { help: 'how the game stands', values: OUTCOMES, read: ({ controller }) => controller.game.outcome },
    verdict: {
      help: 'what the check found',
      values: ['none', ...VERDICTS],
      read: ({ controller }) => controller.game.judgement?.verdict ?? 'none',
    },
    witness: {
      help: 'after a failed check, the ports that tell the grids apart, with commas between; else "none"',
      type: 'mixed',
      pattern: /^(none|\d+(,\d+)+)$/,
      read: ({ controller }) => {
        const { witness = ['none'] } = controller.game.judgement ?? {};
        return witness.length === 1 ? witness[0] : witness.join();
      },
    },
    screen: { help: 'what is on show', values: SCREENS, read: ({ state }) => state.screen },
    link: {
      help: 'how far a game for two has come',
      values: PHASES,
      read: ({ controller }) => controller.match?.state.phase ?? 'idle',
    },
    turn: {
      help: 'our turn in a game for two',
      values: ['none', 'fresh', 'tested', 'waiting'],
      read: ({ controller: { match } }) => (match?.state.phase === 'playing' ? match.state.turns.us : 'none'),
    },
  },
  events: {
    start: 'another board took the place of the first',
    test: 'a ball went in at PORT and left the hidden grid by EXIT',
    place: 'a piece went from the tray to the board',
    move: 'a piece went to another square',
    flip: 'a piece was clicked',
    remove: 'a piece went back to the tray',
    refused: 'the turn rules, or the end of the game, forbade something',
    check: 'our check gave VERDICT',
    save: 'F2 saved the game',
    open: 'F3 went back to it',
    concluded: "the peer's check ended the game, with OUTCOME for us",
    interrupted: 'a game for two ended with no result',
  },
  invariants: {
    'the tray has no count below 0': ({ controller }) => controller.game.tray.every((count) => count >= 0),
    "the player's pieces are the hidden ones, unless a save says otherwise": ({ controller, setup }) =>
      (setup.load?.warning ?? setup.save?.warning) !== undefined ||
      controller.game.outcome !== 'playing' ||
      stockOf(controller.game).join() === trayOf(controller.game.hidden).join(),
    'a game is checked only with an empty tray': ({ controller }) =>
      !controller.game.judgement || piecesInTray(controller.game) === 0,
    'no port has two in arrows, or two out arrows': ({ controller }) =>
      (['in', 'out'] as const).every((way) => {
        const ports = controller.game.history.flatMap((arrows) => arrows[way] ?? []);
        return new Set(ports).size === ports.length;
      }),
  },
  aim: 'Fire balls into the box, and from where they come out, lay out the same mirrors as it hides.',
  controls: [
    { keys: ['leftbutton'], does: 'fire; pick a tray piece, then a square, or drag it; flip one' },
    { keys: ['rightbutton'], does: 'mark a square' },
    { keys: ['up', 'down', 'left', 'right'], does: 'move the cursor' },
    { keys: ['enter', 'space'], does: 'fire a ball, place the chosen piece, or flip one' },
    { keys: ['tab'], does: 'choose a piece in the tray' },
    { keys: ['g'], does: 'grab a piece, or put it down' },
    { keys: ['delete', 'backspace'], does: 'return a piece to the tray' },
    { keys: ['m'], does: 'mark a square' },
    { keys: ['c'], does: 'check' },
    { keys: ['s'], does: 'swap the solution and your grid' },
    { keys: ['l'], does: 'legend' },
    { keys: ['n'], does: 'new game' },
    { keys: ['f2', 'f3'], does: 'save, open' },
    { keys: ['e'], does: 'end your turn' },
    { keys: ['esc'], does: 'go back' },
    { keys: ['q'], does: 'quit' },
  ],
  hint: ({ controller }) => {
    if (controller.isSettingUp) return { message: 'The game has not begun.' };
    return {
      message: controller.game.outcome === 'playing' ? hintText(playerView(controller.game)) : 'The game is over.',
    };
  },
  randomStatement,
  liveSettings: { 'click-to-place': 'on' },
});
