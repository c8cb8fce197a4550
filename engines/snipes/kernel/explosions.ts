import { Life, SLOTS } from '../terms';
import { ERASED, field, MARK } from './field';
import { LIST_HEADER_BYTES, List } from './list';
import { blastBottom, blastTop, ERASED_PAIR, EXPLOSION_PICTURES, puffPicture } from './pictures';
import { EXPLOSION_SOUNDS, sound } from './sound';
import { game, player } from './state';
import { disturbAt } from './swarm';

/** What blew up. */
export enum Wreck {
  Ghost,
  Snipe,
  Hive,
  Player,
}

const FIRST_GHOST_AGE: i32 = 2;
const LAST_AGE: i32 = EXPLOSION_PICTURES - 1;
/** The player's goes through the pictures twice, and plays its notes backwards the second time. */
const LAST_PLAYER_AGE: i32 = 2 * EXPLOSION_PICTURES - 1;

@unmanaged
class Explosion {
  cell: u16 = 0;
  wreck: u8 = 0;
  age: u8 = 0;
}

export const explosions: List<Explosion> = changetype<List<Explosion>>(
  memory.data(LIST_HEADER_BYTES + (SLOTS + 1) * i32(offsetof<Explosion>()), 4),
);

/** Quirk: explosions are drawn with the mark's character, so they kill whatever they are painted over. */
function paintCell(cell: i32, picture: i32): void {
  field.put(cell, picture);
  if ((picture & 0xff) === MARK) disturbAt(cell);
}

function paintPair(cell: i32, pictures: u32): void {
  paintCell(cell, pictures);
  paintCell(field.beside(cell, 1), pictures >> 16);
}

function show(explosion: Explosion): void {
  const cell: i32 = explosion.cell;
  const wreck: i32 = explosion.wreck;
  const age: i32 = explosion.age;
  const picture = age % EXPLOSION_PICTURES;
  if (wreck === Wreck.Ghost) paintCell(cell, puffPicture(picture));
  else paintPair(cell, blastTop(picture));
  if (wreck >= Wreck.Hive) paintPair(field.below(cell), blastBottom(picture));
  sound.request(EXPLOSION_SOUNDS + min<i32>(wreck, Wreck.Hive), age > LAST_AGE ? LAST_PLAYER_AGE - age : age);
}

function erase(cell: i32, wreck: i32): void {
  if (wreck === Wreck.Ghost) field.put(cell, ERASED);
  else field.putPair(cell, ERASED_PAIR);
  if (wreck >= Wreck.Hive) field.putPair(field.below(cell), ERASED_PAIR);
}

/** The explosion takes over the slot of what blew up. */
export function explode(cell: i32, wreck: Wreck): void {
  const explosion = explosions.add();
  explosion.cell = u16(cell);
  explosion.wreck = u8(wreck);
  explosion.age = u8(wreck === Wreck.Ghost ? FIRST_GHOST_AGE : 0);
  show(explosion);
}

export function updateExplosions(): void {
  for (let index = explosions.count - 1; index >= 0; index--) {
    const explosion = explosions.at(index);
    const isPlayers = explosion.wreck === Wreck.Player;
    if (i32(++explosion.age) <= (isPlayers ? LAST_PLAYER_AGE : LAST_AGE)) {
      show(explosion);
      continue;
    }
    erase(explosion.cell, explosion.wreck);
    explosions.remove(index);
    if (isPlayers) player.life = Life.Gone;
    else game.freeSlots++;
  }
}
