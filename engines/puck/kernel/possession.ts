// The nearest skater's hold on the puck: intercepts, deflections and shots. Any beam moves it, but only that one counts.
import { Call, CHATTER_LINES, Flag, NOBODY, PUCK, SHOT_RANGE, SHOT_SPEED, Switch, TOO_FAST_TO_STOP } from '../codes';
import { bearing } from './bearings';
import { angleBetween, HALF_TURN, QUARTER_TURN, squared, wrapped } from './directions';
import { nearestSkater } from './nearest';
import { penalise } from './offside';
import { FRESH_DROP, scattered } from './play';
import { BEAM, Ship } from './ship';
import { draw, report, shipAt, squadOf, world } from './world';

export const QUIET_SECONDS: i32 = 50;
const DEFLECTION_RANGE: i32 = 750;
const DEFLECTION_SPREAD: i32 = 192;

function isNearerThan(dx: i32, dy: i32, range: i32): bool {
  return squared(dx, dy) < squared(range, 0);
}

/** A remark grows likelier the longer the puck has been held without one. */
function chatter(holder: Ship): void {
  if (draw(world.chatOdds) === 0) {
    report(Call.chatter, draw(CHATTER_LINES), holder.slot);
    world.chatOdds = world.calls(QUIET_SECONDS);
  } else world.chatOdds = max(1, world.chatOdds - 1);
}

/** Quirk: a bounce makes Puck forget the shooter, who can then deflect their own shot. */
export function forgetShooter(): void {
  if (!world.hasFixes || world.shooter === FRESH_DROP) world.shooter = NOBODY;
}

function canDeflect(ship: Ship, puck: Ship, dx: i32, dy: i32): bool {
  if (world.followsManual) return !world.hasFixes || ship.slot !== world.shooter;
  if (!isNearerThan(dx, dy, DEFLECTION_RANGE) || ship.slot === world.shooter) return false;
  return angleBetween(bearing(dx, dy), puck.dir) < QUARTER_TURN;
}

function possess(ship: Ship, puck: Ship, dx: i32, dy: i32): void {
  if (world.offsideTeam === ship.team) penalise(ship.team);
  chatter(ship);
  // With the fixes it is another's touch, and not a bounce, that ends a shot.
  if (world.hasFixes && world.shooter >= 0 && world.shooter !== ship.slot) world.shooter = NOBODY;
  if (puck.wantSpeed < TOO_FAST_TO_STOP) puck.wantSpeed = 0;
  else if (canDeflect(ship, puck, dx, dy)) {
    report(Call.deflect, ship.slot);
    puck.face(wrapped(scattered(puck.wantDir, DEFLECTION_SPREAD)));
    world.shooter = ship.slot;
  }
  const squad = squadOf(ship.team);
  if (squad.holder === ship.slot) return;
  squad.previousHolder = squad.holder;
  squad.holder = ship.slot;
  if (world.isOn(Switch.ANNOUNCER)) report(Call.possession, ship.slot);
}

function shoot(ship: Ship, puck: Ship, dx: i32, dy: i32): void {
  report(world.shooter === FRESH_DROP ? Call.faceoff_win : Call.shot, ship.slot);
  ship.clear(BEAM);
  world.shotClock = world.clock;
  world.shooter = ship.slot;
  puck.speed = puck.wantSpeed = SHOT_SPEED;
  puck.face(world.isOn(Switch.SOCCER_SHOOT) ? wrapped(bearing(dx, dy) + HALF_TURN) : ship.dir);
}

/** The puck raises its shields to show that the nearest skater could shoot. */
export function judgePossession(): void {
  const puck = shipAt(PUCK);
  const slot = nearestSkater(puck);
  if (slot === NOBODY) return;
  const ship = shipAt(slot);
  // Measured first, since a penalty for the touch moves both.
  const dx = ship.x - puck.x;
  const dy = ship.y - puck.y;
  if (ship.isBeaming(PUCK)) possess(ship, puck, dx, dy);
  if (!isNearerThan(dx, dy, SHOT_RANGE) || puck.wantSpeed >= TOO_FAST_TO_STOP) puck.clear(Flag.shields);
  else if (ship.isBeaming(PUCK) && ship.has(Flag.pressing)) shoot(ship, puck, dx, dy);
  else if (isNearerThan(dx, dy, <i32>(<f32>ship.beamRange))) puck.raise(Flag.shields);
  else puck.clear(Flag.shields);
}
