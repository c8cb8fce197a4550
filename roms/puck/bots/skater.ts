// A bot's controls: it steers, throttles and works the beam, and sends a command only if that would change something.
import { Flag, PUCK } from '../../../engines/puck/codes';
import { beamRangeOf, distance, least, type Place, turnBetween } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import { CENTRE, GALAXY, LEFT_POST, RIGHT_POST, TOP_GOAL_BACK, TOP_GOAL_LINE } from '../../../engines/puck/rink';
import type { Send } from '../controls/bindings';

/** Each warp halves the rate of turn, and at this one any class comes round in a second or two. */
export const TURNING_WARP = 3;
const SHARP_TURN = 48;
const GENTLE_TURN = 20;
const GENTLE_WARP = 5;
/** A course this near to the right one is not worth a command. */
const COURSE_SLACK = 10;
const SPENT = 1 / 8;
/** With less fuel than this, a beam would fail before the next thought. */
const FUEL_FOR_A_BEAM = 400;
const ARRIVED = 3000;
const CORNER_CLEARANCE = 2000;

/** The sides of a goal that a place is clear of, a bit each. Two places that share one can see each other. */
function sidesOf({ x, y }: Place, isTopGoal: boolean): number {
  const depth = isTopGoal ? y : GALAXY - y;
  return (
    +(x <= LEFT_POST) | (+(x >= RIGHT_POST) << 1) | (+(depth >= TOP_GOAL_LINE) << 2) | (+(depth <= TOP_GOAL_BACK) << 3)
  );
}

/** The place itself, or the corner to make for if a goal is in the way. */
function wayTo(from: Place, to: Place): Place {
  const isTopGoal = Math.min(from.y, to.y) < TOP_GOAL_LINE && from.y + to.y < 2 * CENTRE;
  const here = sidesOf(from, isTopGoal);
  const there = sidesOf(to, isTopGoal);
  if (here & there || there === 0) return to;
  const corners = [LEFT_POST - CORNER_CLEARANCE, RIGHT_POST + CORNER_CLEARANCE].flatMap((x) =>
    [TOP_GOAL_BACK - CORNER_CLEARANCE, TOP_GOAL_LINE + CORNER_CLEARANCE].map((depth) => ({
      x,
      y: isTopGoal ? depth : GALAXY - depth,
    })),
  );
  const inSight = corners.filter((corner) => sidesOf(corner, isTopGoal) & here);
  const detour = (corner: Place): number => distance(corner, to) + (sidesOf(corner, isTopGoal) & there ? 0 : GALAXY);
  return least(inSight, detour) ?? to;
}

export class Skater {
  readonly ship: Ship;

  constructor(
    readonly match: MatchView,
    slot: number,
    readonly send: Send,
  ) {
    this.ship = match.ships[slot];
  }

  bearingTo({ x, y }: Place): number {
    return this.match.bearing(x - this.ship.x, y - this.ship.y);
  }

  get isSpent(): boolean {
    return this.ship.fuel < this.ship.maxFuel * SPENT;
  }

  /** Top speed from a half-full tank until it is spent, and in between sprints a warp at which fuel builds up. */
  get sprint(): number {
    const { fuel, maxFuel, maxSpeed, recharge, warpCost, wantSpeed } = this.ship;
    const economy = Math.floor((2 * recharge) / warpCost) - 1;
    if (this.isSpent) return economy - 1;
    return 2 * fuel > maxFuel || wantSpeed > economy ? maxSpeed : economy;
  }

  warp(speed: number): void {
    const { damage, maxDamage, maxSpeed, wantSpeed, flags } = this.ship;
    const allowed = Math.min(speed, maxSpeed, Math.floor(maxSpeed + 2 - ((maxSpeed + 1) * damage) / maxDamage));
    if (allowed !== wantSpeed && !(flags & Flag.enginesHot)) this.send('speed', allowed);
  }

  steer(dir: number, slack: number): void {
    const { wantDir, flags } = this.ship;
    if (flags & Flag.shipLock || Math.abs(turnBetween(wantDir, dir)) > slack) this.send('course', dir);
  }

  /** Slows down for a turn, as a player must. */
  private warpToward(dir: number, speed: number): void {
    const turn = Math.abs(turnBetween(this.ship.dir, dir));
    if (turn > SHARP_TURN) this.warp(Math.min(speed, TURNING_WARP));
    else if (turn > GENTLE_TURN) this.warp(Math.min(speed, GENTLE_WARP));
    else this.warp(speed);
  }

  headFor(place: Place, speed: number): void {
    const dir = this.bearingTo(wayTo(this.ship, place));
    this.steer(dir, COURSE_SLACK);
    this.warpToward(dir, speed);
  }

  /** Goes to a place and stops there. Once at rest it lets the place stray a while, which saves fuel and commands. */
  takeUp(place: Place, speed: number): void {
    const away = distance(this.ship, place);
    if (away < (this.ship.wantSpeed === 0 ? ARRIVED : ARRIVED / 2)) this.warp(0);
    else this.headFor(place, away < 2 * ARRIVED ? Math.min(speed, GENTLE_WARP) : speed);
  }

  /** A lock does the steering, unless a goal is in the way. */
  chasePuck(speed: number): void {
    const { puck } = this.match;
    if (wayTo(this.ship, puck) !== puck) {
      this.headFor(puck, speed);
      return;
    }
    if (!(this.ship.flags & Flag.shipLock)) this.send('lockship', PUCK);
    this.warpToward(this.bearingTo(puck), speed);
  }

  beam(wanted: 'tractor' | 'pressor' | 'off'): void {
    const { flags } = this.ship;
    let current: typeof wanted = 'off';
    if (flags & Flag.pressing) current = 'pressor';
    else if (flags & Flag.beamOn) current = 'tractor';
    if (wanted === current) return;
    if (wanted === 'off' || current === 'pressor') this.send('beamoff');
    const isInReach = distance(this.ship, this.match.puck) < beamRangeOf(this.ship);
    const isFuelled = wanted === 'pressor' || this.ship.fuel >= FUEL_FOR_A_BEAM;
    if (wanted !== 'off' && isInReach && isFuelled) this.send(wanted, PUCK);
  }

  shields(areUp: boolean): void {
    if (areUp !== Boolean(this.ship.flags & Flag.shields)) this.send('shields', Number(areUp));
  }
}
