// Ghosts: what is left of snipes that were hit on the arrow. They cannot shoot, so they circle the player and bite.
import { Happening } from '../terms';
import { explode, Wreck } from './explosions';
import { E, ERASED, field, isDiagonal, MARK, N, NE, NW, S, W } from './field';
import { GHOST, isPlayer } from './pictures';
import { bearingOf, distanceOf, dxOf, dyOf, PlayerOffset } from './player-offset';
import { isOpen, Probes, turned } from './probes';
import { random } from './random';
import { game, rules } from './state';
import { NEAR_EDGE, NO_OBSTACLE, obstacle, Strides } from './strides';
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

/** The cell of the player that is in the ghost's way. */
function preyOf(cell: i32, offset: i32): i32 {
  if (!isDiagonal(bearingOf(offset))) return NO_OBSTACLE;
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

function move(index: i32, from: i32, gait: i32, mayWrap: bool): void {
  const open = Probes.open(from, WIDTH, gait, mayWrap);
  const traits = ghosts.traits(index);
  const turnBit = traits & ANTICLOCKWISE;
  let coasting = traits & COASTING;
  let direction = traits & DIRECTION;
  field.put(from, ERASED);

  if (!coasting) {
    const offset = PlayerOffset.seenFrom(from);
    const distance = inline.always(distanceOf(offset));
    const prey = distance > BITING_DISTANCE ? NO_OBSTACLE : preyOf(from, offset);
    if (prey !== NO_OBSTACLE && random.draw(rules.biteMask) === 0) {
      bite(prey);
      die(index);
      return;
    }
    // Quirk: after a bite that fails it makes straight for the player, who is in the way.
    direction = prey === NO_OBSTACLE ? inline.always(approach(open, offset)) : bearingOf(offset);
    // A blocked ghost picks a way at random. That is selected, since a branch could not be predicted.
    const isBlocked = i32(!isOpen(open, direction));
    coasting = COASTING * (isBlocked & i32(distance >= COASTING_DISTANCE));
    direction = select(random.peek() & 7, direction, isBlocked);
    random.skip(isBlocked);
  }
  coasting = select(coasting, 0, isOpen(open, direction));
  direction = turned(open, turnBit | direction);
  const cell = open === 0 ? from : Strides.after(from, gait, direction, mayWrap);
  field.put(cell, GHOST);
  ghosts.set(index, cell, coasting | turnBit | direction, TIMER);
}

function update(index: i32): void {
  const cell = ghosts.cell(index);
  if (ghosts.isDisturbed(index)) {
    if (field.isMarked(cell)) {
      die(index);
      return;
    }
    if (!ghosts.calm(index)) return;
  }
  const terrain = Strides.terrainAt(cell);
  if (terrain & NEAR_EDGE) move(index, cell, terrain & ~NEAR_EDGE, true);
  else inline.always(move(index, cell, terrain, false));
}

export function updateGhosts(): void {
  for (let left = ghosts.wake(); left > 0; left = ghosts.leftAfter(left)) update(ghosts.awake(--left));
}
