// The seven classes of ship.
import { ShipClass, SLOTS } from '../codes';
import { Stats } from './rows';
import { Ship } from './ship';

/** These depend on the class that a ship is shown as, even when it has another's stats, as a goalie does. */
@unmanaged
export class Traits {
  shieldCost: i32 = 0;
  blast: i32 = 0;
  hockeyStrength: i32 = 0;
  hockeyReach: i32 = 0;
}

// biome-ignore format: a table
const STATS: usize = memory.data<i32>([
  //        turn  acc  dec max warp rech   fuel shld hull  rep  mass  beam reach  engines  weapons cloak  torpedo          phaser         plasma
  /* SC */ 570000, 200, 270, 12,  2,  8,  5000,  75,  75,  80, 1500, 2000,  70, 8, 1000, 3, 1000, 17, 25, 16, 16, 175,  75,  525, 10,   0,  0,    0,
  /* DD */ 310000, 200, 300, 10,  3, 11,  7000,  85,  85, 100, 1800, 2500,  90, 7, 1000, 2, 1000, 21, 30, 14, 30, 210,  85,  595, 10,  75, 30, 2250,
  /* CA */ 170000, 150, 200,  9,  4, 12, 10000, 100, 100, 110, 2000, 3000, 100, 6, 1000, 2, 1000, 26, 40, 12, 40, 280, 100,  700, 10, 100, 35, 3000,
  /* BB */  75000,  80, 180,  8,  6, 14, 14000, 130, 130, 125, 2300, 3700, 120, 6, 1000, 3, 1000, 30, 40, 12, 40, 360, 105, 1050, 10, 130, 35, 3900,
  /* AS */ 120000, 100, 200,  8,  3, 10,  6000,  80, 200, 120, 2300, 2500,  70, 6, 1200, 2, 1000, 17, 30, 16, 30, 270,  80,  560, 10,   0,  0,    0,
  /* SB */  50000, 100, 200,  2, 10, 35, 60000, 500, 600, 140, 5000, 8000, 150, 4, 1000, 4, 1300, 75, 30, 14, 30, 300, 120,  960,  4, 150, 25, 3750,
  /* GA */ 192500, 150, 240,  9,  4, 13, 12000, 140, 120, 112, 2050, 3000, 100, 6, 1000, 2, 1000, 26, 40, 13, 35, 280, 100,  700, 10, 100, 33, 3000,
]);

// biome-ignore format: a table
const TRAITS: usize = memory.data<i32>([
  /* SC */ 2,  75, 1000,  56,
  /* DD */ 3, 100, 1250,  72,
  /* CA */ 3, 100, 1500,  80,
  /* BB */ 3, 100, 1850,  96,
  /* AS */ 3, 100, 1850,  96,
  /* SB */ 6, 200, 4000, 120,
  /* GA */ 0, 100, 1500,  80,
]);

/** The repair rate of the robots and the goalies. */
export const INSTANT_REPAIR: i32 = 30000;

export function isClass(kind: i32): bool {
  return <u32>kind <= <u32>ShipClass.ga;
}

export function traitsOf(kind: i32): Traits {
  return changetype<Traits>(TRAITS + kind * offsetof<Traits>());
}

export function showAs(ship: Ship, kind: i32): void {
  ship.kind = kind;
  ship.shieldCost = traitsOf(kind).shieldCost;
}

export function loadStats(ship: Ship, kind: i32): void {
  const row = STATS + kind * offsetof<Stats>();
  for (let at: usize = 0; at < offsetof<Stats>(); at += 4) store<i32>(ship.at + SLOTS * at, load<i32>(row + at));
}

/** The puck is a starbase made light and quick. */
export function loadPuckStats(puck: Ship): void {
  loadStats(puck, ShipClass.sb);
  puck.acceleration = puck.deceleration = 10000;
  puck.maxSpeed = 30;
  puck.warpCost = 1;
  puck.mass = 200;
  puck.repairRate = INSTANT_REPAIR;
  puck.engineCooling = puck.weaponCooling = 100;
  puck.maxEngineHeat = puck.maxWeaponHeat = 10000;
}
