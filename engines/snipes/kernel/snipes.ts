// Snipes: a face and an arrow. They wander towards the player, and throw a spear when they face that way.
import { Feature, Happening } from '../terms';
import { explode, Wreck } from './explosions';
import { E, ERASED, field, S } from './field';
import { raiseGhost } from './ghosts';
import { ERASED_PAIR, SNIPE_FACE, SPENT_ARROW, snipePicture } from './pictures';
import { bearingOf, distanceOf, NO_AIM, PlayerOffset } from './player-offset';
import { random } from './random';
import { fire } from './shots';
import { SPEAR_SOUND, sound } from './sound';
import { game, rules } from './state';
import { isNearEdge, isOpen, Strides, turned } from './strides';
import { ANTICLOCKWISE, DIRECTION, snipes } from './swarm';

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

/** Says whether it threw. */
function considerThrow(cell: i32, facing: i32, aim: i32, distance: i32): bool {
  const odds = distance >> rules.accuracy;
  if (odds > LONGEST_ODDS || random.draw((2 << odds) - 1) !== 0) return false;
  fire(cell, aim, false);
  sound.request(SPEAR_SOUND, 0);
  field.put(facing > S ? cell : field.beside(cell, 1), SPENT_ARROW);
  return true;
}

/**
 * A snipe strides on three times in four if it can. Otherwise it faces the player three times in four, or else anywhere.
 * No processor can predict that, so every outcome is worked out and one is selected. Says whether it threw a spear.
 */
function move(index: i32, mayWrap: bool): bool {
  const from = snipes.cell(index);
  const turnBit = snipes.traits(index) & ANTICLOCKWISE;
  const facing = snipes.traits(index) & DIRECTION;
  const open = Strides.open(from, WIDTH, mayWrap);
  const draws = random.peek();
  const strides = i32((draws & 3) !== 0) & i32(isOpen(open, facing));
  const wanders = i32((draws & (3 << 16)) === 0);
  random.skip(select(1, 2 + wanders, strides));

  const cell = select(Strides.after(from, facing, mayWrap), from, strides);
  const offset = PlayerOffset.seenFrom(cell);
  const wish = select(i32(draws >> 32) & 7, inline.always(bearingOf(offset)), wanders);
  const direction = turned(open, turnBit | select(facing, wish, strides));
  field.putPair(from, ERASED_PAIR, mayWrap);
  field.putPair(cell, snipePicture(direction), mayWrap);
  snipes.set(index, cell, turnBit | direction, TIMER + DIAGONAL_DELAY * (strides & facing));
  const aim = PlayerOffset.aim(offset, direction);
  return aim !== NO_AIM && considerThrow(cell, direction, aim, distanceOf(offset));
}

/** Says whether it may have written a mark. */
function update(index: i32): bool {
  if (snipes.hasSideEffect(index)) {
    if (dieIfMarked(index)) return true;
    if (!snipes.calm(index)) return false;
  }
  // Most snipes are far from the edges, and get a copy of the move that has no wrapping in it.
  return inline.always(isNearEdge(snipes.cell(index))) ? move(index, true) : inline.always(move(index, false));
}

export function updateSnipes(): void {
  for (let left = snipes.wake(snipes.count); left > 0; ) {
    const index = snipes.awake(--left);
    if (inline.always(update(index))) left = snipes.wake(index);
  }
}
