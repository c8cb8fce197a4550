// Messages to Puck, and what it does about them: sitting out, goalies and votes.
import {
  Call,
  Flag,
  Mail,
  NOBODY,
  PERIOD_SECONDS,
  PERIODS,
  Refusal,
  ShipClass,
  SKATER_SLOTS,
  Switch,
  TICKS_A_SECOND,
} from '../codes';
import { INSTANT_REPAIR, loadStats, showAs } from './classes';
import { clearNewGameVotes, discard } from './mailbox';
import { bench, keepTruce } from './play';
import { vacate } from './roster';
import { Ship } from './ship';
import { heldInZone } from './upkeep';
import { ballotAt, cardAt, firstOf, letterAt, membersOf, report, shipAt, squadOf, world } from './world';

const HULL_WHEN_SITTING_OUT: i32 = 5;
const GOALIE_ARMOUR: i32 = 999;
const TICKS_BETWEEN_BALLOTS: i32 = 120 * TICKS_A_SECOND;

/** The ship is left crippled and dry, so that sitting out is no way to gain anything. */
function sitOut(ship: Ship): void {
  bench(ship);
  report(Call.sitout, ship.slot);
  cardAt(ship.slot).sittingOut = 1;
  ship.stop();
  ship.subSpeed = ship.fuel = 0;
  ship.flags = Flag.shields;
  ship.damage = ship.maxDamage - HULL_WHEN_SITTING_OUT;
  ship.shield = ship.maxShield;
}

/** A goalie is an armoured battleship, shown as an assault ship. */
function takeGoal(ship: Ship): void {
  report(Call.goalie, ship.slot);
  squadOf(ship.team).goalie = ship.slot;
  squadOf(ship.team).goaliesKind = ship.kind;
  loadStats(ship, ShipClass.bb);
  showAs(ship, ShipClass.as);
  ship.hasPlasma = 1;
  ship.repairRate = INSTANT_REPAIR;
  ship.maxDamage = ship.maxShield = GOALIE_ARMOUR;
  keepTruce(ship);
}

/** Everything comes back at half, so that a spell in goal is no free repair. */
function leaveGoal(ship: Ship): void {
  report(Call.ungoalie, ship.slot);
  squadOf(ship.team).goalie = NOBODY;
  showAs(ship, squadOf(ship.team).goaliesKind);
  loadStats(ship, ship.kind);
  ship.hasPlasma = i32(ship.plasmaDamage > 0);
  ship.shield = ship.maxShield / 2;
  ship.damage = ship.maxDamage / 2;
  ship.fuel = ship.maxFuel / 2;
  keepTruce(ship);
}

function majorityOf(voters: u32): i32 {
  return <i32>popcnt(voters) / 2 + 1;
}

function voteForNewGame(ship: Ship): void {
  cardAt(ship.slot).wantsNewGame = 1;
  let needed = majorityOf(world.skaters);
  for (let slots = world.skaters; slots; slots &= slots - 1) needed -= cardAt(firstOf(slots).slot).wantsNewGame;
  if (needed > 0) {
    report(Call.vote, ship.slot, needed, NOBODY);
    return;
  }
  report(Call.newgame);
  clearNewGameVotes();
  world.clock = world.calls(PERIOD_SECONDS);
  world.period = PERIODS;
  if (!world.isOn(Switch.NEWGAME_RESET)) return;
  for (let slot = 0; slot < SKATER_SLOTS; slot++) cardAt(slot).goals = cardAt(slot).assists = cardAt(slot).seconds = 0;
}

function voteToEject(ship: Ship, target: i32): void {
  const team = membersOf(ship.team);
  if (<u32>target >= <u32>SKATER_SLOTS || !((team >> target) & 1)) {
    report(Call.refused, ship.slot, Refusal.not_team_mate);
    return;
  }
  const votedAt = load<i32>(ballotAt(ship.slot, target));
  if (votedAt !== 0 && world.tick - votedAt < TICKS_BETWEEN_BALLOTS) {
    report(Call.refused, ship.slot, Refusal.voted);
    return;
  }
  store<i32>(ballotAt(ship.slot, target), world.tick);
  let needed = world.followsManual ? majorityOf(team) : max(2, <i32>popcnt(team) - 1);
  for (let voter = 0; voter < SKATER_SLOTS; voter++) needed -= i32(load<i32>(ballotAt(voter, target)) !== 0);
  if (needed > 0) report(Call.vote, ship.slot, needed, target);
  else {
    report(Call.eject, target, ship.team);
    vacate(target);
  }
}

function answer(ship: Ship, request: Mail, target: i32): void {
  const goalie = squadOf(ship.team).goalie;
  if (request === Mail.sitout) {
    if (cardAt(ship.slot).sittingOut) report(Call.refused, ship.slot, Refusal.already_out);
    else sitOut(ship);
  } else if (request === Mail.goalie) {
    if (goalie !== NOBODY) report(Call.refused, ship.slot, Refusal.post_taken);
    else if (ship.y !== heldInZone(ship)) report(Call.refused, ship.slot, Refusal.too_far_up);
    else takeGoal(ship);
  } else if (request === Mail.ungoalie) {
    if (goalie !== ship.slot) report(Call.refused, ship.slot, Refusal.not_goalie);
    else leaveGoal(ship);
  } else if (request === Mail.newgame) voteForNewGame(ship);
  else if (request === Mail.eject) voteToEject(ship, target);
  else report(Call.asked, ship.slot, request);
}

/** Quirk: an UNGOALIE ends the reading, and later mail waits for the next. */
export function readMail(): void {
  while (world.letters > 0) {
    const sender = letterAt(0).sender;
    const request = letterAt(0).request;
    const target = letterAt(0).target;
    discard(0);
    answer(shipAt(sender), request, target);
    if (request === Mail.ungoalie) return;
  }
}
