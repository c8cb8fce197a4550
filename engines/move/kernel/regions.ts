// The separate areas of free floor, and which of them the player is in.
import { beginWalk, floorCount, floors, MAX_CELLS, SIDES, strides } from './board';

export const PLAYERS_REGION: u16 = 1;

/** 0 for a cell that is solid or not yet labelled. */
export const regionOf = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
const unseen = changetype<StaticArray<u8>>(memory.data(MAX_CELLS));
const frontier = changetype<StaticArray<i32>>(memory.data(4 * MAX_CELLS));

/** How many cells the player can walk to. */
export let reachedArea: i32 = 0;
/** The first of them in reading order, which stands for them all. */
export let firstReached: i32 = 0;

/** Without a branch, since whether a neighbour is new cannot be predicted. */
function enter(cell: i32, count: i32): i32 {
  const isNew: i32 = unseen[cell];
  unseen[cell] = 0;
  frontier[count] = cell;
  return count + isNew;
}

function flood(from: i32, region: u16): i32 {
  const width = strides[SIDES - 1];
  let count = enter(from, 0);
  for (let at = 0; at < count; at++) {
    const cell = frontier[at];
    regionOf[cell] = region;
    count = inline.always(enter(cell - 1, count));
    count = inline.always(enter(cell + 1, count));
    count = inline.always(enter(cell - width, count));
    count = inline.always(enter(cell + width, count));
  }
  return count;
}

export function reach(player: i32): void {
  inline.always(beginWalk(unseen, regionOf));
  reachedArea = flood(player, PLAYERS_REGION);
  let at = 0;
  while (!isReached(floors[at])) at++;
  firstReached = floors[at];
}

export function isReached(cell: i32): bool {
  return regionOf[cell] === PLAYERS_REGION;
}

/** After `reach`: labels the other regions, and counts them all. */
export function labelRegions(): i32 {
  let count = PLAYERS_REGION;
  for (let at = 0; at < floorCount; at++) {
    const cell = floors[at];
    if (unseen[cell]) flood(cell, ++count);
  }
  return count;
}

export function regionsAround(cell: i32): i32 {
  let count = 0;
  for (let side = 0; side < SIDES; side++) {
    const region = regionOf[cell + strides[side]];
    let isNew = region !== 0;
    for (let other = 0; other < side; other++) if (regionOf[cell + strides[other]] === region) isNew = false;
    count += i32(isNew);
  }
  return count;
}
