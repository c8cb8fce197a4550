// The game's state for the host, in forms that hide how it is laid out.
import { Gauge, Kind, SLOTS } from '../terms';
import { explosions } from './explosions';
import { columnOf, field, rowOf } from './field';
import { hives } from './hives';
import { random } from './random';
import { shots } from './shots';
import { game, player } from './state';
import { ANTICLOCKWISE, COASTING, DIRECTION, ghosts, Swarm, snipes } from './swarm';

const LISTING_BYTES: i32 = 6;

export const FIELD: usize = changetype<usize>(field);
/** Where `list` writes: a thing's x and y, then four bytes of its own. */
export const LISTING: usize = memory.data((SLOTS + 1) * LISTING_BYTES);
/** The end of the static data, which holds all of the state. */
export const STATE_END: usize = __heap_base;

export function read(gauge: Gauge): i32 {
  // biome-ignore format: a line for each gauge
  switch (gauge) {
    case Gauge.Frame: return game.frame;
    case Gauge.RandomA: return random.a;
    case Gauge.RandomB: return random.b;
    case Gauge.Score: return game.score;
    case Gauge.Lives: return player.lives;
    case Gauge.X: return columnOf(player.cell);
    case Gauge.Y: return rowOf(player.cell);
    case Gauge.SnipeKills: return game.snipeKills;
    case Gauge.GhostKills: return game.ghostKills;
    case Gauge.FreeSlots: return game.freeSlots;
    case Gauge.Walls: return game.walls;
    case Gauge.Outcome: return game.outcome;
    case Gauge.Life: return player.life;
    case Gauge.MoveTimer: return player.moveTimer;
    case Gauge.FireTimer: return player.fireTimer;
    case Gauge.Heeded: return game.heeded;
    default: return player.credit;
  }
}

export function count(kind: Kind): i32 {
  if (kind === Kind.Hives) return hives.count;
  if (kind === Kind.Snipes) return snipes.count;
  if (kind === Kind.Ghosts) return ghosts.count;
  return kind === Kind.Shots ? shots.count : explosions.count;
}

function enter(index: i32, cell: i32, first: i32, second: i32, third: i32 = 0, fourth: i32 = 0): void {
  store<u16>(LISTING + index * LISTING_BYTES, columnOf(cell) | (rowOf(cell) << 8));
  store<u32>(LISTING + index * LISTING_BYTES, first | (second << 8) | (third << 16) | (fourth << 24), 2);
}

function enterFrom(swarm: Swarm, index: i32): void {
  const traits = swarm.traits(index);
  const turnBit = i32((traits & ANTICLOCKWISE) !== 0);
  enter(index, swarm.cell(index), traits & DIRECTION, swarm.timer(index), turnBit, i32((traits & COASTING) !== 0));
}

/** Oldest first. */
export function list(kind: Kind): void {
  for (let index = 0; index < count(kind); index++) {
    if (kind === Kind.Hives) {
      const hive = hives.at(index);
      enter(index, hive.cell, hive.phase, hive.timer);
    } else if (kind === Kind.Shots) {
      const shot = shots.at(index);
      enter(index, shot.cell, shot.direction, i32(shot.isBullet), shot.bounces, shot.age);
    } else if (kind === Kind.Explosions) {
      const explosion = explosions.at(index);
      enter(index, explosion.cell, explosion.wreck, explosion.age);
    } else enterFrom(kind === Kind.Snipes ? snipes : ghosts, index);
  }
}
