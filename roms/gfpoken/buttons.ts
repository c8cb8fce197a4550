// The bottom row: a button for each command, which a click or its key presses.
import { piecesInTray } from '../../engines/gfpoken/game';
import { BLACK, DARK_GREY, ink, WHITE } from './colours';
import type { GameController } from './game-controller';
import { BUTTON_ROW } from './layout';
import type { Painter } from './painter';

export const SCREENS = ['board', 'configuration', 'legend', 'quitting', 'off'] as const;
export type Screen = (typeof SCREENS)[number];

export interface Button {
  readonly key: string;
  readonly label: string;
  readonly column: number;
  readonly isOffered: boolean;
}

const button = (key: string, label: string, column: number, isOffered = true): Button => ({
  key,
  label,
  column,
  isOffered,
});

/** Quit is far from End turn, since the original's was once easy to hit by accident. */
export function buttonsOf(screen: Screen, controller: GameController): Button[] {
  if (screen === 'configuration') return [button('enter', 'Enter OK', 0), button('esc', 'Esc Cancel', 11)];
  if (screen === 'quitting') return [button('y', 'Y Quit', 0), button('esc', 'Esc Play on', 11)];
  if (screen !== 'board') return screen === 'legend' ? [button('esc', 'Esc Back', 0)] : [];
  const { game, match, isLinked } = controller;
  const isPlaying = game.outcome === 'playing';
  return [
    button('e', 'E End turn', 0, isPlaying && match?.state.phase === 'playing' && !match.objection('end')),
    button('c', 'C Check', 13, isPlaying && piecesInTray(game) === 0 && !match?.objection('check')),
    button('s', 'S Swap', 23, controller.canSwap),
    button('l', 'L Legend', 32),
    button('n', 'N New', 43, !isLinked),
    button('f2', 'F2 Save', 51, !isLinked),
    button('f3', 'F3 Open', 61, !isLinked),
    button('q', 'Q Quit', 72),
  ];
}

export function buttonAt(buttons: readonly Button[], x: number): Button | undefined {
  return buttons.find(({ column, label }) => x >= column && x < column + label.length + 2);
}

export function drawButtons(painter: Painter, buttons: readonly Button[]): void {
  for (const { label, column, isOffered } of buttons) {
    painter.text(column, BUTTON_ROW, ` ${label} `, isOffered ? ink(WHITE, DARK_GREY) : ink(DARK_GREY, BLACK));
  }
}
