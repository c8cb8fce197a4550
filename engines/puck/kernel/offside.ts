// The OFFSIDE rule: a team with a skater over the far blue line ahead of the puck may not touch it, or score.
import { Call, PUCK, Team } from '../codes';
import { CENTRE, KLINGON_BLUE_LINE, ORION_BLUE_LINE } from '../rink';
import { indexArmedPlanets } from './planets';
import { sendHome } from './play';
import { firstOf, planetAt, report, shipAt, world } from './world';

// The planets around each zone, a bit each. During an offside the defenders own them, as a warning, and they fire.
const KLINGON_ZONE_LIGHTS: u64 = 0b111 | (0b111 << 10) | (1 << 23) | (1 << 29);
const ORION_ZONE_LIGHTS: u64 = (0b111 << 7) | (0b111 << 17) | (0b11 << 37);

// The spots where the puck is put after a violation.
const LEFT_SPOT: i32 = 30000;
const RIGHT_SPOT: i32 = 69999;
const UPPER_SPOT: i32 = 41666;
const LOWER_SPOT: i32 = 58333;

function handOver(planets: u64, owner: Team): void {
  for (; planets; planets &= planets - 1) planetAt(<i32>ctz(planets)).owner = owner;
  indexArmedPlanets();
}

export function putOutLights(): void {
  handOver(KLINGON_ZONE_LIGHTS | ORION_ZONE_LIGHTS, Team.independent);
}

export function clearOffside(): void {
  world.offsideTeam = 0;
  putOutLights();
}

function check(team: i32, isAloud: bool): void {
  let isOffside = false;
  for (let slots = world.skaters; slots; slots &= slots - 1) {
    const ship = firstOf(slots);
    if (!ship.isAlive || ship.team !== team) continue;
    if (!(team === Team.orion ? ship.y < KLINGON_BLUE_LINE : ship.y > ORION_BLUE_LINE)) continue;
    isOffside = true;
    if (isAloud) report(Call.offside, ship.slot);
  }
  if (!isOffside) {
    clearOffside();
    return;
  }
  world.offsideTeam = team;
  if (team === Team.orion) handOver(KLINGON_ZONE_LIGHTS, Team.klingon);
  else handOver(ORION_ZONE_LIGHTS, Team.orion);
}

/** The team whose zone holds this y, or 0 for neutral ice. */
function zoneAt(y: i32): i32 {
  if (y < KLINGON_BLUE_LINE) return Team.klingon;
  return y > ORION_BLUE_LINE ? Team.orion : 0;
}

export function watchLines(): void {
  const zone = zoneAt(shipAt(PUCK).y);
  if (zone === zoneAt(world.lastY)) {
    if (world.offsideTeam) check(world.offsideTeam, false);
  } else if (zone === 0) clearOffside();
  else check(zone === Team.klingon ? Team.orion : Team.klingon, true);
}

export function penalise(team: i32): void {
  const puck = shipAt(PUCK);
  report(Call.violation, team);
  sendHome();
  clearOffside();
  puck.moveTo(puck.x > CENTRE ? RIGHT_SPOT : LEFT_SPOT, team === Team.orion ? UPPER_SPOT : LOWER_SPOT);
  puck.stop();
}
