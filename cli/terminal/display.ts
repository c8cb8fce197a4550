// Lays the window out: the machine's screen, a status line under it, and a panel over it when there is one.

import { inert } from '../../hardware/rig/base/text';
import { type Cells, textOfRow } from '../../hardware/rig/contract/machine';
import type { Picture, Point } from '../../hardware/rig/contract/picture';
import type { Session } from '../../hardware/rig/run/session';
import { Canvas, type ColourDepth, type ScreenView } from './canvas';
import { RowScroll } from './row-scroll';
import { viewOf } from './screen-view';

export interface Overlay {
  readonly status: string;
  /** A notice takes the screen's last row if there is no room below it. */
  readonly isNotice: boolean;
  readonly panel?: readonly string[];
}

const PANEL_INK = 0xffffff;
const PANEL_PAPER = 0x303060;
const STATUS_INK = 0x909090;
/** A text screen of any height scrolls in a window of this many rows. */
const LEAST_TEXT_ROWS = 24;
/** What we count on a terminal to take in. */
const CHARACTERS_A_MS = 500;

function colourDepth(): ColourDepth {
  if (process.env.NO_COLOR) return 'none';
  return /truecolor|24bit/.test(process.env.COLORTERM ?? '') ? 'true' : '256';
}

function drawPanel(canvas: Canvas, lines: readonly string[]): void {
  const width = Math.max(...lines.map((line) => line.length)) + 2;
  const framed = [
    `┌${'─'.repeat(width)}┐`,
    ...lines.map((line) => `│ ${line.padEnd(width - 1)}│`),
    `└${'─'.repeat(width)}┘`,
  ];
  const left = Math.max(0, (canvas.columns - width - 2) >> 1);
  const top = Math.max(0, (canvas.rows - framed.length) >> 1);
  for (const [at, line] of framed.entries()) canvas.write(left, top + at, line, PANEL_INK, PANEL_PAPER);
}

/** Whether the program is doing nothing with this row. */
function isFree(cells: Cells, row: number): boolean {
  const { columns, cursor = -1 } = cells;
  return textOfRow(cells, row).trim() === '' && Math.floor(cursor / columns) !== row;
}

export class Display {
  /** Whether the screen fitted the window when it was last drawn. */
  fits = true;
  /** Whether the window was too short for all its rows. */
  scrolls = false;
  private readonly rowScroll = new RowScroll();
  private shown?: Canvas;
  private busyUntil = 0;
  private placed?: { readonly view: ScreenView; readonly left: number; readonly top: number };

  /** Whether the terminal may still be taking in what was last drawn. */
  get isBusy(): boolean {
    return performance.now() < this.busyUntil;
  }

  /** The lines that a panel can have, within its frame. */
  get panelRows(): number {
    return (this.shown?.rows ?? LEAST_TEXT_ROWS) - 2;
  }

  forget(): void {
    this.shown = undefined;
  }

  scroll(): void {
    this.rowScroll.next();
  }

  pointAt(column: number, row: number): Point | undefined {
    if (!this.placed) return undefined;
    const { view, left, top } = this.placed;
    return view.pointAt(Math.max(0, column - left), Math.max(0, row - top));
  }

  draw(session: Session, { status, isNotice, panel }: Overlay, refresh?: Picture): void {
    // A pseudo-terminal that nobody has sized reports zero.
    const columns = process.stdout.columns || 80;
    const rows = process.stdout.rows || 26;
    const canvas = new Canvas(columns, rows, colourDepth());
    const view = viewOf(session, columns, rows - 1, refresh);
    const leastRows = view.cells ? Math.min(view.rows - 1, LEAST_TEXT_ROWS) : view.rows;
    this.fits = view.columns <= columns && leastRows <= rows;
    this.scrolls = this.fits && rows < view.rows;
    if (this.scrolls && view.cells) this.rowScroll.follow(view.cells, rows);
    if (this.fits) {
      const left = (columns - view.columns) >> 1;
      const top = this.scrolls ? -this.rowScroll.offset : Math.max(0, (rows - view.rows - 1) >> 1);
      // With no room for the status line, nothing else would tell of the hidden row or of any key.
      const isRowLent = this.scrolls && view.cells !== undefined && isFree(view.cells, rows - 1 - top);
      const statusLeft = Math.max(0, Math.min(left, columns - inert(status).length));
      const statusRow = top + view.rows;
      this.placed = { view, left, top };
      view.draw(canvas, left, top);
      if (isNotice) canvas.write(statusLeft, Math.min(statusRow, rows - 1), status, PANEL_INK, PANEL_PAPER);
      else canvas.write(statusLeft, isRowLent ? rows - 1 : statusRow, status, STATUS_INK);
      if (panel) drawPanel(canvas, panel);
    } else {
      const lines = [
        'The window is too small.',
        `It is ${columns}x${rows}, and this`,
        `game needs ${view.columns}x${leastRows}.`,
        'Enlarge it, or',
        'press Ctrl-C.',
      ];
      for (const [row, line] of lines.entries()) canvas.write(0, row, line);
    }
    const changes = canvas.changesFrom(this.shown);
    process.stdout.write(changes);
    this.busyUntil = performance.now() + changes.length / CHARACTERS_A_MS;
    this.shown = canvas;
  }
}
