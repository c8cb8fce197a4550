// The six 4x4 tiles of the manual. A row is a nibble, with bit 0 on the left, as in a GROB.
import { BOX, GOAL, WALL } from '../../engines/move/board';

export const TILE_SIDE = 4;

type Tile = readonly number[];

const FLOOR_TILE: Tile = [0, 0, 0, 0];
const MOVER_TILE: Tile = [0b0010, 0b0111, 0b0010, 0];
const BOX_TILE: Tile = [0b0111, 0b0101, 0b0111, 0];
const STORAGE_TILE: Tile = [0, 0b0010, 0, 0];
const WALL_TILE: Tile = [0b0101, 0b1010, 0b0101, 0b1010];

const onStorage = (tile: Tile): Tile => tile.map((row, y) => row ^ STORAGE_TILE[y]);

const MOVER_ON_STORAGE_TILE: Tile = onStorage(MOVER_TILE);
const CELL_TILES: Readonly<Record<number, Tile>> = {
  0: FLOOR_TILE,
  [WALL]: WALL_TILE,
  [GOAL]: STORAGE_TILE,
  [BOX]: BOX_TILE,
  [BOX | GOAL]: onStorage(BOX_TILE),
};

export function tileOf(cell: number, hasMover: boolean): Tile {
  if (!hasMover) return CELL_TILES[cell];
  return cell & GOAL ? MOVER_ON_STORAGE_TILE : MOVER_TILE;
}
