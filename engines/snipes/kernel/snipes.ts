// Snipes: a face and an arrow. They wander towards the player, and throw a spear when they face that way.
import { Feature, Happening } from '../terms';
import { explode, Wreck } from './explosions';
import { E, ERASED, field, S } from './field';
import { raiseGhost } from './ghosts';
import { ERASED_PAIR, SNIPE_FACE, SPENT_ARROW, snipePicture } from './pictures';
import { distanceOf, PlayerOffset } from './player-offset';
import { Probes, turned } from './probes';
import { random } from './random';
import { fire } from './shots';
import { SPEAR_SOUND, sound } from './sound';
import { game, rules } from './state';
import { gaitAt, NEAR_EDGE, Strides } from './strides';
import { ANTICLOCKWISE, DIRECTION, DISTURBED, snipes } from './swarm';
import { drawsToStay, wantsStride, wishOf } from './whims';

const WIDTH: i32 = 2;
const FIRST_TIMER: i32 = 4;
const TIMER: i32 = 6;
const DIAGONAL_DELAY: i32 = 2;
const LONGEST_ODDS: i32 = 10;

export function hatch(cell: i32): void {
  snipes.add(cell, E | (random.draw(1) * ANTICLOCKWISE), FIRST_TIMER);
  field.putPair(cell, snipePicture(E));
  game.freeSlots--;
  game.note(Happening.Hatched);
}

/** Says whether the snipe was marked. */
function dieIfMarked(index: i32): bool {
  const left = snipes.cell(index);
  const right = field.beside(left, 1);
  if (!field.isMarked(left) && !field.isMarked(right)) return false;
  const remnant = field.isMarked(left) ? right : left;
  field.put(remnant === left ? right : left, ERASED);
  if (rules.has(Feature.Ghosts) && field.character(remnant) === SNIPE_FACE) raiseGhost(remnant, snipes.traits(index));
  else explode(left, Wreck.Snipe);
  snipes.remove(index);
  game.snipeKills++;
  game.note(Happening.SnipeKilled);
  return true;
}

function considerThrow(index: i32): void {
  const cell = snipes.cell(index);
  const facing = snipes.traits(index) & DIRECTION;
  const offset = PlayerOffset.seenFrom(cell);
  const odds = distanceOf(offset) >> rules.accuracy;
  if (odds > LONGEST_ODDS || random.draw((2 << odds) - 1) !== 0) return;
  fire(cell, PlayerOffset.aim(offset, facing), false);
  sound.request(SPEAR_SOUND, 0);
  field.put(facing > S ? cell : field.beside(cell, 1), SPENT_ARROW);
}

/**
 * No processor can predict whether a snipe strides or turns, so both are worked out and one is selected. The wish does
 * not wait for the probes, which take longest. Says whether the snipe then has an aim.
 */
function move(index: i32, from: i32, gait: i32, mayWrap: bool): bool {
  const whim = random.peekDice();
  const wish = PlayerOffset.direction(PlayerOffset.seenFrom(from), wishOf(whim));
  const open = Probes.open(from, WIDTH, gait, mayWrap);
  field.putPair(from, ERASED_PAIR, mayWrap);
  const traits = snipes.traits(index);
  const facing = traits & DIRECTION;
  const turnBit = traits & ANTICLOCKWISE;
  const strides = (open >> facing) & wantsStride(whim);
  random.skip(select(1, drawsToStay(whim), strides));
  const cell = select(Strides.after(from, gait, facing, mayWrap), from, strides);
  const direction = select(facing, turned(open, turnBit + wish), strides);
  snipes.set(index, cell, turnBit + direction, TIMER + DIAGONAL_DELAY * (strides & facing));
  field.putPair(cell, snipePicture(direction), mayWrap);
  return PlayerOffset.hasAim(PlayerOffset.seenFrom(cell), direction);
}

/** Any snipe's turn, up to its throw. Says whether it has an aim. */
function update(index: i32): bool {
  if (snipes.isDisturbed(index) && (dieIfMarked(index) || !snipes.calm(index))) return false;
  const cell = snipes.cell(index);
  return inline.always(move(index, cell, gaitAt(cell), true));
}

/**
 * Nearly every snipe is undisturbed, far from the edges and without an aim. The inner loop moves those, and makes no call,
 * which lets the compiler keep its variables in registers.
 */
export function updateSnipes(): void {
  for (let left = snipes.wake(); left > 0; left = snipes.leftAfter(left)) {
    let hasAim = false;
    while (true) {
      const index = snipes.awake(--left);
      const cell = snipes.cell(index);
      const terrain = Strides.terrainAt(cell);
      if ((terrain | snipes.alarm(index)) & (NEAR_EDGE | DISTURBED)) break;
      if (inline.always(move(index, cell, terrain, false))) {
        hasAim = true;
        break;
      }
      if (left === 0) return;
    }
    if (hasAim || update(snipes.awake(left))) considerThrow(snipes.awake(left));
  }
}
