// The player's bullets and the snipes' spears.
import { Feature, Happening, MOST_SHOTS } from '../terms';
import { acrossOf, downOf, ERASED, field, isDiagonal, isWall, S } from './field';
import { LIST_HEADER_BYTES, List } from './list';
import { BLOCKED, endOfPath } from './paths';
import { BULLET, BULLET_FLASH, countsAsHive, isEnemy, STRUCK, spearPicture } from './pictures';
import { random } from './random';
import { BULLET_SOUND, sound } from './sound';
import { game, rules } from './state';
import { NEAR_EDGE, Strides, strideAcross } from './strides';
import { disturbAt } from './swarm';

const ENEMY_POINTS: i16 = 1;
const HIVE_POINTS: i16 = 50;
const BOUNCE_NOTE: i32 = 1;

const SKEWED_RUNS: usize = memory.data<u8>([2, 2, 3, 2, 3]);
/** Its age gives a shot both its place in the five runs and, for a bullet, one of two pictures. */
const SKEW_PERIOD: u8 = 5;
const AGES: u8 = 2 * SKEW_PERIOD;

@unmanaged
class Shot {
  cell: i32 = 0;
  direction: u8 = 0;
  isBullet: bool = false;
  bounces: u8 = 0;
  age: u8 = 0;
}

export const shots: List<Shot> = changetype<List<Shot>>(
  memory.data(LIST_HEADER_BYTES + MOST_SHOTS * i32(offsetof<Shot>()), 4),
);

function paint(shot: Shot): void {
  const bullet = select(BULLET_FLASH, BULLET, shot.age & 1);
  field.put(shot.cell, select(bullet, spearPicture(shot.direction), shot.isBullet));
}

/** A shot ends at a cell that is not empty. */
function strike(cell: i32, direction: i32, isBullet: bool): void {
  const character = field.character(cell);
  if (isWall(character)) {
    if (!isBullet || isDiagonal(direction) || !rules.has(Feature.BreakableWalls)) return;
    field.put(cell, ERASED);
    game.walls--;
    game.note(Happening.WallBroken);
    return;
  }
  const isHive = countsAsHive(field.at(cell));
  if (isBullet) {
    if (isEnemy(character)) game.score += ENEMY_POINTS;
    else if (isHive) game.score += HIVE_POINTS;
  } else if (isHive && rules.has(Feature.ToughHives)) return;
  field.put(cell, STRUCK);
  disturbAt(cell);
}

/** Snipes and the player are both two cells wide. */
function muzzle(cell: i32, height: i32, direction: i32): i32 {
  let across = acrossOf(direction);
  const down = downOf(direction);
  if (across > 0) across = 2;
  else if (direction === S) across = 1;
  return field.shifted(cell, across, down > 0 ? height : down);
}

export function fire(from: i32, direction: i32, isBullet: bool): void {
  game.note(isBullet ? Happening.BulletFired : Happening.SpearFired);
  const cell = muzzle(from, isBullet ? 2 : 1, direction);
  if (!field.isEmpty(cell)) {
    strike(cell, direction, isBullet);
    return;
  }
  if (game.freeSlots === 0) return;
  game.freeSlots--;
  // Quirk: the slot is taken first, so a shot over the limit leaks it for the rest of the game.
  if (shots.count === MOST_SHOTS) return;
  const shot = shots.add();
  shot.cell = cell;
  shot.direction = u8(direction);
  shot.isBullet = isBullet;
  shot.bounces = u8(random.draw(7) + 1);
  shot.age = 0;
  paint(shot);
}

/** How a hop ends. */
enum Flight {
  Clear,
  Bounced,
  Spent,
}

function meet(shot: Shot, cell: i32, wasSideways: bool): Flight {
  const direction: i32 = shot.direction;
  const canBounce = shot.isBullet && isDiagonal(direction) && shot.bounces > 0 && rules.has(Feature.Bounce);
  if (!canBounce || !isWall(field.character(cell))) {
    strike(cell, direction, shot.isBullet);
    return Flight.Spent;
  }
  shot.bounces--;
  shot.direction = u8(((wasSideways ? 0 : S) - direction) & 7);
  sound.request(BULLET_SOUND, BOUNCE_NOTE);
  game.note(Happening.Bounced);
  return Flight.Bounced;
}

function hop(shot: Shot, across: i32, down: i32): Flight {
  const cell = field.shifted(shot.cell, across, down);
  if (!field.isEmpty(cell)) return meet(shot, cell, across !== 0);
  shot.cell = cell;
  return Flight.Clear;
}

/** The columns that a diagonal shot crosses in this frame. */
function runOf(shot: Shot, gait: i32): i32 {
  if (rules.has(Feature.SkewedShots)) return load<u8>(SKEWED_RUNS + (shot.age % SKEW_PERIOD));
  return abs(strideAcross(gait, shot.direction));
}

function flyHopByHop(shot: Shot, run: i32): Flight {
  const across = acrossOf(shot.direction);
  const down = downOf(shot.direction);
  if (!isDiagonal(shot.direction)) return hop(shot, across, down);
  let flight = down > 0 ? hop(shot, 0, down) : Flight.Clear;
  for (let left = run; left > 0 && flight === Flight.Clear; left--) flight = hop(shot, across, 0);
  return flight === Flight.Clear && down < 0 ? hop(shot, 0, down) : flight;
}

/** Most paths are clear, so the whole path is tested first, with no branch on its direction. */
function fly(shot: Shot): Flight {
  const terrain = Strides.terrainAt(shot.cell);
  const run = runOf(shot, terrain & ~NEAR_EDGE);
  const end = terrain & NEAR_EDGE ? BLOCKED : endOfPath(shot.cell, run, shot.direction);
  if (end === BLOCKED) return flyHopByHop(shot, run);
  shot.cell = end;
  return Flight.Clear;
}

export function updateShots(): void {
  for (let index = 0; index < shots.count; ) {
    const shot = shots.at(index);
    const wasHit = field.isMarked(shot.cell);
    field.put(shot.cell, ERASED);
    if (wasHit || fly(shot) === Flight.Spent) {
      shots.remove(index);
      game.freeSlots++;
      continue;
    }
    shot.age = select<u8>(0, shot.age + 1, shot.age === AGES - 1);
    inline.always(paint(shot));
    index++;
  }
}
