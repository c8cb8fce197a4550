import type { SnipesEngine } from '../../engines/snipes/game';
import { COLUMNS, Gauge, Kind, MOST_SHOTS, SLOTS } from '../../engines/snipes/terms';
import { CP437 } from '../../hardware/pc/fonts/cp437';
import type { SnipesProgram } from './program';

const WALLS = '╣║╗╝╚╔╩╦╠═╬';
const IS_WALL = Uint8Array.from(CP437, (character) => Number(WALLS.includes(character)));
const SLOT_HOLDERS: readonly Kind[] = [Kind.Hives, Kind.Snipes, Kind.Ghosts, Kind.Shots];

function wallsStanding({ field }: SnipesEngine): number {
  let walls = 0;
  for (let at = 0; at < field.length; at += 2) walls += IS_WALL[field[at]];
  return walls;
}

function isOutsideWalls(game: SnipesEngine): boolean {
  const things = [[game.read(Gauge.X), game.read(Gauge.Y)], ...SLOT_HOLDERS.flatMap((kind) => game.list(kind))];
  return things.every(([x, y]) => IS_WALL[game.field[2 * (y * COLUMNS + x)]] === 0);
}

function slotsAddUp(game: SnipesEngine): boolean {
  const free = game.read(Gauge.FreeSlots);
  return free >= 0 && SLOT_HOLDERS.reduce((slots, kind) => slots + game.count(kind), free) <= SLOTS;
}

export const INVARIANTS: Readonly<Record<string, (program: SnipesProgram) => boolean>> = {
  'no count is over its cap': ({ game, level }) =>
    game.count(Kind.Snipes) + game.count(Kind.Ghosts) <= level.cap &&
    game.count(Kind.Hives) <= level.hives &&
    game.count(Kind.Shots) <= MOST_SHOTS,
  'no slot is used twice': ({ game }) => slotsAddUp(game),
  'nothing is inside a wall': ({ game }) => isOutsideWalls(game),
  // A thing that entered a wall would paint over it, and so escape the test above.
  'only bullets remove walls': ({ game }) => wallsStanding(game) === game.read(Gauge.Walls),
};
