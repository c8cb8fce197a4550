import { COLUMNS, Feature } from '../../../engines/snipes/terms';
import { explode, FIRST_HIVE, fire, probe, sight, tryStride } from './actions';
import { CLEAR, cellAt, E, ERASED, MARK, N, NE, NW, remove, S, Thing, W, type World } from './world';

const GHOST = [0x0502];
const PLAYER_CHARACTERS = [0x93, 0x4f, 0x11, 0x10];
const UP = [0x0201, 0x0218];
const RIGHT = [0x0201, 0x021a];
const DOWNWARD = [0x0201, 0x0219];
const LEFT = [0x021b, 0x0201];
const SNIPES = [UP, RIGHT, RIGHT, RIGHT, DOWNWARD, LEFT, LEFT, LEFT];
const DARK_HIVE = [0x0eff, 0x0eff, 0x0eff, 0x0eff];
const HIVE_COLOURS = [0, 0x0e00, 0x0d00, 0x0c00, 0x0b00, 0x0a00, 0x0900, 0x0400];

function approach(world: World, ghost: Thing, { dx, dy, bearing }: ReturnType<typeof sight>): boolean {
  if (dy === 1) return tryStride(world, ghost, bearing >= S ? W : E);
  if (dy === 0) return tryStride(world, ghost, bearing + 1) || tryStride(world, ghost, bearing - 1);
  if (dx === 1) return tryStride(world, ghost, bearing === NE || bearing === NW ? N : S);
  if (dx === 0) return tryStride(world, ghost, bearing + 2) || tryStride(world, ghost, bearing - 2);
  return tryStride(world, ghost, bearing);
}

export function updateGhost(world: World, ghost: Thing): void {
  if (world.isMarked(ghost)) {
    explode(world, ghost, world.ghosts);
    return;
  }
  if (--ghost.timer > 0) return;
  world.paint(ghost);
  let hasMoved = false;
  if (!ghost.isCoasting) {
    const seen = sight(world, ghost);
    const prey = seen.dx + seen.dy <= 4 && seen.bearing % 2 === 1 ? probe(world, ghost, seen.bearing) : CLEAR;
    if (prey === CLEAR || !PLAYER_CHARACTERS.includes(world.character(prey))) hasMoved = approach(world, ghost, seen);
    else if (world.draw(world.level.biteMask) === 0) {
      world.field[prey] = (world.field[prey] & 0xff00) | MARK;
      explode(world, ghost, world.ghosts);
      return;
    }
    if (!hasMoved) {
      ghost.isCoasting = seen.dx + seen.dy >= 20;
      ghost.direction = world.draw(7);
    }
  }
  for (let tries = 0; !hasMoved && tries < 8 && !tryStride(world, ghost, ghost.direction); tries++) {
    ghost.isCoasting = false;
    ghost.direction = (ghost.direction + ghost.turn) & 7;
  }
  world.paint(ghost, GHOST);
  ghost.timer = 3;
}

function killSnipe(world: World, snipe: Thing): void {
  const hit = world.character(cellAt(snipe.x, snipe.y)) === MARK ? 0 : 1;
  const remnant = cellAt(snipe.x + 1 - hit, snipe.y);
  world.field[cellAt(snipe.x + hit, snipe.y)] = ERASED;
  if (!world.has(Feature.Ghosts) || world.character(remnant) !== 0x01) {
    explode(world, snipe, world.snipes);
    return;
  }
  const ghost = new Thing((snipe.x + 1 - hit) % COLUMNS, snipe.y, 1, 1);
  ghost.timer = 2;
  ghost.turn = snipe.turn;
  remove(world.snipes, snipe);
  world.ghosts.push(ghost);
  world.paint(ghost, GHOST);
}

function aimOf(world: World, facing: number, { dx, dy, bearing }: ReturnType<typeof sight>): number | undefined {
  const [across, down, slack] = world.level.aim;
  if (bearing === facing) return facing % 2 === 0 || Math.abs(across * dx - down * dy) < slack ? facing : undefined;
  const isAround = (aim: number): boolean => ((bearing - aim + 9) & 7) < 3 && ((facing - aim + 9) & 7) < 3;
  return (dy <= 2 ? [E, W].find(isAround) : undefined) ?? (dx <= 2 ? [N, S].find(isAround) : undefined);
}

export function updateSnipe(world: World, snipe: Thing): void {
  if (world.isMarked(snipe)) {
    killSnipe(world, snipe);
    return;
  }
  if (--snipe.timer > 0) return;
  world.paint(snipe);
  if (world.draw(3) !== 0 && tryStride(world, snipe, snipe.direction)) snipe.timer = snipe.direction % 2 ? 8 : 6;
  else {
    snipe.direction = world.draw(3) === 0 ? world.draw(7) : sight(world, snipe).bearing;
    for (let tries = 0; tries < 8 && probe(world, snipe, snipe.direction) !== CLEAR; tries++) {
      snipe.direction = (snipe.direction + snipe.turn) & 7;
    }
    snipe.timer = 6;
  }
  world.paint(snipe, SNIPES[snipe.direction]);
  const seen = sight(world, snipe);
  const aim = aimOf(world, snipe.direction, seen);
  const odds = (seen.dx + seen.dy) >> world.level.accuracy;
  if (aim === undefined || odds > 10 || world.draw((2 << odds) - 1) !== 0) return;
  fire(world, snipe, aim);
  world.field[cellAt(snipe.direction > S ? snipe.x : snipe.x + 1, snipe.y)] = 0x09ff;
}

function hivePicture(phase: number): readonly number[] {
  if (phase % 2 === 1) return DARK_HIVE;
  return phase === 0 ? FIRST_HIVE : FIRST_HIVE.map((picture) => (picture & 0xff) | HIVE_COLOURS[phase / 2]);
}

export function updateHive(world: World, hive: Thing): void {
  const { level, frame, snipes } = world;
  hive.age = (hive.age + 1) % 16;
  if (world.isMarked(hive)) {
    explode(world, hive, world.hives);
    return;
  }
  world.paint(hive, hivePicture(hive.age));
  if (--hive.timer > 0) return;
  const { dx, dy } = sight(world, hive);
  hive.timer = 5 + (frame >= 3840 ? 0 : (dx + dy) >> ((frame >> 8) + 1));
  if (world.draw(15 >> (level.hives - world.hives.length)) !== 0) return;
  const hasRoom = snipes.length + world.ghosts.length < level.cap && world.freeSlots > 0;
  if (!hasRoom || !world.isEmpty(hive.x + 2, hive.y) || !world.isEmpty(hive.x + 3, hive.y)) return;
  const snipe = new Thing(hive.x + 2, hive.y, 2, 1);
  snipe.direction = E;
  snipe.timer = 4;
  snipe.turn = world.draw(1) ? -1 : 1;
  snipes.push(snipe);
  world.freeSlots--;
  world.paint(snipe, SNIPES[E]);
}
