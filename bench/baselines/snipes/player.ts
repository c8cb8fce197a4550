import { BOOST, CHOICES, Feature } from '../../../engines/snipes/terms';
import { explode, fire, isWide, probe, tryStride } from './actions';
import { ACROSS, DOWN, E, N, S, W, WALLS, type World } from './world';

const ROUND_EYED = [0x0f4f, 0x0f4f, 0x0f11, 0x0f10];
const NARROW_EYED = [0x0f93, 0x0f93, 0x0f11, 0x0f10];

function paintPlayer(world: World): void {
  world.paint(world.player, (world.frame >> 3) % 2 ? NARROW_EYED : ROUND_EYED);
}

function die(world: World): void {
  explode(world, world.player);
  world.lives--;
  world.isAlive = false;
}

function returnToLife(world: World): void {
  let x = 0;
  let y = 0;
  do {
    x = 8 * world.draw(15) + 4;
    do y = world.draw(31);
    while (y >= 20);
    y = 6 * y + 3;
  } while (![0, 1, 2, 3].every((across) => world.isEmpty(x + across, y + (across >> 1))));
  world.player.x = x;
  world.player.y = y;
  world.isAlive = true;
  paintPlayer(world);
}

/** Gives the characters that were in the way. */
function stride(world: World, across: number, down: number): number[] {
  const { player } = world;
  const obstacles: number[] = [];
  const nudge = (direction: number): boolean => {
    if (tryStride(world, player, direction)) return true;
    obstacles.push(world.character(probe(world, player, direction)));
    return false;
  };
  const side = across > 0 ? E : W;
  if (across === 0 || down === 0) {
    if (across !== 0) nudge(side);
    else if (down !== 0) nudge(down > 0 ? S : N);
  } else if (down > 0) {
    if (nudge(S) && isWide(world, player.y)) nudge(side);
    nudge(side);
  } else {
    nudge(side);
    const wentFurther = isWide(world, player.y) && nudge(side);
    if (!nudge(N) && wentFurther) nudge(side === E ? W : E);
  }
  return obstacles;
}

function slowed(world: World, down: number): number {
  if (!world.has(Feature.SlowVertical)) return down;
  world.credit = down === 0 ? 7 : world.credit + 5;
  if (world.credit < 12) return 0;
  world.credit -= 12;
  return down;
}

export function updatePlayer(world: World, input: number): void {
  if (!world.isAlive) {
    if (!world.explosions.some(({ isPlayers }) => isPlayers)) returnToLife(world);
    return;
  }
  const isActive = --world.moveTimer === 0;
  if (isActive) world.moveTimer = 2;
  if (world.isMarked(world.player)) {
    die(world);
    return;
  }
  if (!isActive) return;
  const move = ((input & ~BOOST) % CHOICES) - 1;
  const aim = (Math.floor((input & ~BOOST) / CHOICES) % CHOICES) - 1;
  world.paint(world.player);
  const obstacles =
    move < 0 ? stride(world, 0, slowed(world, 0)) : stride(world, ACROSS[move], slowed(world, DOWN[move]));
  const isDeadly = (character: number): boolean => world.has(Feature.DeadlyBumps) || WALLS.includes(character);
  if (world.has(Feature.DeadlyWalls) && obstacles.some(isDeadly)) {
    die(world);
    return;
  }
  if (move >= 0 && obstacles.length === 0 && input & BOOST) world.moveTimer = 1;
  paintPlayer(world);
  if (aim < 0) world.fireTimer = 1;
  else if (--world.fireTimer === 0) {
    fire(world, world.player, aim);
    world.fireTimer = world.moveTimer === 1 ? 4 : 2;
  }
}
