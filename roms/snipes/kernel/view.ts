// The window on the field, and the composing of a whole screen.
import { columnOf, field, rowOf } from '../../../engines/snipes/kernel/field';
import { playFrame, tone } from '../../../engines/snipes/kernel/game';
import { game, player } from '../../../engines/snipes/kernel/state';
import { COLUMNS, Happening, ROWS } from '../../../engines/snipes/terms';
import { TONE_SHIFT } from '../terms';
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

/** Forty cells of each row, written out because a loop would cost as much as the copying. */
function copyRows(screen: usize, cell: i32, rows: i32, pitch: i32): void {
  const end = screen + rows * pitch;
  for (let to = screen, from = field.address(cell); to < end; to += pitch, from += 2 * COLUMNS) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
    v128.store(to, v128.load(from, 48), 48);
    v128.store(to, v128.load(from, 64), 64);
  }
}

/** Forty columns of the view. Cells that lie past the field's right edge are left wrong. */
function drawBand(column: i32): void {
  const pitch = 2 * view.columns;
  const screen = SCREEN + PANEL_ROWS * pitch + 2 * column;
  const left = columnOf(view.left + column);
  const aboveEdge = min(ROWS - view.top, VIEW_ROWS);
  const top = view.top * COLUMNS + left;
  inline.always(copyRows(screen, top, aboveEdge, pitch));
  if (aboveEdge < VIEW_ROWS) copyRows(screen + aboveEdge * pitch, left, VIEW_ROWS - aboveEdge, pitch);
}

const LANES: i32 = 8;
const LANE_NUMBERS: usize = memory.data<i16>([0, 1, 2, 3, 4, 5, 6, 7], 16);

/** Eight columns of the view. Cells that lie past the field's right edge come from the start of the same row. */
function drawStrip(column: i32): void {
  const left = columnOf(view.left + column);
  const isBeforeEdge = i16x8.lt_s(v128.load(LANE_NUMBERS), i16x8.splat(i16(COLUMNS - left)));
  const pitch = 2 * view.columns;
  const end = SCREEN + SCREEN_ROWS * pitch;
  let cell = view.top * COLUMNS + left;
  for (let to = SCREEN + PANEL_ROWS * pitch + 2 * column; to < end; to += pitch, cell = field.below(cell)) {
    const wrapped = field.address(cell - COLUMNS);
    v128.store(to, v128.bitselect(v128.load(wrapped, 2 * COLUMNS), v128.load(wrapped), isBeforeEdge));
  }
}

/** Whole bands are quickest. The strips from the field's edge to the end of its band are then drawn again. */
function drawField(): void {
  const edge = COLUMNS - view.left;
  for (let first = 0; first < view.columns; first += NARROW) {
    inline.always(drawBand(first));
    if (edge > first) for (let column = edge & -LANES; column < first + NARROW; column += LANES) drawStrip(column);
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

/** A tick's work in one call from the host. Gives the frame's happenings, with its tone above them. */
export function playShownFrame(input: u32, withShotSounds: i32): i32 {
  const happenings = playFrame(input);
  compose();
  return happenings | (tone(withShotSounds !== 0) << TONE_SHIFT);
}
