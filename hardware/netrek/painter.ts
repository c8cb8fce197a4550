// Turns a display list into pixels. Everything is built from level runs, and nothing is blended.
import type { Picture } from '../rig/picture';
import { CELL_WIDTH, PALETTE, type Pane, type Shape } from './display-list';
import { glyphOf } from './font';

const DASH = 3;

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

/** The inside by the even-odd rule, and the outline too, so that thin parts do not vanish. */
function drawPolygon(run: Run, corners: readonly number[]): void {
  const crossings = new Map<number, number[]>();
  for (let at = 0; at < corners.length; at += 2) {
    const [x, y, toX, toY] = [0, 1, 2, 3].map((ahead) => corners[(at + ahead) % corners.length]);
    drawLine(run, x, y, toX, toY, false);
    for (let row = Math.min(y, toY); row < Math.max(y, toY); row++) {
      crossings.set(row, [...(crossings.get(row) ?? []), Math.round(x + ((toX - x) * (row - y)) / (toY - y))]);
    }
  }
  for (const [row, columns] of crossings) {
    columns.sort((a, b) => a - b);
    for (let at = 0; at < columns.length; at += 2) run(row, columns[at], columns[at + 1]);
  }
}

function drawBox(run: Run, x: number, y: number, width: number, height: number): void {
  for (let row = y; row < y + height; row++) run(row, x, x + width - 1);
}

function drawText(run: Run, x: number, y: number, scale: number, text: string): void {
  for (const [at, character] of [...text].entries()) {
    for (const [row, dots] of glyphOf(character).entries()) {
      for (let dot = dots.indexOf('#'); dot >= 0; dot = dots.indexOf('#', dot + 1)) {
        drawBox(run, x + (at * CELL_WIDTH + dot) * scale, y + row * scale, scale, scale);
      }
    }
  }
}

function draw(run: Run, shape: Shape): void {
  switch (shape[0]) {
    case 'box':
      drawBox(run, shape[2], shape[3], shape[4], shape[5]);
      break;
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
      const [from, to] = [start + Math.max(left, 0), start + Math.min(right, pane.width - 1)];
      if (from === to) pixels[from] = colour;
      else if (from < to) pixels.fill(colour, from, to + 1);
    };
    for (const shape of pane.shapes) {
      colour = shape[1];
      draw(run, shape);
    }
  }
  return { width, height, pixels, palette: PALETTE };
}
