// The window on the field, and the composing of a whole screen.
import { columnOf, field, rowOf } from '../../../engines/snipes/kernel/field';
import { game, player } from '../../../engines/snipes/kernel/state';
import { COLUMNS, Happening, ROWS } from '../../../engines/snipes/terms';
import { drawCounts, drawTime, labelPanel, PANEL_ROWS } from './panels';
import { NARROW, SCREEN, SCREEN_ROWS } from './text';

const VIEW_ROWS: i32 = SCREEN_ROWS - PANEL_ROWS;
/** Jenny scrolling leaves the view still while the player is between these rows of it. */
const HIGHEST_ROW: i32 = 3;
const LOWEST_ROW: i32 = 17;

/** These change no count on the panel, so it is redrawn only for another happening or a new score. */
const UNCOUNTED: i32 = (1 << Happening.BulletFired) | (1 << Happening.SpearFired) | (1 << Happening.Bounced);

/** For the doublewide font: the two characters that show each one, as 0x00RR00LL. The host fills it in. */
export const PAIRS: usize = memory.data(4 * 256, 4);

@unmanaged
class View {
  columns: i32 = 0;
  /** In field cells: as many as the columns, or half with the doublewide font. */
  width: i32 = 0;
  isJenny: bool = false;
  /** The field cell at the top left. */
  left: i32 = 0;
  top: i32 = 0;
  /** As the panel shows it. */
  score: i16 = 0;
}

const view = changetype<View>(memory.data(offsetof<View>()));

function follow(mustCentre: bool): void {
  const x = columnOf(player.cell);
  const y = rowOf(player.cell);
  const column = (x - view.left) & (COLUMNS - 1);
  const row = (y - view.top + ROWS) % ROWS;
  const margin = view.width / 8;
  if (mustCentre || column < margin || column > view.width - 2 - margin) {
    view.left = (x - view.width / 2) & (COLUMNS - 1);
  }
  if (mustCentre || row < HIGHEST_ROW || row > LOWEST_ROW) view.top = (y - VIEW_ROWS / 2 + ROWS) % ROWS;
}

/** Five vectors, written out because the loop would cost as much as the copying. */
function copyNarrowRow(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
  v128.store(to, v128.load(from, 64), 64);
}

function copyRow(to: usize, from: usize, width: i32): void {
  inline.always(copyNarrowRow(to, from));
  if (width > NARROW) inline.always(copyNarrowRow(to + 2 * NARROW, from + 2 * NARROW));
}

/** It copies only whole rows. Where the view wraps, each copy covers what the one before wrote too much. */
function drawField(): void {
  const width = view.width;
  const beforeEdge = COLUMNS - view.left;
  let to = SCREEN + 2 * PANEL_ROWS * width;
  let cell = view.top * COLUMNS + view.left;
  for (let row = 0; row < VIEW_ROWS; row++, to += 2 * width, cell = field.below(cell)) {
    inline.always(copyRow(to, field.address(cell), width));
    if (beforeEdge < width) inline.always(copyRow(to + 2 * beforeEdge, field.address(cell & -COLUMNS), width));
  }
}

function drawFieldDoubled(): void {
  let to = SCREEN + 2 * PANEL_ROWS * view.columns;
  let first = view.top * COLUMNS + view.left;
  for (let row = 0; row < VIEW_ROWS; row++, first = field.below(first)) {
    for (let column = 0; column < view.width; column++, to += 4) {
      const picture = field.at(field.beside(first, column));
      store<u32>(to, load<u32>(PAIRS + 4 * (picture & 0xff)) | ((picture & 0xff00) * 0x10001));
    }
  }
}

function recount(): void {
  view.score = game.score;
  drawCounts(view.columns);
}

/** Begins a game's screen. `letter` and `digit` are the level's characters. */
export function openView(columns: i32, width: i32, isJenny: bool, letter: i32, digit: i32): void {
  view.columns = columns;
  view.width = width;
  view.isJenny = isJenny;
  follow(true);
  labelPanel(columns, letter, digit);
  recount();
}

export function originX(): i32 {
  return view.left;
}

export function originY(): i32 {
  return view.top;
}

export function compose(): void {
  follow(!view.isJenny || (game.happenings & (1 << Happening.Returned)) !== 0);
  drawTime(view.columns);
  if (game.happenings & ~UNCOUNTED || game.score !== view.score) recount();
  if (view.width === view.columns) drawField();
  else drawFieldDoubled();
}
