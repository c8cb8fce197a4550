// A grid of piece codes, its ports, and its text form: one base-36 digit a cell in reading order.

export const MAX_SIDE = 20;
export const LAST_CODE = 32;

/** Headings are numbered clockwise from up. */
export const HEADINGS: readonly number[] = [0, 1, 2, 3];
export const [UP, RIGHT, DOWN, LEFT] = HEADINGS;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Grid extends Size {
  readonly codes: Uint8Array;
}

/** A square, from 0, or a place in the frame around the board, from -1. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Ball extends Point {
  readonly heading: number;
}

export function portCount({ width, height }: Size): number {
  return 2 * (width + height);
}

export function allPorts(size: Size): number[] {
  return Array.from({ length: portCount(size) }, (_, port) => port);
}

export function isOnBoard({ width, height }: Size, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function cellAt({ width }: Size, { x, y }: Point): number {
  return y * width + x;
}

export function pointOf({ width }: Size, cell: number): Point {
  return { x: cell % width, y: Math.floor(cell / width) };
}

/** A ball in the frame, about to roll in. Ports are numbered clockwise from the top left. */
export function ballAtPort({ width, height }: Size, port: number): Ball {
  if (port < width) return { x: port, y: -1, heading: DOWN };
  if (port < width + height) return { x: width, y: port - width, heading: LEFT };
  if (port < 2 * width + height) return { x: 2 * width + height - 1 - port, y: height, heading: UP };
  return { x: -1, y: 2 * (width + height) - 1 - port, heading: RIGHT };
}

export function portAt(size: Size, { x, y }: Point): number | undefined {
  return allPorts(size).find((port) => ballAtPort(size, port).x === x && ballAtPort(size, port).y === y);
}

/** The ball one square on, in this heading. */
export function rolled({ x, y }: Point, heading: number): Ball {
  const along = (forward: number, backward: number): number =>
    Number(heading === forward) - Number(heading === backward);
  return { x: x + along(RIGHT, LEFT), y: y + along(DOWN, UP), heading };
}

export function codesOf(digits: string): Uint8Array {
  if (/[^0-9a-w]/i.test(digits)) throw new SyntaxError('a grid has only the digits 0 to 9 and a to w');
  return Uint8Array.from(digits, (digit) => Number.parseInt(digit, 36));
}

export function digitsOf(codes: Uint8Array): string {
  return Array.from(codes, (code) => code.toString(36)).join('');
}

/** Reads rows with `/` between them, as in `wj0/0v9`. */
export function parseGrid(text: string): Grid {
  const rows = text.split('/', MAX_SIDE + 1).map((row) => row.trim());
  const width = rows[0].length;
  const height = rows.length;
  if (width < 1 || width > MAX_SIDE || height > MAX_SIDE || rows.some((row) => row.length !== width)) {
    throw new SyntaxError(`expected 1 to ${MAX_SIDE} rows of one length, 1 to ${MAX_SIDE}, as in wj0/0v9`);
  }
  return { width, height, codes: codesOf(rows.join('')) };
}

export function rowsOf({ width, height, codes }: Grid): Uint8Array[] {
  return Array.from({ length: height }, (_, y) => codes.subarray(y * width, (y + 1) * width));
}

export function gridText(grid: Grid): string {
  return rowsOf(grid).map(digitsOf).join('/');
}

export function areSame(some: Uint8Array, others: Uint8Array): boolean {
  return some.every((code, cell) => code === others[cell]);
}
