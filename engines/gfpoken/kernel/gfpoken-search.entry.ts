// The searches that run the tracer millions of times: for a grid that fits the balls, and for balls that tell two
// grids apart.
import { selectBoard } from './board';
import { placeSeen } from './seen';

export { anneal, SHOT_EXITS, SHOT_PORTS, SLOTS } from './anneal';
export { FIRST_GRID, SECOND_GRID, searchPairs, WITNESS } from './pairs';

export function setBoard(width: i32, height: i32, detect: bool): void {
  selectBoard(0, width, height, detect);
  placeSeen((__heap_base + 15) & ~15);
}
