// Aiming, by flying every shot that could be taken. That finds shots off the boards too.
import { distance, type Place, turnBetween } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import { flyShots, ticksToScore } from '../../../engines/puck/shots';

/** A shot must score even if it leaves this many directions to either side. */
const MARGIN = 2;
/** In ticks of flight, what each direction of turning costs, and each opponent that could get a beam on the shot. */
const TURN_COST = 0.15;
const BLOCKER_COST = 100;
const LANE_WIDTH = 3500;
const LANE_LENGTH = 25000;

export interface Chance {
  readonly dir: number;
  /** Ticks of flight. */
  readonly ticks: number;
  readonly blockers: number;
  /** Whether a shot along the present heading would do about as well. */
  readonly isLinedUp: boolean;
}

/** The opponents that stand near the line of a shot. */
export function blockersOf(match: MatchView, dir: number, length: number, opponents: readonly Place[]): number {
  const { puck } = match;
  const unit = match.ahead({ x: 0, y: 0 }, dir, 1);
  let count = 0;
  for (const opponent of opponents) {
    const along = (opponent.x - puck.x) * unit.x + (opponent.y - puck.y) * unit.y;
    if (along > 0 && along < length && distance(opponent, match.ahead(puck, dir, along)) < LANE_WIDTH) count++;
  }
  return count;
}

/** Whether a shot along this heading has a clear lane and would score, however slowly and off whatever boards. */
export function isOpenShot(match: MatchView, ship: Ship, dir: number, opponents: readonly Place[]): boolean {
  if (blockersOf(match, dir, LANE_LENGTH, opponents) > 0) return false;
  const { x, y } = match.puck;
  return flyShots([{ x, y, dir }], match.world.persec)[0].goal === ship.team;
}

/** The best shot on goal from where the puck is, if there is any. */
export function bestChance(
  match: MatchView,
  ship: Ship,
  heading: number,
  opponents: readonly Place[],
): Chance | undefined {
  const flights = ticksToScore(match.puck, ship.team, match.world.persec);
  const isSafe = (dir: number): boolean => flights[(dir - MARGIN) & 255] > 0 && flights[(dir + MARGIN) & 255] > 0;
  const costOf = (dir: number): number =>
    flights[dir] +
    BLOCKER_COST * blockersOf(match, dir, LANE_LENGTH, opponents) +
    TURN_COST * Math.abs(turnBetween(heading, dir));
  let best = -1;
  let lowest = Number.POSITIVE_INFINITY;
  for (let dir = 0; dir < flights.length; dir++) {
    if (flights[dir] === 0 || flights[dir] >= lowest || !isSafe(dir)) continue;
    const cost = costOf(dir);
    if (cost < lowest) {
      best = dir;
      lowest = cost;
    }
  }
  if (best < 0) return undefined;
  const isLinedUp = flights[heading] > 0 && costOf(heading) < lowest + BLOCKER_COST / 2;
  return { dir: best, ticks: flights[best], blockers: blockersOf(match, best, LANE_LENGTH, opponents), isLinedUp };
}
