// A game from its setup to its end. A call plays from one frame's wait for the timer to the next one's.
import { Happening, Life, Outcome, SLOTS } from '../terms';
import { explosions, updateExplosions } from './explosions';
import { updateGhosts } from './ghosts';
import { hives, placeHive, updateHives } from './hives';
import { makeMaze } from './maze';
import { placePlayer, updatePlayer } from './player';
import { PlayerOffset } from './player-offset';
import { random } from './random';
import { shots, updateShots } from './shots';
import { updateSnipes } from './snipes';
import { BULLET_SOUND, sound } from './sound';
import { game, player, rules } from './state';
import { layOutRows } from './strides';
import { ghosts, snipes } from './swarm';

export { setAim } from './player-offset';

export function setLevel(features: i32, hiveCount: i32, cap: i32, lives: i32, accuracy: i32, biteMask: i32): void {
  rules.features = features;
  rules.hives = hiveCount;
  rules.cap = cap;
  rules.lives = lives;
  rules.accuracy = accuracy;
  rules.biteMask = biteMask;
}

export function start(a: i32, b: i32): void {
  random.seed(a, b);
  game.frame = 1;
  game.outcome = Outcome.Playing;
  game.score = 0;
  game.snipeKills = game.ghostKills = game.walls = game.happenings = 0;
  game.freeSlots = SLOTS;
  hives.count = shots.count = explosions.count = 0;
  snipes.clear();
  ghosts.clear();
  sound.clear();
  layOutRows();
  makeMaze();
  while (hives.count < rules.hives) placeHive();
  placePlayer();
}

function updateEnemies(): void {
  random.rewind();
  PlayerOffset.locatePlayer();
  updateShots();
  updateGhosts();
  updateSnipes();
  updateHives();
}

function decide(outcome: Outcome): void {
  game.outcome = outcome;
  game.note(outcome === Outcome.Won ? Happening.Won : Happening.Lost);
}

/** Gives a bit for each `Happening`. The outcome is set as soon as it is certain, a frame before the original says so. */
export function playFrame(input: u32): i32 {
  game.happenings = game.heeded = 0;
  sound.clear();
  updateEnemies();
  updatePlayer(input);
  updateExplosions();
  game.frame++;
  if (hives.count + snipes.count + ghosts.count === 0) decide(Outcome.Won);
  else if (player.lives === 0) decide(Outcome.Lost);
  return game.happenings;
}

/** The original notices a loss only at the player's turn, so the enemies have one more, which moves the generator on. */
export function playOutLoss(): void {
  updateEnemies();
}

export function giveUp(): void {
  decide(Outcome.Lost);
}

/** Whether the next frame will look at its input, unless the player is hit first. */
export function takesInput(): bool {
  return player.life === Life.Alive && player.moveTimer === 1;
}

/** The timer divisor to play after the last frame, or 0. */
export function tone(withShotSounds: bool): i32 {
  return withShotSounds || sound.rank !== BULLET_SOUND ? sound.divisor : 0;
}
