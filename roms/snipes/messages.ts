// What is written over the game while it stands still.
import type { TextScreen } from '../../hardware/pc/vga/text-screen';

const PANEL_ROW = 2;
const ON_PANEL = 0x1e;
const ON_BLACK = 0x07;

export const PAUSED = 'Paused - press Enter';
export const PLAY_AGAIN = 'Play again? (y/n)';

export function verdictOf(outcome: string): string {
  return outcome === 'won' ? 'You win.' : 'The snipes win.';
}

/** Each line has a cleared row of its own at the foot of the screen. */
export function printAtFoot(vga: TextScreen, lines: readonly string[]): void {
  const top = vga.rows - lines.length;
  for (const [at, line] of lines.entries()) vga.print(0, top + at, line.padEnd(vga.columns), ON_BLACK);
}

/** The 80-column panel has a row for messages, and the 40-column one has none to spare. */
export function printMessage(vga: TextScreen, message: string): void {
  if (vga.columns === 80) vga.print(1, PANEL_ROW, message, ON_PANEL);
  else printAtFoot(vga, [message]);
}
