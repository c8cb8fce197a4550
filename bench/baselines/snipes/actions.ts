// What several kinds of thing do.
import { COLUMNS, Feature, MOST_SHOTS, ROWS } from '../../../engines/snipes/terms';
import {
  ACROSS,
  CLEAR,
  cellAt,
  DOWN,
  E,
  ERASED,
  N,
  NE,
  NW,
  remove,
  S,
  SE,
  SW,
  shift,
  Thing,
  W,
  WALLS,
  type World,
} from './world';

const ENEMY_CHARACTERS = [0x01, 0x02, 0x18, 0x19, 0x1a, 0x1b];
const SPEARS = [0x0a18, 0x0a2f, 0x0a1a, 0x0a5c, 0x0a19, 0x0a2f, 0x0a1b, 0x0a5c];
export const FIRST_HIVE: readonly number[] = [0x0fda, 0x0ebf, 0x0dc0, 0x0cd9];
const BLASTS = [
  [0x0fb0, 0x0fb2, 0x0fb2, 0x0fb0],
  [0x0bb2, 0x0bb0, 0x0bb0, 0x0bb2],
  [0x0cb0, 0x0cb2, 0x0cb2, 0x0cb0],
  [0x04b2, 0x04b0, 0x04b0, 0x04b2],
  [0x062a, 0x060f, 0x062a, 0x060f],
  [0x0807, 0x0820, 0x0807, 0x0820],
];
const PUFFS = [[], [], [0x0fb2], [0x0b0f], [0x0c09], [0x0407]];

export function isWide(world: World, y: number): boolean {
  return world.has(Feature.WideRows) && y % 3 === 1;
}

function strideAcross(world: World, { y }: Thing, direction: number): number {
  const isLong = direction % 2 === 1 && isWide(world, DOWN[direction] > 0 ? (y + 1) % ROWS : y);
  return ACROSS[direction] * (isLong ? 2 : 1);
}

/** The first cell in a stride's way, or `CLEAR`. */
export function probe(world: World, thing: Thing, direction: number): number {
  const across = strideAcross(world, thing, direction);
  const down = DOWN[direction];
  for (let y = thing.y + Math.min(down, 0); y < thing.y + thing.height + Math.max(down, 0); y++) {
    for (let x = thing.x + Math.min(across, 0); x < thing.x + thing.width + Math.max(across, 0); x++) {
      if (!world.isEmpty(x, y)) return cellAt(x, y);
    }
  }
  return CLEAR;
}

export function tryStride(world: World, thing: Thing, direction: number): boolean {
  thing.direction = direction & 7;
  if (probe(world, thing, thing.direction) !== CLEAR) return false;
  shift(thing, strideAcross(world, thing, thing.direction), DOWN[thing.direction]);
  return true;
}

export function sight({ player }: World, { x, y }: Thing): { dx: number; dy: number; bearing: number } {
  const across = Math.abs(x - player.x);
  const down = Math.abs(y - player.y);
  const isWest = x > player.x !== across >= COLUMNS / 2;
  const isSouth = y < player.y !== down >= ROWS / 2;
  const dx = Math.min(across, COLUMNS - across);
  const dy = Math.min(down, ROWS - down);
  if (dx === 0) return { dx, dy, bearing: isSouth ? S : N };
  if (dy === 0) return { dx, dy, bearing: isWest ? W : E };
  if (isSouth) return { dx, dy, bearing: isWest ? SW : SE };
  return { dx, dy, bearing: isWest ? NW : NE };
}

export function strike(world: World, cell: number, shot: Thing): void {
  const character = world.character(cell);
  const isHive = character === 0xff || FIRST_HIVE.includes(world.field[cell]);
  if (WALLS.includes(character)) {
    if (shot.isPlayers && shot.direction % 2 === 0 && world.has(Feature.BreakableWalls)) world.field[cell] = ERASED;
  } else if (shot.isPlayers || !isHive || !world.has(Feature.ToughHives)) {
    if (shot.isPlayers && ENEMY_CHARACTERS.includes(character)) world.score += 1;
    else if (shot.isPlayers && isHive) world.score += 50;
    world.field[cell] = 0x0fb2;
  }
}

export function paintShot(world: World, { x, y, isPlayers, age, direction }: Thing): void {
  if (isPlayers) world.field[cellAt(x, y)] = age % 2 ? 0x0b0f : 0x0e09;
  else world.field[cellAt(x, y)] = SPEARS[direction];
}

export function fire(world: World, shooter: Thing, direction: number): void {
  const shot = new Thing(shooter.x, shooter.y, 1, 1);
  shift(shot, [0, 2, 2, 2, 1, -1, -1, -1][direction], DOWN[direction] > 0 ? shooter.height : DOWN[direction]);
  shot.direction = direction;
  shot.isPlayers = shooter === world.player;
  if (!world.isEmpty(shot.x, shot.y)) strike(world, cellAt(shot.x, shot.y), shot);
  else if (world.freeSlots > 0) {
    world.freeSlots--;
    if (world.shots.length === MOST_SHOTS) return;
    shot.bounces = world.draw(7) + 1;
    world.shots.push(shot);
    paintShot(world, shot);
  }
}

export function paintExplosion(world: World, explosion: Thing): void {
  world.paint(explosion, (explosion.width === 1 ? PUFFS : BLASTS)[explosion.age % 6]);
}

/** The player is in no list. */
export function explode(world: World, thing: Thing, list?: Thing[]): void {
  const explosion = new Thing(thing.x, thing.y, thing.width, thing.height);
  explosion.age = thing.width === 1 ? 2 : 0;
  explosion.isPlayers = !list;
  if (list) remove(list, thing);
  world.explosions.push(explosion);
  paintExplosion(world, explosion);
}
