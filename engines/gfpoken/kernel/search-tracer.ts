// The tracer for the searches. Like a player, they learn only a ball's exit, and all eaten balls look alike.
import { detect, height, SUNK, selectBoard, width } from './board';
import { traceVolley } from './quick';
import { updateGrid, wireBoard } from './wires';

export const EATEN: u32 = SUNK;

/** A volley costs less for each ball than a single one, but a search that gives up early wastes the rest of it. */
export const LONGEST_VOLLEY: i32 = 8;
const PORT: usize = memory.data(2);
const RESULTS: usize = memory.data(4 * LONGEST_VOLLEY, 4);

/** Makes these codes the grid that balls roll through. `updateGrid` writes the balls' changes back to them. */
export function enterGrid(codes: usize): void {
  selectBoard(codes, width, height, detect);
  wireBoard();
}

/** Rolls a ball from each of these ports, for `exitOf`. */
export function roll(ports: usize, balls: i32): void {
  traceVolley(ports, RESULTS, balls);
}

/** The port by which a ball of the last volley came out, or EATEN. */
export function exitOf(ball: i32): u32 {
  return min<u32>(load<u8>(RESULTS + 4 * ball), EATEN);
}

/** Rolls one ball through these codes, which it changes, and gives its exit. */
export function traceOneBall(codes: usize, port: i32): u32 {
  enterGrid(codes);
  store<u8>(PORT, port);
  roll(PORT, 1);
  updateGrid();
  return exitOf(0);
}
