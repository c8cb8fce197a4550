// The three rows above the maze: the 1982 panel in 40 columns, and ours in 80.
import { hives } from '../../../engines/snipes/kernel/hives';
import { game, player, rules } from '../../../engines/snipes/kernel/state';
import { ghosts, snipes } from '../../../engines/snipes/kernel/swarm';
import { blank, NARROW, print, printNumber, put, SPACE, WIDE, ZERO } from './text';

export const PANEL_ROWS: i32 = 3;

const PLAIN: i32 = 0x17;
const KILLS: i32 = 0x13;
const WARNING: i32 = 0x1c;

function labelNarrow(): void {
  print(0, '\xda\xbf    \xb3         \xb3        \xb3 Skill', PLAIN);
  print(8, '\x01\x1a', KILLS);
  print(18, '\x02', KILLS);
  print(NARROW, '\xc0\xd9    \xb3 \x01\x1a      \xb3 \x02      \xb3 Time', PLAIN);
  print(2 * NARROW + 27, 'Score      0', PLAIN);
}

function labelWide(): void {
  print(1, 'Alive   Hives        Snipes        Ghosts          Level       Time', PLAIN);
  print(WIDE + 1, 'Killed  Hives        Snipes        Ghosts          Lives       Score', PLAIN);
}

/** Draws what stays the same for a whole game. */
export function labelPanel(columns: i32, letter: i32, digit: i32): void {
  blank(PANEL_ROWS * columns, PLAIN);
  if (columns === NARROW) labelNarrow();
  else labelWide();
  const level = columns === NARROW ? 37 : 58;
  put(level, letter, PLAIN);
  put(level + 1, digit, PLAIN);
}

function countNarrow(): void {
  printNumber(3, 2, rules.hives - hives.count, KILLS);
  printNumber(11, 4, game.snipeKills, KILLS);
  printNumber(20, 4, game.ghostKills, KILLS);
  printNumber(NARROW + 3, 2, hives.count, PLAIN);
  printNumber(NARROW + 11, 4, snipes.count, PLAIN);
  printNumber(NARROW + 20, 4, ghosts.count, PLAIN);
  // Quirk: a fixed 0 follows, so the player sees ten times the score.
  printNumber(2 * NARROW + 33, 5, max<i32>(game.score, 0), PLAIN, ZERO);
  const lives = player.lives;
  const colour = lives > 1 ? PLAIN : WARNING;
  put(2 * NARROW, ZERO + lives, colour);
  // Quirk: with more than one life, the original prints a NUL after the digit in place of a space.
  let caption = ' Men Left';
  if (lives > 1) caption = '\x00Men Left';
  else if (lives === 1) caption = ' Man Left';
  print(2 * NARROW + 1, caption, colour);
}

function countWide(): void {
  printNumber(15, 4, hives.count, PLAIN);
  printNumber(29, 4, snipes.count, PLAIN);
  printNumber(43, 4, ghosts.count, PLAIN);
  printNumber(WIDE + 15, 4, rules.hives - hives.count, PLAIN);
  printNumber(WIDE + 29, 4, game.snipeKills, PLAIN);
  printNumber(WIDE + 43, 4, game.ghostKills, PLAIN);
  printNumber(WIDE + 58, 2, player.lives, PLAIN);
  printNumber(WIDE + 70, 5, max<i32>(game.score, 0), PLAIN);
}

export function drawCounts(columns: i32): void {
  if (columns === NARROW) countNarrow();
  else countWide();
}

export function drawTime(columns: i32): void {
  const frame: u32 = game.frame;
  inline.always(printNumber(columns === NARROW ? NARROW + 34 : 70, 5, frame, PLAIN, SPACE));
}
