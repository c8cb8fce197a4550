// The puck's flight: its decay, its bounces and the goal test. A match and a batch of free shots both use these.
import { NOBODY, SHOT_SPEED, Side, Team, TICKS_A_SECOND } from '../codes';
import {
  BOTTOM_GOAL_BACK,
  BOTTOM_GOAL_LINE,
  LEFT_BOARDS,
  LEFT_POST,
  RIGHT_BOARDS,
  RIGHT_POST,
  TOP_GOAL_BACK,
  TOP_GOAL_LINE,
} from '../rink';
import { reflectX, reflectY } from './motion';
import { Ship } from './ship';

/** A shot has lost half of its speed after this many half seconds. */
const HALF_LIFE: f64 = 3.5;

/** A shot comes to rest in under 70 seconds. */
export const MOST_SHOT_TICKS: i32 = 700;
/** Its speed by the tick, which spares each call three divisions in a row. */
const DECAY: usize = memory.data(MOST_SHOT_TICKS + 1);

for (let tick = 0; tick <= MOST_SHOT_TICKS; tick++) {
  const halfSeconds = <f32>(<f64>(2 * tick) / <f64>TICKS_A_SECOND);
  store<u8>(DECAY + tick, <i32>(<f64>SHOT_SPEED * (1.0 / (<f64>halfSeconds / HALF_LIFE + 1.0))));
}

export function decayedSpeed(callsSinceShot: i32, persec: i32): i32 {
  return load<u8>(min<u32>(callsSinceShot * (TICKS_A_SECOND / persec), MOST_SHOT_TICKS), DECAY);
}

export function isBetweenPosts(x: i32): bool {
  return x > LEFT_POST && x < RIGHT_POST;
}

export function isLevelWithGoal(y: i32): bool {
  return (y > TOP_GOAL_BACK && y < TOP_GOAL_LINE) || (y > BOTTOM_GOAL_LINE && y < BOTTOM_GOAL_BACK);
}

/** The team that has scored, or 0. Quirk: only where the puck is now must be between the posts, not where it crossed. */
export function scoringTeam(puck: Ship, lastY: i32): i32 {
  if (!isBetweenPosts(puck.x)) return 0;
  if (puck.y < TOP_GOAL_LINE && lastY >= TOP_GOAL_LINE) return Team.orion;
  return puck.y > BOTTOM_GOAL_LINE && lastY <= BOTTOM_GOAL_LINE ? Team.klingon : 0;
}

export function bounceOffBoards(puck: Ship): bool {
  if (puck.x >= LEFT_BOARDS && puck.x <= RIGHT_BOARDS) return false;
  reflectX(puck, puck.x < LEFT_BOARDS ? LEFT_BOARDS : RIGHT_BOARDS);
  return true;
}

/** Gives the side that was struck, or NOBODY. */
export function bounceOffGoalSide(puck: Ship, lastX: i32): i32 {
  if (!isLevelWithGoal(puck.y)) return NOBODY;
  const isFromRight = puck.x <= RIGHT_POST && lastX >= RIGHT_POST;
  if (!isFromRight && !(lastX <= LEFT_POST && puck.x >= LEFT_POST)) return NOBODY;
  reflectX(puck, isFromRight ? RIGHT_POST : LEFT_POST);
  return isFromRight ? Side.right : Side.left;
}

export function bounceOffGoalBack(puck: Ship, lastY: i32): i32 {
  if (!isBetweenPosts(puck.x)) return NOBODY;
  const isAtTop = lastY <= TOP_GOAL_BACK && puck.y > TOP_GOAL_BACK;
  if (!isAtTop && !(puck.y < BOTTOM_GOAL_BACK && lastY >= BOTTOM_GOAL_BACK)) return NOBODY;
  reflectY(puck, isAtTop ? TOP_GOAL_BACK : BOTTOM_GOAL_BACK);
  return isAtTop ? Side.top : Side.bottom;
}
