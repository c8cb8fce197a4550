// Everywhere that one box can be pushed or pulled while the rest stay put: a breadth-first search over stances.
// The box must be lifted and the blocks mapped first.
import { blockBetween, isMapped, mapBlocks } from './blocks';
import { boxCount, cellCount, cellOf, goals, isFree, MAX_CELLS, playerOf, SIDES, stanceAt, strides } from './board';

export const UNREACHED: u16 = 0xffff;

/** The stances in which the box arrives, nearest first. Of those the player can walk between, only one is listed. */
export const arrivals = changetype<StaticArray<i32>>(memory.data(4 * SIDES * MAX_CELLS));
/** For each arrival, the index of the one before it. */
export const cameFrom = changetype<StaticArray<i32>>(memory.data(4 * SIDES * MAX_CELLS));
/** By stance. */
export const pushesTo = changetype<StaticArray<u16>>(memory.data(2 * SIDES * MAX_CELLS));
export let arrivalCount: i32 = 0;

export function beginTravel(): void {
  memory.fill(changetype<usize>(pushesTo), 0xff, 2 * SIDES * cellCount);
  arrivalCount = 0;
}

function arrive(stance: i32, pushes: u16, from: i32): void {
  const cell = cellOf(stance);
  const block = blockBetween(cell, playerOf(stance));
  for (let side = 0; side < SIDES; side++) {
    const neighbour = cell + strides[side];
    const isJoined = i32(isFree(neighbour)) & i32(blockBetween(cell, neighbour) === block);
    pushesTo[stanceAt(cell, side)] = select<u16>(pushes, pushesTo[stanceAt(cell, side)], isJoined);
  }
  cameFrom[arrivalCount] = from;
  arrivals[arrivalCount++] = stance;
}

export function departFrom(stance: i32): void {
  if (pushesTo[stance] === UNREACHED) arrive(stance, 0, -1);
}

export function departFromAnySide(cell: i32): void {
  if (!isMapped(cell)) return;
  for (let side = 0; side < SIDES; side++) if (isFree(cell + strides[side])) departFrom(stanceAt(cell, side));
}

/** `live`, if given, says which stances are worth entering. */
export function travel(isPulling: bool, live: StaticArray<bool> | null = null, farthest: u16 = UNREACHED - 1): void {
  for (let at = 0; at < arrivalCount; at++) {
    const cell = cellOf(arrivals[at]);
    const pushes = pushesTo[arrivals[at]];
    if (pushes === farthest) return;
    for (let side = 0; side < SIDES; side++) {
      if (pushesTo[stanceAt(cell, side)] !== pushes) continue;
      const stride = isPulling ? strides[side] : -strides[side];
      const next = stanceAt(cell + stride, side);
      if (pushesTo[next] !== UNREACHED || !isFree(cell + stride * (1 + i32(isPulling)))) continue;
      if (live === null || live[next]) arrive(next, pushes + 1, at);
    }
  }
}

/** Measures the pushes from everywhere to the nearest goal. */
export function pullFromGoals(): void {
  mapBlocks(goals[0]);
  beginTravel();
  for (let goal = 0; goal < boxCount; goal++) departFromAnySide(goals[goal]);
  travel(true);
}

export function pushesToCell(cell: i32): u16 {
  let fewest = UNREACHED;
  for (let side = 0; side < SIDES; side++) fewest = min(fewest, pushesTo[stanceAt(cell, side)]);
  return fewest;
}
