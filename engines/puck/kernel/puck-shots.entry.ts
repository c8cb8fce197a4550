// Flies free shots, four at a time. While nothing is in its way a puck takes the same whole step on every tick of a
// leg, so the leg is one multiplication. A puck that may meet something walks the leg with the match's own code.
import { WARP } from '../codes';
import {
  BOTTOM_GOAL_BACK,
  BOTTOM_GOAL_LINE,
  GALAXY,
  LEFT_BOARDS,
  LEFT_POST,
  RIGHT_BOARDS,
  RIGHT_POST,
  TOP_GOAL_BACK,
  TOP_GOAL_LINE,
} from '../rink';
import { SHIPS_BYTES } from './columns';
import { FULL_TURN, headingX, headingY, MARGIN_A_WARP, UNIT } from './directions';
import { bounceOffBoards, bounceOffGoalBack, bounceOffGoalSide, scoringTeam } from './flight';
import { LANES, rounded } from './lanes';
import { advance } from './motion';
import { Leg, legAt, legs, planFlight, speedAt, ticksACall, ticksToRest, UNEVEN } from './schedule';
import { Ship } from './ship';

/** Shots in one call. */
export const CAPACITY: i32 = 1024;
const COLUMN_BYTES: i32 = 4 * CAPACITY;

// A column for each field, so that four neighbours load as one vector. A shot's end is written over its start.
export const X: usize = memory.data(COLUMN_BYTES, 16);
export const Y: usize = memory.data(COLUMN_BYTES, 16);
export const DIR: usize = memory.data(COLUMN_BYTES, 16);
export const TICKS: usize = memory.data(COLUMN_BYTES, 16);
export const GOAL: usize = memory.data(COLUMN_BYTES, 16);
export const AIMS: usize = memory.data(COLUMN_BYTES, 16);
/** The unit vector of each shot's direction, in ten-thousandths. */
const HEADING_X: usize = memory.data(COLUMN_BYTES, 16);
const HEADING_Y: usize = memory.data(COLUMN_BYTES, 16);

const puck: Ship = changetype<Ship>(memory.data(<i32>SHIPS_BYTES));

function setHeading(at: usize, dir: i32): void {
  store<i32>(DIR + at, dir);
  store<f32>(HEADING_X + at, <f32>headingX(dir));
  store<f32>(HEADING_Y + at, <f32>headingY(dir));
}

function walk(at: usize, leg: Leg): void {
  puck.moveTo(load<i32>(X + at), load<i32>(Y + at));
  puck.dir = load<i32>(DIR + at);
  let goal = 0;
  let tick = leg.start;
  while (tick < leg.start + leg.ticks) {
    const lastX = puck.x;
    const lastY = puck.y;
    for (const call = tick + ticksACall; tick < call; tick++) {
      puck.speed = speedAt(tick);
      advance(puck);
    }
    goal = scoringTeam(puck, lastY);
    if (goal) break;
    bounceOffBoards(puck);
    bounceOffGoalSide(puck, lastX);
    bounceOffGoalBack(puck, lastY);
  }
  store<i32>(X + at, puck.x);
  store<i32>(Y + at, puck.y);
  setHeading(at, puck.dir);
  if (goal) store<i32>(TICKS + at, tick);
  store<i32>(GOAL + at, goal);
}

/** How far a leg takes four pucks along one axis. The product is exact in an f32, so the floor is exact too. */
function displacement(heading: v128, leg: Leg): v128 {
  const product = f32x4.mul(heading, f32x4.splat(<f32>leg.speed));
  const step = f32x4.floor(f32x4.div(product, f32x4.splat(<f32>(UNIT / WARP))));
  const total = f32x4.mul(step, f32x4.splat(<f32>leg.ticks));
  return rounded(total);
}

/** All ones in each lane where both ends of a move are strictly between two lines. */
function staysBetween(from: v128, to: v128, low: i32, high: i32): v128 {
  const isAbove = i32x4.gt_s(i32x4.min_s(from, to), i32x4.splat(low));
  return v128.and(isAbove, i32x4.lt_s(i32x4.max_s(from, to), i32x4.splat(high)));
}

/** Open ice is five boxes: the rink's full width between the goals and behind each, and its full length on either wing. */
function staysInTheOpen(x: v128, y: v128, toX: v128, toY: v128, speed: i32): v128 {
  const top = speed * MARGIN_A_WARP;
  const behind = v128.or(staysBetween(y, toY, top, TOP_GOAL_BACK), staysBetween(y, toY, BOTTOM_GOAL_BACK, GALAXY));
  const bands = v128.or(behind, staysBetween(y, toY, TOP_GOAL_LINE, BOTTOM_GOAL_LINE));
  const wings = v128.or(staysBetween(x, toX, LEFT_BOARDS, LEFT_POST), staysBetween(x, toX, RIGHT_POST, RIGHT_BOARDS));
  return v128.or(
    v128.and(bands, staysBetween(x, toX, LEFT_BOARDS, RIGHT_BOARDS)),
    v128.and(wings, staysBetween(y, toY, top, GALAXY)),
  );
}

/** Moves those of four pucks that are in play and meet nothing, and gives a bit for each that has yet to be moved. */
function leap(at: usize, leg: Leg): i32 {
  const inPlay = i32x4.eq(v128.load(GOAL + at), i32x4.splat(0));
  if (leg.speed === UNEVEN) return i32x4.bitmask(inPlay);
  const x = v128.load(X + at);
  const y = v128.load(Y + at);
  const toX = i32x4.add(x, displacement(v128.load(HEADING_X + at), leg));
  const toY = i32x4.add(y, displacement(v128.load(HEADING_Y + at), leg));
  const leaping = v128.and(inPlay, staysInTheOpen(x, y, toX, toY, leg.speed));
  v128.store(X + at, v128.bitselect(toX, x, leaping));
  v128.store(Y + at, v128.bitselect(toY, y, leaping));
  return i32x4.bitmask(v128.andnot(inPlay, leaping));
}

/** Legs outermost: neighbouring groups of shots do not wait on each other, so the processor overlaps them. */
export function flyShots(count: i32, persec: i32): void {
  planFlight(persec);
  const end = <usize>(4 * count);
  for (let at: usize = 0; at < end; at += 4) {
    setHeading(at, load<u8>(DIR + at));
    store<i32>(TICKS + at, ticksToRest);
    store<i32>(GOAL + at, 0);
  }
  // The spare lanes of the last group are marked as out of play.
  for (let spare = count; spare % LANES !== 0; spare++) store<i32>(GOAL + 4 * spare, -1);
  for (let index = 0; index < legs; index++) {
    const leg = legAt(index);
    for (let at: usize = 0; at < end; at += 4 * LANES) {
      for (let lanes = leap(at, leg); lanes; lanes &= lanes - 1) walk(at + 4 * ctz(lanes), leg);
    }
  }
}

/** No shot gets further than this along either axis in so many ticks. Rounding can add one unit a step. */
export function reachIn(ticks: i32, persec: i32): i32 {
  planFlight(persec);
  let reach = 0;
  for (let tick = 0; tick < min(ticks, ticksToRest); tick++) reach += WARP * speedAt(tick) + 1;
  return reach;
}

/** How far the rounding of its steps, and of its direction at a bounce, can take a shot off its line. */
const STRAYING: i32 = 1000;

/**
 * Lays out a shot from one place in each direction that could take it `gap` along the rink, downwards if that is
 * positive, and gives their number. `DIR` is written over by the flight, so `AIMS` keeps their directions.
 */
export function layOutFan(x: i32, y: i32, gap: i32, persec: i32): i32 {
  const reach = reachIn(i32.MAX_VALUE, persec);
  let count = 0;
  for (let dir = 0; dir < FULL_TURN; dir++) {
    store<i32>(X + 4 * count, x);
    store<i32>(Y + 4 * count, y);
    store<i32>(DIR + 4 * count, dir);
    store<i32>(AIMS + 4 * count, dir);
    const gain = (reach * (gap < 0 ? -headingY(dir) : headingY(dir))) / UNIT;
    count += i32(gap === 0 || gain + STRAYING >= abs(gap));
  }
  return count;
}
