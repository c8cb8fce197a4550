// Boxes that can never move again.
import { Aim } from './aim';
import { grid, hasBox, isGoal, isWall, SIDES, strides, WALL } from './board';

/** Following a huge clump of boxes takes exponential time. Past this many, they are taken to be free. */
const MOST_FOLLOWED: i32 = 64;

let followed: i32 = 0;
let strays: i32 = 0;

function isStuckAlong(aim: Aim, cell: i32, stride: i32): bool {
  const before = cell - stride;
  const after = cell + stride;
  if (isWall(before) || isWall(after) || (aim.isDead(before) && aim.isDead(after))) return true;
  return (hasBox(before) && isStuck(aim, before)) || (hasBox(after) && isStuck(aim, after));
}

/** The box is a wall while its neighbours are asked, so that two boxes can hold each other. */
function isStuck(aim: Aim, cell: i32): bool {
  if (++followed > MOST_FOLLOWED) return false;
  const straysBefore = strays;
  grid[cell] |= WALL;
  const isHeld = isStuckAlong(aim, cell, 1) && isStuckAlong(aim, cell, strides[SIDES - 1]);
  grid[cell] &= ~WALL;
  strays = isHeld ? strays + i32(!isGoal(cell)) : straysBefore;
  return isHeld;
}

export function isFrozen(aim: Aim, cell: i32): bool {
  followed = 0;
  strays = 0;
  return isStuck(aim, cell);
}

/** Whether this box is frozen along with one, perhaps itself, that is off its goal. */
export function freezesOffGoal(aim: Aim, cell: i32): bool {
  return isFrozen(aim, cell) && strays > 0;
}
