// Snipes: a face and an arrow. They wander towards the player, and throw a spear when they face that way.
import { Feature, Happening } from '../terms';
import { explode, Wreck } from './explosions';
import { E, ERASED, field, isDiagonal, N, S, W } from './field';
import { raiseGhost } from './ghosts';
import { ERASED_PAIR, SNIPE_FACE, SPENT_ARROW, snipePicture } from './pictures';
import { random } from './random';
import { fire } from './shots';
import { bearingOf, distanceOf, dxOf, dyOf, Sighting } from './sighting';
import { SPEAR_SOUND, sound } from './sound';
import { game, rules } from './state';
import { isOpen, Strides, turned } from './strides';
import { ANTICLOCKWISE, DIRECTION, NOBODY, snipes } from './swarm';

const WIDTH: i32 = 2;
const FIRST_TIMER: i32 = 4;
const TIMER: i32 = 6;
const DIAGONAL_TIMER: i32 = 8;
/** How far off the player's row or column a snipe will still throw along it. */
const NEAR_MISS: i32 = 2;
const LONGEST_ODDS: i32 = 10;
const NO_AIM: i32 = -1;

export function hatch(cell: i32): void {
  snipes.add(cell, E | (random.draw(1) * ANTICLOCKWISE), FIRST_TIMER);
  field.putPair(cell, snipePicture(E));
  game.freeSlots--;
  game.note(Happening.Hatched);
}

/** Says whether the snipe was marked. */
function succumb(index: i32): bool {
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

function isWithinOne(direction: i32, middle: i32): bool {
  return ((direction - middle + 1) & 7) <= 2;
}

function isOnDiagonal(sighting: i32): bool {
  return abs(rules.aimAcross * dxOf(sighting) - rules.aimDown * dyOf(sighting)) < rules.aimSlack;
}

function aimOf(sighting: i32, facing: i32): i32 {
  const bearing = bearingOf(sighting);
  if (bearing === facing) return !isDiagonal(bearing) || isOnDiagonal(sighting) ? bearing : NO_AIM;
  if (dyOf(sighting) <= NEAR_MISS) {
    if (isWithinOne(bearing, E) && isWithinOne(facing, E)) return E;
    if (isWithinOne(bearing, W) && isWithinOne(facing, W)) return W;
  }
  if (dxOf(sighting) <= NEAR_MISS) {
    if (isWithinOne(bearing, N) && isWithinOne(facing, N)) return N;
    if (isWithinOne(bearing, S) && isWithinOne(facing, S)) return S;
  }
  return NO_AIM;
}

function considerThrow(cell: i32, facing: i32, sighting: i32): void {
  const aim = aimOf(sighting, facing);
  const odds = distanceOf(sighting) >> rules.accuracy;
  if (aim === NO_AIM || odds > LONGEST_ODDS || random.draw((2 << odds) - 1) !== 0) return;
  fire(cell, aim, false);
  sound.request(SPEAR_SOUND, 0);
  field.put(facing > S ? cell : field.beside(cell, 1), SPENT_ARROW);
}

function move(index: i32): void {
  let cell = snipes.cell(index);
  const hand = snipes.traits(index) & ANTICLOCKWISE;
  let direction = snipes.traits(index) & DIRECTION;
  let timer = TIMER;
  const open = Strides.open(cell, WIDTH);
  if (random.draw(3) !== 0 && isOpen(open, direction)) {
    field.putPair(cell, ERASED_PAIR);
    cell = Strides.after(cell, direction);
    timer = select(DIAGONAL_TIMER, TIMER, isDiagonal(direction));
  } else {
    direction = turned(open, hand | (random.draw(3) === 0 ? random.draw(7) : bearingOf(Sighting.take(cell))));
  }
  field.putPair(cell, snipePicture(direction));
  snipes.set(index, cell, hand | direction, timer);
  const sighting = Sighting.take(cell);
  if (min(dxOf(sighting), dyOf(sighting)) <= NEAR_MISS || isOnDiagonal(sighting))
    considerThrow(cell, direction, sighting);
}

export function updateSnipes(): void {
  for (let index = snipes.nextAwake(snipes.count); index !== NOBODY; index = snipes.nextAwake(index)) {
    if (!snipes.isDisturbed(index) || (!succumb(index) && snipes.calm(index))) move(index);
  }
}
