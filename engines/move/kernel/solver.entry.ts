// The Sokoban solver. The host writes a level at `gridStart()`, calls `begin`, and then `advance` until it has its answer.
// For the generator it writes a solved room, and calls `beginReverseSearch` and `advanceReverseSearch`.
import { hasRoom, resetArena } from './arena';
import { grid, readLevel } from './board';
import { reserveDraft } from './node';
import { Portfolio, Status } from './portfolio';
import { counterparts, ReverseSearch } from './reverse-search';

let reverseSearch = changetype<ReverseSearch>(0);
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

export function beginReverseSearch(width: i32, height: i32, breadth: i32, seed: u32, memoryBytes: usize): void {
  resetArena(memoryBytes);
  readLevel(width, height);
  reverseSearch = new ReverseSearch(breadth, seed);
  reverseSearch.begin();
}

export function advanceReverseSearch(placements: i32): bool {
  return reverseSearch.advance(placements);
}

export function placementCount(): i32 {
  return reverseSearch.finds.length;
}

export function placementBox(placement: i32, box: i32): i32 {
  return reverseSearch.finds[placement].boxes[box];
}

export function placementPlayer(placement: i32): i32 {
  return reverseSearch.finds[placement].player;
}
