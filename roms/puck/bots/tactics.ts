// A bot's decisions. It remembers nothing: each decision is made afresh from what any player could see.
// The nearest of a team goes for the puck, the deepest of the rest minds the net, and the others get open.

import { SHOT_RANGE, Status, Switch, type Team, TOO_FAST_TO_STOP } from '../../../engines/puck/codes';
import { distance, least, netOf, opponentsOf, type Place, turnBetween, upIce } from '../../../engines/puck/geometry';
import type { MatchView } from '../../../engines/puck/match';
import type { Ship } from '../../../engines/puck/records';
import { CENTRE, GALAXY, ORION_BLUE_LINE, TOP_GOAL_LINE } from '../../../engines/puck/rink';
import { mayScoreWithin } from '../../../engines/puck/shots';
import { bestChance, blockersOf, isOpenShot } from './aim';
import { type Skater, TURNING_WARP } from './skater';

/** With an opponent this near, or with no fuel to carry it, a bot gets rid of the puck. */
const PRESSURE = 6500;
/** Beyond this distance from the net, no shot is worth flying. */
const SHOOTING_DISTANCE = 36000;
/** In ticks of flight: a shot to take at any time, and one to take when pressed. */
const SURE_SHOT = 32;
const HOPEFUL_SHOT = 220;
const LONGEST_PASS = 32000;
const LEAST_GAIN = 5000;
const PASS_SLACK = 10;
/** Off its own heading, how far a bot will send the puck just to be rid of it. */
const DUMP_SLACK = 36;
const RUN_UP = 700;
const WING_WIDTH = 11000;
const WING_LEAD = 16000;
const SLOT_DEPTH = 20000;
const CREASE_DEPTH = 15000;
const FACEOFF_GAP = 4000;
const POSITION_WARP = 5;
/** The beam's strength that draws the puck along at warp 1. */
const STRENGTH_A_WARP = 200;

interface Situation {
  readonly skater: Skater;
  readonly team: readonly Ship[];
  readonly opponents: readonly Ship[];
}

function spot(team: Team, x: number, depth: number): Place {
  return { x, y: upIce(team, depth) };
}

function isSoccer({ match }: Skater): boolean {
  return (match.world.switches & Switch.SOCCER_SHOOT) !== 0;
}

/** Shoots if it is lined up. Otherwise it holds the puck and turns or, for a soccer shot, lets go and gets behind it. */
function release(skater: Skater, dir: number, isLinedUp: boolean): void {
  const { match } = skater;
  if (isLinedUp) skater.beam('pressor');
  else if (isSoccer(skater)) {
    skater.beam('off');
    skater.headFor(match.ahead(match.puck, dir, -RUN_UP), TURNING_WARP);
  } else {
    skater.beam('tractor');
    skater.steer(dir, 0);
    skater.warp(TURNING_WARP);
  }
}

function bestReceiver({ skater, team, opponents }: Situation): Ship | undefined {
  const { ship, match } = skater;
  const open = team.filter((mate) => {
    const length = distance(ship, mate);
    if (upIce(ship.team, mate.y) < upIce(ship.team, ship.y) + LEAST_GAIN || length > LONGEST_PASS) return false;
    return blockersOf(match, skater.bearingTo(mate), length, opponents) === 0;
  });
  return least(open, (mate) => Math.abs(turnBetween(ship.dir, skater.bearingTo(mate))));
}

function carry(situation: Situation): void {
  const { skater, opponents } = situation;
  const { ship, match } = skater;
  const net = netOf(opponentsOf(ship.team));
  const heading = isSoccer(skater) ? skater.bearingTo(match.puck) : ship.dir;
  const isPressed = skater.isSpent || opponents.some((opponent) => distance(opponent, ship) < PRESSURE);
  if (isPressed && isOpenShot(match, ship, heading, opponents)) {
    skater.beam('pressor');
    return;
  }
  const isInRange =
    distance(ship, net) < SHOOTING_DISTANCE &&
    mayScoreWithin(match.puck, ship.team, isPressed ? HOPEFUL_SHOT : SURE_SHOT, match.world.persec);
  const chance = isInRange ? bestChance(match, ship, heading, opponents) : undefined;
  const receiver = isPressed ? bestReceiver(situation) : undefined;
  const isWorthIt = chance && chance.ticks < (isPressed && !(receiver && chance.blockers) ? HOPEFUL_SHOT : SURE_SHOT);
  const slot = spot(ship.team, CENTRE, GALAXY - CREASE_DEPTH);
  if (chance && isWorthIt) release(skater, chance.dir, chance.isLinedUp);
  else if (isPressed) {
    const dir = skater.bearingTo(receiver ?? slot);
    release(skater, dir, Math.abs(turnBetween(heading, dir)) <= (receiver ? PASS_SLACK : DUMP_SLACK));
  } else {
    skater.beam('tractor');
    skater.headFor(slot, Math.min(skater.sprint, Math.floor(ship.beamStrength / STRENGTH_A_WARP)));
  }
}

/** Whether the puck is flying at the skater's own end, so that any deflection is an improvement. */
function isIncoming({ ship, match }: Skater): boolean {
  const { puck } = match;
  const isFast = puck.wantSpeed >= TOO_FAST_TO_STOP;
  return isFast && upIce(ship.team, match.ahead(puck, puck.dir, 1).y) < upIce(ship.team, puck.y);
}

function pursue(situation: Situation): void {
  const { skater } = situation;
  const { puck } = skater.match;
  const isCatchable = puck.wantSpeed < TOO_FAST_TO_STOP;
  if (isCatchable && distance(skater.ship, puck) < SHOT_RANGE / 2) {
    carry(situation);
    return;
  }
  skater.beam(isCatchable || isIncoming(skater) ? 'tractor' : 'off');
  skater.chasePuck(skater.sprint);
}

/** Stays between the puck and the net, and comes up the ice behind an attack. */
function defend({ skater }: Situation): void {
  const { ship, match } = skater;
  const depth = Math.max(CREASE_DEPTH, TOP_GOAL_LINE + (upIce(ship.team, match.puck.y) - TOP_GOAL_LINE) / 4);
  skater.beam(isIncoming(skater) ? 'tractor' : 'off');
  skater.takeUp(spot(ship.team, CENTRE + (match.puck.x - CENTRE) / 3, depth), POSITION_WARP);
}

/** Keeps ahead of the puck and to one side, where a pass can find it. */
function getOpen({ skater }: Situation): void {
  const { ship, match } = skater;
  const puckDepth = upIce(ship.team, match.puck.y);
  const mustHoldLine = match.world.switches & Switch.OFFSIDE && puckDepth <= ORION_BLUE_LINE;
  let furthest = GALAXY - SLOT_DEPTH;
  if (match.world.faceoff > 0) furthest = CENTRE - 2 * FACEOFF_GAP;
  else if (mustHoldLine) furthest = ORION_BLUE_LINE - FACEOFF_GAP;
  const rank = ship.slot >> 1;
  const x = CENTRE + (rank % 2 === 0 ? -1 : 1) * WING_WIDTH * (rank < 4 ? 1 : 2);
  skater.beam(isIncoming(skater) ? 'tractor' : 'off');
  skater.takeUp(spot(ship.team, x, Math.min(puckDepth + WING_LEAD, furthest)), POSITION_WARP);
}

/** What a team's bots all see alike, worked out once for them. */
export interface Side {
  readonly team: readonly Ship[];
  readonly opponents: readonly Ship[];
  readonly leader?: Ship;
  readonly keeper?: Ship;
  readonly isInPlay: boolean;
}

export function sideOf(match: MatchView, colours: Team, living: readonly Ship[]): Side {
  const team = living.filter((ship) => ship.team === colours);
  const opponents = living.filter((ship) => ship.team !== colours);
  const isInPlay = match.world.faceoff === 0 && match.puck.status === Status.alive;
  const focus = isInPlay ? match.puck : { x: CENTRE, y: CENTRE };
  const leader = least(team, (ship) => distance(ship, focus));
  const keeper = least(
    team.filter((ship) => ship !== leader),
    (ship) => upIce(colours, ship.y),
  );
  return { team, opponents, leader, keeper, isInPlay };
}

export function skate(skater: Skater, { team, opponents, leader, keeper, isInPlay }: Side): void {
  const { ship } = skater;
  const situation = { skater, team, opponents };
  // The hull mends only while the shields are down.
  skater.shields(ship.damage === 0 || opponents.some((opponent) => distance(opponent, ship) < PRESSURE));
  if (ship === keeper) defend(situation);
  else if (ship !== leader) getOpen(situation);
  else if (isInPlay) pursue(situation);
  else {
    skater.beam('off');
    skater.takeUp(spot(ship.team, CENTRE, CENTRE - FACEOFF_GAP), POSITION_WARP);
  }
}
