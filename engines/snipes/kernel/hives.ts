// Hives: they hatch snipes, the faster the nearer the player is and the fewer of them are left.
import { Happening } from '../terms';
import { explode, Wreck } from './explosions';
import { field } from './field';
import { LIST_HEADER_BYTES, List } from './list';
import { findSpot } from './maze';
import { HIVE_BOTTOM, HIVE_PHASES, HIVE_TOP, hiveBottom, hiveTop } from './pictures';
import { distanceOf, PlayerOffset } from './player-offset';
import { random } from './random';
import { hatch } from './snipes';
import { game, rules } from './state';
import { ghosts, snipes } from './swarm';

const MOST_HIVES: i32 = 10;
/** A hive stands in the middle of a room. */
const MAY_WRAP: bool = false;
const LAST_PHASE: i32 = HIVE_PHASES - 1;
const SHORTEST_TIMER: i32 = 5;
/** Distance counts for half as much after each such stretch. */
const FRAMES_A_HALVING: i32 = 256;
const FRAME_OF_FULL_SPEED: i32 = 3840;

@unmanaged
class Hive {
  cell: u16 = 0;
  phase: u8 = 0;
  timer: u8 = 0;
}

export const hives: List<Hive> = changetype<List<Hive>>(
  memory.data(LIST_HEADER_BYTES + MOST_HIVES * i32(offsetof<Hive>()), 4),
);

export function placeHive(): void {
  const hive = hives.add();
  hive.cell = u16(findSpot());
  hive.phase = u8(random.draw(LAST_PHASE));
  hive.timer = 1;
  field.putSquare(hive.cell, HIVE_TOP, HIVE_BOTTOM);
  game.freeSlots--;
}

function breed(hive: Hive): void {
  const frame: i32 = game.frame;
  const delay =
    frame < FRAME_OF_FULL_SPEED ? distanceOf(PlayerOffset.seenFrom(hive.cell)) >> (frame / FRAMES_A_HALVING + 1) : 0;
  hive.timer = u8(SHORTEST_TIMER + delay);
  if (random.draw(15 >> (rules.hives - hives.count)) !== 0) return;
  const nest = hive.cell + 2;
  const hasRoom = snipes.count + ghosts.count < rules.cap && game.freeSlots > 0;
  if (hasRoom && field.isEmpty(nest) && field.isEmpty(nest + 1)) hatch(nest);
}

export function updateHives(): void {
  for (let index = hives.count - 1; index >= 0; index--) {
    const hive = hives.at(index);
    const cell: i32 = hive.cell;
    const phase = (i32(hive.phase) + 1) & LAST_PHASE;
    hive.phase = u8(phase);
    if (field.isSquareMarked(cell, MAY_WRAP)) {
      hives.remove(index);
      explode(cell, Wreck.Hive);
      game.note(Happening.HiveKilled);
      continue;
    }
    field.putSquare(cell, hiveTop(phase), hiveBottom(phase), MAY_WRAP);
    if (--hive.timer === 0) breed(hive);
  }
}
