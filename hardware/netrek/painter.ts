// Turns a display list into pixels. Everything is built from horizontal runs, and nothing is blended.
import type { Picture } from '../rig/contract/picture';
import { CELL_WIDTH, PALETTE, type Pane, type Shape } from './display-list';
import { glyphOf } from './font';

const DASH = 3;
/** For a shorter run, a loop is faster than a call to `fill`. */
const WORTH_A_FILL = 24;

/** Fills one row of a pane from `left` to `right`, both included. */
type Run = (y: number, left: number, right: number) => void;

function drawLine(run: Run, x: number, y: number, toX: number, toY: number, isDashed: boolean): void {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  for (let step = 0; step <= steps; step++) {
    if (isDashed && step % (2 * DASH) >= DASH) continue;
    const column = Math.round(x + ((toX - x) * step) / steps);
    run(Math.round(y + ((toY - y) * step) / steps), column, column);
  }
}

/** Half the width of a disc at a height from its centre, or -1 above it. */
function halfChord(radius: number, height: number): number {
  return Math.abs(height) > radius ? -1 : Math.floor(Math.sqrt(radius * radius + radius - height * height));
}

function drawCircle(run: Run, x: number, y: number, radius: number, isFilled: boolean): void {
  for (let height = -radius; height <= radius; height++) {
    const outer = halfChord(radius, height);
    const inner = isFilled ? 0 : Math.min(outer, halfChord(radius, Math.abs(height) + 1) + 1);
    run(y + height, x - outer, x - inner);
    run(y + height, x + inner, x + outer);
  }
}

/** A row has only a few crossings, for which this is far quicker than `sort`. */
function insertInOrder(columns: number[], column: number): void {
  let at = columns.length;
  for (; at > 0 && columns[at - 1] > column; at--) columns[at] = columns[at - 1];
  columns[at] = column;
}

/** The inside by the even-odd rule, and the outline too, so that thin parts do not vanish. */
function drawPolygon(run: Run, corners: readonly number[]): void {
  const top = Math.min(...corners.filter((_, at) => at % 2 === 1));
  const crossings: number[][] = [];
  for (let at = 0; at < corners.length; at += 2) {
    const next = (at + 2) % corners.length;
    const x = corners[at];
    const y = corners[at + 1];
    const toX = corners[next];
    const toY = corners[next + 1];
    drawLine(run, x, y, toX, toY, false);
    for (let row = Math.min(y, toY); row < Math.max(y, toY); row++) {
      crossings[row - top] ??= [];
      insertInOrder(crossings[row - top], Math.round(x + ((toX - x) * (row - y)) / (toY - y)));
    }
  }
  crossings.forEach((columns, row) => {
    for (let at = 0; at < columns.length; at += 2) run(top + row, columns[at], columns[at + 1]);
  });
}

function drawBox(run: Run, x: number, y: number, width: number, height: number): void {
  for (let row = y; row < y + height; row++) run(row, x, x + width - 1);
}

function drawText(run: Run, x: number, y: number, scale: number, text: string): void {
  let cell = x;
  for (const character of text) {
    for (const { row, left, width } of glyphOf(character)) {
      if (scale === 1) run(y + row, cell + left, cell + left + width - 1);
      else drawBox(run, cell + left * scale, y + row * scale, width * scale, scale);
    }
    cell += CELL_WIDTH * scale;
  }
}

function draw(run: Run, shape: Shape, height: number): void {
  switch (shape[0]) {
    case 'box': {
      // The close view's ice is thousands of rows high.
      const top = Math.max(0, shape[3]);
      drawBox(run, shape[2], top, shape[4], Math.min(height, shape[3] + shape[5]) - top);
      break;
    }
    case 'line':
    case 'dashes':
      drawLine(run, shape[2], shape[3], shape[4], shape[5], shape[0] === 'dashes');
      break;
    case 'ring':
    case 'disc':
      drawCircle(run, shape[2], shape[3], shape[4], shape[0] === 'disc');
      break;
    case 'polygon':
      drawPolygon(run, shape.slice(2) as number[]);
      break;
    case 'text':
      drawText(run, shape[2], shape[3], shape[4], shape[5]);
  }
}

export function paint(panes: readonly Pane[], width: number, height: number): Picture {
  const pixels = new Uint8Array(width * height);
  for (const pane of panes) {
    let colour = 0;
    const run: Run = (y, left, right) => {
      if (y < 0 || y >= pane.height) return;
      const start = (pane.y + y) * width + pane.x;
      const from = start + Math.max(left, 0);
      const to = start + Math.min(right, pane.width - 1);
      if (to - from >= WORTH_A_FILL) pixels.fill(colour, from, to + 1);
      else for (let at = from; at <= to; at++) pixels[at] = colour;
    };
    for (const shape of pane.shapes) {
      colour = shape[1];
      draw(run, shape, pane.height);
    }
  }
  return { width, height, pixels, palette: PALETTE };
}
