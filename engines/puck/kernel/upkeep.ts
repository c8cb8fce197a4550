// What Puck does to the skaters at every call: it keeps them in bounds, and puts the dead back where they fell.
import { Call, Flag, NOBODY, Switch, Team } from '../codes';
import {
  BOTTOM_GOAL_BACK,
  BOTTOM_GOAL_LINE,
  GALAXY,
  KLINGON_BLUE_LINE,
  LEFT_BOARDS,
  LEFT_POST,
  ORION_BLUE_LINE,
  RIGHT_BOARDS,
  RIGHT_POST,
  TOP_GOAL_BACK,
  TOP_GOAL_LINE,
} from '../rink';
import { showAs } from './classes';
import { isBetweenPosts, isLevelWithGoal } from './flight';
import { slotsOf, vectorOf } from './lanes';
import { bench, isOnTheIce, mark, scattered } from './play';
import { Ship } from './ship';
import { Card, cardAt, cardQuadAt, draw, quadAt, report, shipAt, squadOf, world } from './world';

const LEAST_SIDESTEP: i32 = 7000;
const SIDESTEP_SPREAD: i32 = 8000;
const LENGTHWISE_SPREAD: i32 = 4000;

// Mid-ice is within the boards and between the goal lines.
const MID_ICE_LEFT: v128 = vectorOf(LEFT_BOARDS);
const MID_ICE_RIGHT: v128 = vectorOf(RIGHT_BOARDS);
const MID_ICE_TOP: v128 = vectorOf(TOP_GOAL_LINE);
const MID_ICE_BOTTOM: v128 = vectorOf(BOTTOM_GOAL_LINE);

function withinBoards(x: i32): i32 {
  return max(LEFT_BOARDS, min(x, RIGHT_BOARDS));
}

/** Puts a ship that is inside a goal back on the edge by which it came. */
function clearGoal(ship: Ship, card: Card): void {
  if (card.markX >= RIGHT_POST) ship.x = RIGHT_POST;
  else if (card.markX <= LEFT_POST) ship.x = LEFT_POST;
  const from = card.markY;
  if (from <= TOP_GOAL_BACK && ship.y > TOP_GOAL_BACK) ship.y = TOP_GOAL_BACK;
  else if (from >= BOTTOM_GOAL_BACK && ship.y < BOTTOM_GOAL_BACK) ship.y = BOTTOM_GOAL_BACK;
  else if (from >= TOP_GOAL_LINE && ship.y < TOP_GOAL_LINE) ship.y = TOP_GOAL_LINE;
  else if (from <= BOTTOM_GOAL_LINE && ship.y > BOTTOM_GOAL_LINE) ship.y = BOTTOM_GOAL_LINE;
}

/** Quirk: a ship in orbit is exempt, so circling a goal post is a way into the goal. */
function keepInBounds(ship: Ship, card: Card): void {
  if (!ship.isAlive || ship.has(Flag.orbiting) || card.sittingOut) return;
  if (world.isOn(Switch.WALL_BOUNCE)) ship.x = withinBoards(ship.x);
  if (world.isOn(Switch.GOAL_CLEAR) && isLevelWithGoal(ship.y) && isBetweenPosts(ship.x)) clearGoal(ship, card);
}

/** The ship's y, held behind its own blue line. */
export function heldInZone(ship: Ship): i32 {
  return ship.team === Team.klingon ? min(ship.y, KLINGON_BLUE_LINE) : max(ship.y, ORION_BLUE_LINE);
}

function keepGoal(ship: Ship): void {
  ship.y = heldInZone(ship);
  if (ship.isAlive) return;
  showAs(ship, squadOf(ship.team).goaliesKind);
  squadOf(ship.team).goalie = NOBODY;
}

/** Quirk: the step to one side is not limited, so it can land a ship beyond the boards. */
function resurrect(ship: Ship, card: Card): void {
  if (card.sittingOut && world.followsManual && card.markX !== 0) {
    ship.moveTo(card.markX, card.markY);
    return;
  }
  if (card.markX !== 0) {
    const side = draw(2) === 0 ? -1 : 1;
    ship.x = card.markX + side * (LEAST_SIDESTEP + draw(SIDESTEP_SPREAD));
    ship.y = scattered(card.markY, LENGTHWISE_SPREAD);
  }
  if (card.sittingOut) bench(ship);
  else if (world.hasFixes) ship.moveTo(withinBoards(ship.x), max(0, min(ship.y, GALAXY)));
}

function rejoin(ship: Ship, card: Card): void {
  if (!card.wasAlive) resurrect(ship, card);
  if (!card.sittingOut || !isOnTheIce(ship)) return;
  card.sittingOut = 0;
  report(Call.back, ship.slot);
}

function isOffMidIce(x: v128, y: v128): v128 {
  const isWide = v128.or(i32x4.lt_s(x, MID_ICE_LEFT), i32x4.gt_s(x, MID_ICE_RIGHT));
  return v128.or(isWide, v128.or(i32x4.lt_s(y, MID_ICE_TOP), i32x4.gt_s(y, MID_ICE_BOTTOM)));
}

/** Most skaters are alive, were at the last call, and are playing at mid-ice. Marks those of a quad, and gives them. */
function markOrdinary(first: i32): u32 {
  const quad = quadAt(first);
  const cards = cardQuadAt(first);
  const x = quad.x;
  const y = quad.y;
  // Both fields are 0 or 1.
  const wasPlaying = i32x4.gt_s(cards.wasAlive, cards.sittingOut);
  const isOrdinary = v128.andnot(v128.and(quad.isAlive, wasPlaying), inline.always(isOffMidIce(x, y)));
  cards.markX = v128.bitselect(x, cards.markX, isOrdinary);
  cards.markY = v128.bitselect(y, cards.markY, isOrdinary);
  return slotsOf(isOrdinary, first);
}

/** As a set of slots. */
function goalieOf(team: i32): u32 {
  return squadOf(team).goalie === NOBODY ? 0 : 1 << squadOf(team).goalie;
}

function tend(ship: Ship, card: Card, isGoalie: bool): void {
  keepInBounds(ship, card);
  if (isGoalie) keepGoal(ship);
  if (ship.isAlive) {
    rejoin(ship, card);
    mark(ship);
  }
  card.wasAlive = i32(ship.isAlive);
}

/** One pass where the original makes three: no skater's treatment depends on another's. */
export function upkeep(): void {
  const goalies = goalieOf(Team.klingon) | goalieOf(Team.orion);
  const ordinary = inline.always(markOrdinary(0)) | inline.always(markOrdinary(4)) | inline.always(markOrdinary(8));
  for (let slots = world.skaters & (goalies | ~ordinary); slots; slots &= slots - 1) {
    const slot = <i32>ctz(slots);
    tend(shipAt(slot), cardAt(slot), ((goalies >> slot) & 1) !== 0);
  }
}
