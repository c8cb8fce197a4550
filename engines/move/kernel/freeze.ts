// Freeze deadlocks: boxes that can never move again.

import { grid, hasBox, isGoal, isWall, SIDES, strides, WALL } from './board';
import { Targets } from './targets';

/** Following a huge clump of boxes takes exponential time. Past this many, they are taken to be free. */
const MOST_FOLLOWED: i32 = 64;

let followed: i32 = 0;
let strays: i32 = 0;

function isStuckAlong(targets: Targets, cell: i32, stride: i32): bool {
  const before = cell - stride;
  const after = cell + stride;
  if (isWall(before) || isWall(after) || (targets.isDead(before) && targets.isDead(after))) return true;
  return (hasBox(before) && isStuck(targets, before)) || (hasBox(after) && isStuck(targets, after));
}

/** The box is a wall while its neighbours are asked, so that two boxes can hold each other. */
function isStuck(targets: Targets, cell: i32): bool {
  if (++followed > MOST_FOLLOWED) return false;
  const straysBefore = strays;
  grid[cell] |= WALL;
  const isHeld = isStuckAlong(targets, cell, 1) && isStuckAlong(targets, cell, strides[SIDES - 1]);
  grid[cell] &= ~WALL;
  strays = isHeld ? strays + i32(!isGoal(cell)) : straysBefore;
  return isHeld;
}

export function isFrozen(targets: Targets, cell: i32): bool {
  followed = 0;
  strays = 0;
  return isStuck(targets, cell);
}

/** Whether this box is frozen along with one, perhaps itself, that is off its goal. */
export function freezesOffGoal(targets: Targets, cell: i32): bool {
  return isFrozen(targets, cell) && strays > 0;
}
