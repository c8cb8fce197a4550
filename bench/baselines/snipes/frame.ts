import { Feature } from '../../../engines/snipes/terms';
import { isWide, paintExplosion, paintShot, strike } from './actions';
import { updateGhost, updateHive, updateSnipe } from './enemies';
import { updatePlayer } from './player';
import { ACROSS, cellAt, DOWN, E, N, remove, S, shift, type Thing, W, WALLS, type World } from './world';

const SKEWED_RUNS = [2, 2, 3, 2, 3];

function hopsOf(world: World, { y, direction, age }: Thing): number[] {
  if (direction % 2 === 0) return [direction];
  const isFalling = DOWN[direction] > 0;
  let run = 1;
  if (world.has(Feature.SkewedShots)) run = SKEWED_RUNS[age % 5];
  else if (isWide(world, isFalling ? y + 1 : y)) run = 2;
  const sideways = new Array<number>(run).fill(ACROSS[direction] > 0 ? E : W);
  return isFalling ? [S, ...sideways] : [...sideways, N];
}

/** Says whether the shot lasts. */
function fly(world: World, shot: Thing): boolean {
  for (const hop of hopsOf(world, shot)) {
    if (world.isEmpty(shot.x + ACROSS[hop], shot.y + DOWN[hop])) {
      shift(shot, ACROSS[hop], DOWN[hop]);
      continue;
    }
    const cell = cellAt(shot.x + ACROSS[hop], shot.y + DOWN[hop]);
    const canBounce = world.has(Feature.Bounce) && shot.isPlayers && shot.direction % 2 === 1 && shot.bounces-- > 0;
    if (!canBounce || !WALLS.includes(world.character(cell))) {
      strike(world, cell, shot);
      return false;
    }
    shot.direction = ((DOWN[hop] ? 12 : 8) - shot.direction) & 7;
    break;
  }
  return true;
}

function updateShot(world: World, shot: Thing): void {
  const wasHit = world.isMarked(shot);
  world.paint(shot);
  if (wasHit || !fly(world, shot)) {
    remove(world.shots, shot);
    world.freeSlots++;
  } else {
    shot.age++;
    paintShot(world, shot);
  }
}

function updateExplosion(world: World, explosion: Thing): void {
  world.paint(explosion);
  if (++explosion.age <= (explosion.isPlayers ? 11 : 5)) paintExplosion(world, explosion);
  else {
    remove(world.explosions, explosion);
    if (!explosion.isPlayers) world.freeSlots++;
  }
}

/** Says whether the game goes on. */
export function playFrame(world: World, input: number): boolean {
  const { ghosts, snipes, hives, explosions } = world;
  world.frame = (world.frame + 1) & 0xffff;
  for (const shot of world.shots.slice()) updateShot(world, shot);
  for (let at = ghosts.length - 1; at >= 0; at--) updateGhost(world, ghosts[at]);
  for (let at = snipes.length - 1; at >= 0; at--) updateSnipe(world, snipes[at]);
  for (let at = hives.length - 1; at >= 0; at--) updateHive(world, hives[at]);
  updatePlayer(world, input);
  for (let at = explosions.length - 1; at >= 0; at--) updateExplosion(world, explosions[at]);
  return world.lives > 0 && hives.length + snipes.length + ghosts.length > 0;
}
