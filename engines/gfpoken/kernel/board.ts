// The board being traced, and its ports, numbered clockwise from the top left.
import { DOWN, LEFT, RIGHT, reversed, UP } from './pieces';

export const MAX_SIDE: i32 = 20;
export const MAX_CELLS: i32 = MAX_SIDE * MAX_SIDE;
export const MAX_PORTS: i32 = 4 * MAX_SIDE;

// What becomes of a ball that does not leave by a port.
export const SUNK: u32 = 253;
export const LOOPED: u32 = 254;
export const ENDLESS: u32 = 255;

export let width: i32 = 0;
export let height: i32 = 0;
/** The address of the codes, a byte a cell in reading order. Balls change them in place. */
export let grid: usize = 0;
/** Whether the original's loop rule is on. */
export let detect: bool = false;

export function selectBoard(codes: usize, columns: i32, rows: i32, loopRule: bool): void {
  grid = codes;
  width = columns;
  height = rows;
  detect = loopRule;
}

export function isOnBoard(x: i32, y: i32): bool {
  return <u32>x < <u32>width && <u32>y < <u32>height;
}

export function headingIn(port: i32): u32 {
  if (port < width + height) return port < width ? DOWN : LEFT;
  return port < 2 * width + height ? UP : RIGHT;
}

/** The port's place in the frame around the board, so from -1 to the width. */
export function portX(port: i32): i32 {
  const side = reversed(headingIn(port));
  if (side === UP) return port;
  if (side === DOWN) return 2 * width + height - 1 - port;
  return side === RIGHT ? width : -1;
}

export function portY(port: i32): i32 {
  const side = reversed(headingIn(port));
  if (side === RIGHT) return port - width;
  if (side === LEFT) return 2 * (width + height) - 1 - port;
  return side === DOWN ? height : -1;
}

export function portAt(x: i32, y: i32): i32 {
  if (y < 0) return x;
  if (x === width) return width + y;
  return y === height ? 2 * width + height - 1 - x : 2 * (width + height) - 1 - y;
}

/** A ball's result is its exit and the steps that it took, in one word. */
export function resultOf(exit: u32, steps: u32): u32 {
  return exit | (steps << 8);
}

export function stepsOf(result: u32): u32 {
  return result >> 8;
}
