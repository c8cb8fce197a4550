// The Sokoban solver. The host writes a level at `gridStart()`, calls `begin`, and then `advance` until it has its answer.
// For the generator it writes a room with its boxes on the goals, and calls `beginScatter` and `advanceScatter`.
import { hasRoom, resetArena } from './arena';
import { grid, readLevel } from './board';
import { reserveDraft } from './node';
import { Portfolio, Status } from './portfolio';
import { counterparts, Scatter } from './scatter';

let scattering = changetype<Scatter>(0);
let portfolio = changetype<Portfolio>(0);
/** Enough for the most that one step can allocate. */
let headroom: usize = 0;

export function gridStart(): usize {
  return changetype<usize>(grid);
}

export function begin(width: i32, height: i32, player: i32, opening: i32, memoryBytes: usize): void {
  resetArena(memoryBytes);
  readLevel(width, height);
  headroom = reserveDraft();
  portfolio = new Portfolio(player, opening);
}

export function advance(positions: i32): Status {
  let status = Status.Searching;
  for (let left = positions; left > 0 && status === Status.Searching; left--) {
    status = hasRoom(headroom) ? portfolio.advance() : Status.OutOfMemory;
  }
  return status;
}

export function positionsTried(): i32 {
  return portfolio.tried;
}

export function pushCount(): i32 {
  return portfolio.pushes.length;
}

/** The box's cell times four, plus the side that it is pushed from. */
export function pushAt(index: i32): i32 {
  return portfolio.pushes[index];
}

export function counterpartsStart(): usize {
  return changetype<usize>(counterparts);
}

export function beginScatter(width: i32, height: i32, breadth: i32, seed: u32, memoryBytes: usize): void {
  resetArena(memoryBytes);
  readLevel(width, height);
  scattering = new Scatter(breadth, seed);
  scattering.begin();
}

export function advanceScatter(placements: i32): bool {
  return scattering.advance(placements);
}

export function scatteredCount(): i32 {
  return scattering.finds.length;
}

export function scatteredBox(placement: i32, box: i32): i32 {
  return scattering.finds[placement].boxes[box];
}

export function scatteredPlayer(placement: i32): i32 {
  return scattering.finds[placement].player;
}
