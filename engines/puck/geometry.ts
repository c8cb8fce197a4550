// Places and directions on the rink, for those who watch a match and those who play in it.
import { FULL_BEAM_RANGE, Team } from './codes';
import type { Ship } from './records';
import { CENTRE, GALAXY, TOP_GOAL_LINE } from './rink';

export interface Place {
  readonly x: number;
  readonly y: number;
}

export function distance(a: Place, b: Place): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** The item of lowest cost. A tie goes to the first. */
export function least<T>(items: readonly T[], cost: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const found = cost(item);
    if (found >= lowest) continue;
    best = item;
    lowest = found;
  }
  return best;
}

/** The shorter turn from one direction to another: from -128 to 127, and positive for clockwise. */
export function turnBetween(from: number, to: number): number {
  return ((to - from + 128) & 255) - 128;
}

export function opponentsOf(team: Team): Team {
  return team === Team.klingon ? Team.orion : Team.klingon;
}

/** How far a y is from a team's own end. It is its own inverse, so it also gives the y that is so far up the ice. */
export function upIce(team: Team, y: number): number {
  return team === Team.klingon ? y : GALAXY - y;
}

/** The middle of the goal line that a team defends. */
export function netOf(team: Team): Place {
  return { x: CENTRE, y: upIce(team, TOP_GOAL_LINE) };
}

export function beamRangeOf(ship: Ship): number {
  return (FULL_BEAM_RANGE * ship.beamReach) / 100;
}
