// Puck, the robot: start-up, shutdown, and the "call": one run of the referee, `persec` times a second.
import {
  ANNOUNCER,
  Call,
  Cause,
  GOAL_CALLS,
  NOBODY,
  PERIOD_SECONDS,
  PERIODS,
  PUCK,
  ShipClass,
  Status,
  Switch,
  Team,
} from '../codes';
import { INSTANT_REPAIR, loadPuckStats, loadStats, showAs } from './classes';
import { countDownFaceoff } from './countdown';
import { blowUp, destroy } from './damage';
import { bounceOffBoards, bounceOffGoalBack, bounceOffGoalSide, decayedSpeed, scoringTeam } from './flight';
import { readMail } from './mail';
import { clearOffside, penalise, putOutLights, watchLines } from './offside';
import { layOutGalaxy, layOutRink } from './planets';
import {
  beginFaceoff,
  clearHolders,
  makePeace,
  parkAnnouncer,
  placePuck,
  renewHostilities,
  SECONDS_BETWEEN_HOSTILITIES,
} from './play';
import { forgetShooter, judgePossession, QUIET_SECONDS } from './possession';
import { commission, occupy, vacate } from './roster';
import { Ship } from './ship';
import { upkeep } from './upkeep';
import { cardAt, draw, firstOf, report, setStatus, shipAt, squadOf, world } from './world';

const SECONDS_BETWEEN_READINGS: i32 = 2;
const SECONDS_BETWEEN_REMINDERS: i32 = 120;
const PUCKS_OWN: u32 = (1 << PUCK) | (1 << ANNOUNCER);

/** With a puck at an x of NOBODY, play opens with a faceoff. */
export function startHockey(period: i32, clock: i32, puckX: i32, puckY: i32): void {
  world.isHockey = 1;
  layOutGalaxy();
  layOutRink();
  const puck = occupy(PUCK, Team.independent);
  commission(puck, ShipClass.sb);
  loadPuckStats(puck);
  showAs(puck, ShipClass.sc);
  commission(occupy(ANNOUNCER, Team.independent), ShipClass.sb);
  shipAt(ANNOUNCER).repairRate = INSTANT_REPAIR;
  parkAnnouncer();
  world.period = period;
  world.clock = clock;
  world.chatOdds = world.calls(QUIET_SECONDS);
  world.shooter = squadOf(Team.klingon).goalie = squadOf(Team.orion).goalie = NOBODY;
  clearHolders();
  renewHostilities();
  report(Call.rules);
  if (puckX === NOBODY) beginFaceoff();
  else placePuck(puckX, puckY);
}

export function shutDown(): void {
  if (!world.isHockey) return;
  world.isHockey = world.faceoff = world.letters = 0;
  layOutGalaxy();
  vacate(PUCK);
  vacate(ANNOUNCER);
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (!ship.isAlive) continue;
    loadStats(ship, ship.kind);
    // A goalie has been a tougher ship than the one that it is shown as.
    ship.shield = min(ship.shield, ship.maxShield);
    ship.damage = min(ship.damage, ship.maxDamage - 1);
    if (ship.plasmaDamage === 0) ship.hasPlasma = 0;
  }
  report(Call.shutdown);
}

function reportScore(call: Call): void {
  report(call, squadOf(Team.klingon).goals, squadOf(Team.orion).goals);
}

/** Quirk: everyone blows up, even those who are waiting to enter. */
function endPeriod(): void {
  const isLast = world.period >= PERIODS;
  report(isLast ? Call.game_end : Call.period_end);
  for (let slots = world.inUse; slots; slots &= slots - 1) blowUp(firstOf(slots));
  reportScore(isLast ? Call.result : Call.score);
  world.clock = 0;
  clearOffside();
  if (!isLast) world.period++;
  else if (++world.games === world.gameLimit) shutDown();
  else {
    squadOf(Team.klingon).goals = squadOf(Team.orion).goals = 0;
    world.period = 1;
  }
}

function awaitPuck(puck: Ship): void {
  if (world.isOn(Switch.SHORT_GAME)) world.clock++;
  if (puck.status === Status.exploding) return;
  setStatus(puck, Status.alive);
  showAs(puck, ShipClass.sc);
  beginFaceoff();
  putOutLights();
}

/** The last half minute is called by tens, and the last ten seconds one by one. */
function isWorthCalling(secondsLeft: i32): bool {
  return secondsLeft > 0 && (secondsLeft <= 10 || secondsLeft === 20 || secondsLeft === 30);
}

/** All the chores fall on whole seconds, so most calls are spared their divisions. */
function doChores(): void {
  if (world.clock % world.persec === 0) {
    if (world.clock % world.calls(SECONDS_BETWEEN_READINGS) === 0) {
      parkAnnouncer();
      readMail();
    }
    const seconds = world.clock / world.persec;
    if (seconds % SECONDS_BETWEEN_HOSTILITIES === 0) renewHostilities();
    if (seconds % SECONDS_BETWEEN_REMINDERS === 0) {
      report(Call.rules);
      reportScore(Call.score);
    }
    if (isWorthCalling(PERIOD_SECONDS - seconds)) report(Call.time_left, PERIOD_SECONDS - seconds);
  }
  world.clock++;
}

/** Quirk: the credit goes to the scoring team's last holders, even for an own goal. */
function awardGoal(team: i32): void {
  const squad = squadOf(team);
  if (world.isOn(Switch.NO_BRUTALITY)) makePeace();
  report(Call.goal, team, squad.holder, squad.previousHolder);
  if (squad.holder !== NOBODY) cardAt(squad.holder).goals++;
  if (squad.previousHolder !== NOBODY) cardAt(squad.previousHolder).assists++;
  report(Call.cheer, draw(GOAL_CALLS));
  squad.goals++;
  reportScore(Call.score);
  blowUp(shipAt(PUCK));
}

function noteBounce(puck: Ship, side: i32): void {
  if (side === NOBODY) return;
  forgetShooter();
  if (puck.speed > 0) report(Call.boing, side);
}

/** Gives false if play has stopped. */
function followPuck(puck: Ship): bool {
  doChores();
  if (world.isOn(Switch.OFFSIDE)) watchLines();
  const scorers = scoringTeam(puck, world.lastY);
  if (scorers) {
    if (scorers === world.offsideTeam) penalise(scorers);
    else awardGoal(scorers);
    return false;
  }
  if (bounceOffBoards(puck)) forgetShooter();
  noteBounce(puck, bounceOffGoalSide(puck, world.lastX));
  noteBounce(puck, bounceOffGoalBack(puck, world.lastY));
  return true;
}

function destroyOtherRobots(): void {
  for (let slots = world.robots & ~PUCKS_OWN; slots; slots &= slots - 1) {
    if (firstOf(slots).isAlive) destroy(firstOf(slots), Cause.plasma, PUCK);
  }
}

export function makeCall(): void {
  const puck = shipAt(PUCK);
  if (world.followsManual) destroyOtherRobots();
  if (world.clock >= world.calls(PERIOD_SECONDS)) endPeriod();
  // Quirk: `blowUp` gives plasma as its cause, so the puck survives any plasma. Any other death of it ends hockey.
  if (!puck.isAlive && puck.cause !== Cause.plasma) shutDown();
  if (!world.isHockey) return;
  let isInPlay: bool = false;
  if (!puck.isAlive) awaitPuck(puck);
  else if (world.faceoff > 0) countDownFaceoff();
  else isInPlay = followPuck(puck);
  upkeep();
  if (!isInPlay) return;
  placePuck(puck.x, puck.y);
  if (puck.wantSpeed > 0) puck.speed = puck.wantSpeed = decayedSpeed(world.clock - world.shotClock, world.persec);
  judgePossession();
}
