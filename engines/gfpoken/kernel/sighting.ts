// The tracer as a player sees it, for the searches.
import { detect, height, SUNK, selectBoard, width } from './board';
import { linkBoard } from './links';
import { trace } from './quick';

export const EATEN: u32 = SUNK;

/** Makes these codes the grid that balls roll through, and change. */
export function enterGrid(codes: usize): void {
  selectBoard(codes, width, height, detect);
  linkBoard();
}

/** The port by which the ball comes out, or EATEN. */
export function sight(port: i32): u32 {
  return min(trace(port) & 0xff, EATEN);
}
