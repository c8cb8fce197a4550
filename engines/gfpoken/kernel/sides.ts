// A side of a square is named by its offset in a table of words, so that looking it up takes no arithmetic. The ports
// are numbered on from the last cell, and use their first side only.
import { MAX_CELLS, MAX_PORTS } from './board';

const SIDE_BYTES: u32 = 4;
export const CELL_BYTES: u32 = 4 * SIDE_BYTES;
export const SIDES_BYTES: i32 = (MAX_CELLS + MAX_PORTS) * <i32>CELL_BYTES;

export function sideOf(cell: u32, facing: u32): u32 {
  return cell * CELL_BYTES + facing * SIDE_BYTES;
}

export function cellOf(side: u32): u32 {
  return side / CELL_BYTES;
}

export function facingOf(side: u32): u32 {
  return (side % CELL_BYTES) / SIDE_BYTES;
}

export function opposite(side: u32): u32 {
  return side ^ (2 * SIDE_BYTES);
}
