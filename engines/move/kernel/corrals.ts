// PI-corral pruning. A corral is floor that a fence of boxes cuts off from the player. If it has a box off a goal or an
// empty goal, its fence can only be pushed inwards, and all those pushes can be made now, then only they need be tried.

import {
  boxCount,
  boxes,
  hasBox,
  isFree,
  isGoal,
  isWall,
  MAX_BOXES,
  MAX_CELLS,
  SIDES,
  stanceAt,
  strides,
} from './board';
import { isReached, regionOf } from './regions';
import { Targets } from './targets';

const OPEN: i32 = i32.MAX_VALUE;

/** By box: whether its moves need trying. */
export const worthMoving = changetype<StaticArray<bool>>(memory.data(MAX_BOXES));

const members = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
const isMember = changetype<StaticArray<bool>>(memory.data(MAX_CELLS));
const isRegionTried = changetype<StaticArray<bool>>(memory.data(MAX_CELLS));
let memberCount: i32 = 0;

function include(cell: i32): void {
  if (isMember[cell] || isWall(cell)) return;
  isMember[cell] = true;
  members[memberCount++] = u16(cell);
}

/** Counts the inward pushes of a box. Whatever else holds it back joins the corral, since that might move away. */
function inwardPushes(targets: Targets, cell: i32): i32 {
  let pushes = 0;
  for (let side = 0; side < SIDES; side++) {
    const behind = cell + strides[side];
    const ahead = cell - strides[side];
    if (isWall(behind) || isMember[behind] || !targets.live[stanceAt(ahead, side)]) continue;
    if (hasBox(ahead)) include(ahead);
    else if (!isReached(behind)) include(behind);
    else if (isReached(ahead)) return OPEN;
    else {
      include(ahead);
      pushes++;
    }
  }
  return pushes;
}

/** Gathers the corral around a cell, and counts the pushes into it. */
function gather(targets: Targets, seed: i32): i32 {
  while (memberCount > 0) isMember[members[--memberCount]] = false;
  include(seed);
  let total = 0;
  let hasWork = false;
  for (let at = 0; at < memberCount; at++) {
    const cell: i32 = members[at];
    if (hasBox(cell) !== isGoal(cell)) hasWork = true;
    if (hasBox(cell)) {
      const pushes = inwardPushes(targets, cell);
      if (pushes === OPEN) return OPEN;
      total += pushes;
    } else for (let side = 0; side < SIDES; side++) include(cell + strides[side]);
  }
  return hasWork ? total : OPEN;
}

export function allowAllBoxes(): void {
  memory.fill(changetype<usize>(worthMoving), 1, boxCount);
}

/** Narrows `worthMoving` to the corral with the fewest pushes, and says whether there is one. Needs region labels. */
export function narrowToCorral(targets: Targets, regions: i32): bool {
  memory.fill(changetype<usize>(isRegionTried), 0, regions + 1);
  let fewest = OPEN;
  for (let stance = 0; stance < SIDES * boxCount; stance++) {
    const seed = i32(boxes[stance / SIDES]) + strides[stance % SIDES];
    if (!isFree(seed) || isReached(seed) || isRegionTried[regionOf[seed]]) continue;
    isRegionTried[regionOf[seed]] = true;
    const pushes = gather(targets, seed);
    if (pushes >= fewest) continue;
    fewest = pushes;
    for (let box = 0; box < boxCount; box++) worthMoving[box] = isMember[boxes[box]];
  }
  return fewest !== OPEN;
}
