// Ghosts: what is left of snipes that were hit on the arrow. They cannot shoot, so they circle the player and bite.
import { Happening } from '../terms';
import { explode, Wreck } from './explosions';
import { E, ERASED, field, isDiagonal, MARK, N, NE, NW, S, W } from './field';
import { GHOST, isPlayer } from './pictures';
import { bearingOf, distanceOf, dxOf, dyOf, PlayerOffset } from './player-offset';
import { random } from './random';
import { game, rules } from './state';
import { isNearEdge, isOpen, NO_OBSTACLE, obstacle, Strides, turned } from './strides';
import { ANTICLOCKWISE, COASTING, DIRECTION, disturbAt, ghosts } from './swarm';

const WIDTH: i32 = 1;
const FIRST_TIMER: i32 = 2;
const TIMER: i32 = 3;
const BITING_DISTANCE: i32 = 4;
const COASTING_DISTANCE: i32 = 20;

export function raiseGhost(cell: i32, traits: i32): void {
  ghosts.add(cell, traits, FIRST_TIMER);
  field.put(cell, GHOST);
  game.note(Happening.GhostRaised);
}

function die(index: i32): void {
  const cell = ghosts.cell(index);
  ghosts.remove(index);
  explode(cell, Wreck.Ghost);
  game.ghostKills++;
  game.note(Happening.GhostKilled);
}

/** The cell of the player that is in the ghost's way, if it is near enough to bite. */
function preyOf(cell: i32, offset: i32): i32 {
  if (distanceOf(offset) > BITING_DISTANCE || !isDiagonal(bearingOf(offset))) return NO_OBSTACLE;
  const found = obstacle(cell, WIDTH, 1, bearingOf(offset));
  return found !== NO_OBSTACLE && isPlayer(field.character(found)) ? found : NO_OBSTACLE;
}

function bite(prey: i32): void {
  field.put(prey, (field.at(prey) & 0xff00) | MARK);
  disturbAt(prey);
  game.note(Happening.Bitten);
}

function eitherSide(open: i32, bearing: i32, angle: i32): i32 {
  return (isOpen(open, (bearing + angle) & 7) ? bearing + angle : bearing - angle) & 7;
}

/** A ghost keeps off the player's own row and column, where it could be shot. */
function approach(open: i32, offset: i32): i32 {
  const bearing = bearingOf(offset);
  if (dyOf(offset) === 1) return bearing >= S ? W : E;
  if (dyOf(offset) === 0) return eitherSide(open, bearing, 1);
  if (dxOf(offset) === 1) return bearing === NE || bearing === NW ? N : S;
  return dxOf(offset) === 0 ? eitherSide(open, bearing, 2) : bearing;
}

/** Says whether it bit. */
function move(index: i32): bool {
  let cell = ghosts.cell(index);
  const mayWrap = inline.always(isNearEdge(cell));
  const open = Strides.open(cell, WIDTH, mayWrap);
  const turnBit = ghosts.traits(index) & ANTICLOCKWISE;
  let coasting = ghosts.traits(index) & COASTING;
  let direction = ghosts.traits(index) & DIRECTION;
  field.put(cell, ERASED);

  if (!coasting) {
    const offset = PlayerOffset.seenFrom(cell);
    const prey = preyOf(cell, offset);
    if (prey !== NO_OBSTACLE && random.draw(rules.biteMask) === 0) {
      bite(prey);
      die(index);
      return true;
    }
    // Quirk: after a bite that fails it makes straight for the player, who is in the way.
    direction = prey === NO_OBSTACLE ? approach(open, offset) : bearingOf(offset);
    if (!isOpen(open, direction)) {
      if (distanceOf(offset) >= COASTING_DISTANCE) coasting = COASTING;
      direction = random.draw(7);
    }
  }
  if (!isOpen(open, direction)) coasting = 0;
  direction = turned(open, turnBit | direction);
  if (open !== 0) cell = Strides.after(cell, direction, mayWrap);
  field.put(cell, GHOST);
  ghosts.set(index, cell, coasting | turnBit | direction, TIMER);
  return false;
}

/** Says whether it may have written a mark. */
function update(index: i32): bool {
  if (!ghosts.hasSideEffect(index)) return move(index);
  if (!field.isMarked(ghosts.cell(index))) return ghosts.calm(index) && move(index);
  die(index);
  return true;
}

export function updateGhosts(): void {
  for (let left = ghosts.wake(ghosts.count); left > 0; ) {
    const index = ghosts.awake(--left);
    if (update(index)) left = ghosts.wake(index);
  }
}
