import { BOOST, CHOICES, Feature, Happening, Life } from '../terms';
import { explode, Wreck } from './explosions';
import { acrossOf, downOf, E, field, isWall, N, S, W } from './field';
import { findSpot } from './maze';
import { ERASED_PAIR, NARROW_EYES, PLAYER_BODY, ROUND_EYES } from './pictures';
import { fire } from './shots';
import { BULLET_SOUND, sound } from './sound';
import { game, player, rules } from './state';
import { isOnWideRow, NO_OBSTACLE, obstacle } from './strides';

const NONE: i32 = -1;
const SIDE: i32 = 2;
const FRAMES_A_STRIDE: i32 = 2;
const FRAMES_A_SHOT: i32 = 4;
/** The eyes change every eight frames. */
const BLINK_BIT: i32 = 8;

/** With `SlowVertical`, five vertical strides in twelve are made, and the first always is. */
const VERTICAL_EARNINGS: i32 = 5;
const VERTICAL_PRICE: i32 = 12;
const STARTING_CREDIT: i32 = VERTICAL_PRICE - VERTICAL_EARNINGS;

/** What a move has run into, as bits. */
const BUMPED: i32 = 1;
const HIT_WALL: i32 = 2;

export function placePlayer(): void {
  player.cell = findSpot();
  player.lives = rules.lives;
  player.life = Life.Alive;
  player.moveTimer = 1;
  player.fireTimer = 1;
  player.credit = STARTING_CREDIT;
  field.putSquare(player.cell, NARROW_EYES, PLAYER_BODY);
}

function paint(): void {
  field.putSquare(player.cell, game.frame & BLINK_BIT ? NARROW_EYES : ROUND_EYES, PLAYER_BODY);
}

/** Both timers keep their values until the player returns. */
function die(how: Happening): void {
  explode(player.cell, Wreck.Player);
  player.lives--;
  player.life = Life.Exploding;
  game.note(how);
}

function returnToLife(): void {
  player.cell = findSpot();
  player.life = Life.Alive;
  paint();
  game.note(Happening.Returned);
}

/** One cell in a straight direction, if there is room. */
function nudge(direction: i32): i32 {
  const found = obstacle(player.cell, SIDE, SIDE, direction);
  if (found !== NO_OBSTACLE) return isWall(field.character(found)) ? BUMPED | HIT_WALL : BUMPED;
  player.cell = field.shifted(player.cell, acrossOf(direction), downOf(direction));
  return 0;
}

function strideDown(sideways: i32): i32 {
  let bumps = nudge(S);
  if (!bumps && isOnWideRow(player.cell)) bumps = nudge(sideways);
  return bumps | nudge(sideways);
}

function strideUp(sideways: i32): i32 {
  const first = nudge(sideways);
  if (!isOnWideRow(player.cell)) return first | nudge(N);
  const second = nudge(sideways);
  const upward = nudge(N);
  // The second step sideways is undone if the step up is blocked.
  return first | second | upward | (upward && !second ? nudge(E + W - sideways) : 0);
}

/** Says whether a vertical stride can be paid for now. */
function earnVertical(down: i32): bool {
  player.credit = down === 0 ? STARTING_CREDIT : player.credit + VERTICAL_EARNINGS;
  if (player.credit < VERTICAL_PRICE) return false;
  player.credit -= VERTICAL_PRICE;
  return true;
}

function stride(direction: i32): i32 {
  const across = direction === NONE ? 0 : acrossOf(direction);
  let down = direction === NONE ? 0 : downOf(direction);
  if (rules.has(Feature.SlowVertical) && !earnVertical(down)) down = 0;
  if (across === 0) return down === 0 ? 0 : nudge(direction);
  const sideways = across > 0 ? E : W;
  if (down === 0) return nudge(sideways);
  return down > 0 ? strideDown(sideways) : strideUp(sideways);
}

function shoot(direction: i32): void {
  if (direction === NONE) player.fireTimer = 1;
  else if (--player.fireTimer === 0) {
    fire(player.cell, direction, true);
    sound.request(BULLET_SOUND, 0);
    // This timer counts only the frames in which the player moves.
    player.fireTimer = FRAMES_A_SHOT / player.moveTimer;
  }
}

function act(input: u32): void {
  const choices = input & ~BOOST;
  const move = i32(choices % CHOICES) - 1;
  field.putSquare(player.cell, ERASED_PAIR, ERASED_PAIR);
  const bumps = stride(move);
  if (rules.has(Feature.DeadlyWalls) && bumps & (rules.has(Feature.DeadlyBumps) ? BUMPED : HIT_WALL)) {
    game.heeded = move + 1;
    die(Happening.PlayerCrashed);
    return;
  }
  const isBoosted = move !== NONE && !bumps && (input & BOOST) !== 0;
  if (isBoosted) player.moveTimer = 1;
  game.heeded = isBoosted ? input : choices;
  paint();
  shoot(i32((choices / CHOICES) % CHOICES) - 1);
}

export function updatePlayer(input: u32): void {
  if (player.life === Life.Gone) returnToLife();
  else if (player.life === Life.Alive) {
    const isActive = --player.moveTimer === 0;
    if (isActive) player.moveTimer = FRAMES_A_STRIDE;
    if (field.isSquareMarked(player.cell)) die(Happening.PlayerShot);
    else if (isActive) act(input);
  }
}
