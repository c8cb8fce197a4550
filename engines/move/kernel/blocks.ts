// The biconnected components (blocks) of the player's region. One walk answers, for a box put on any cell, which of the
// box's sides the player can get between and how the region is cut up. That spares a flood after every push.
import { beginWalk, MAX_CELLS, SIDES, strides } from './board';

/** Each cell's number in the depth-first walk, from 1. The other arrays are indexed by that number. */
const numberOf = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
const parents = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
/** The lowest number that the cell, or one below it in the walk, is next to. */
const lowest = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
/** The block of the edge to the parent, named by the first cell that the walk entered in it. */
const blocks = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
const pieces = changetype<StaticArray<u8>>(memory.data(MAX_CELLS));
const unseen = changetype<StaticArray<u8>>(memory.data(MAX_CELLS));
/** Cells to visit, each with the number of the cell that saw it in the upper half. */
const pending = changetype<StaticArray<u32>>(memory.data(4 * SIDES * MAX_CELLS));

let area: u16 = 0;

function notice(cell: i32, from: u32, count: i32): i32 {
  pending[count] = (from << 16) | cell;
  return count + unseen[cell];
}

/** Less one, so that a cell with no number wraps round to the highest. */
function earliness(cell: i32): u32 {
  return u32(numberOf[cell]) - 1;
}

function walk(root: i32): void {
  const width = strides[SIDES - 1];
  let number: u16 = 0;
  for (let count = notice(root, 0, 0); count > 0; ) {
    const entry = pending[--count];
    const cell = i32(entry & 0xffff);
    if (!unseen[cell]) continue;
    unseen[cell] = 0;
    numberOf[cell] = ++number;
    parents[number] = u16(entry >> 16);
    pieces[number] = u8(number > 1);
    const across = min(earliness(cell - 1), earliness(cell + 1));
    lowest[number] = u16(1 + min(across, min(earliness(cell - width), earliness(cell + width))));
    count = inline.always(notice(cell - 1, number, count));
    count = inline.always(notice(cell + 1, number, count));
    count = inline.always(notice(cell - width, number, count));
    count = inline.always(notice(cell + width, number, count));
  }
  area = number;
}

export function mapBlocks(player: i32): void {
  inline.always(beginWalk(unseen, numberOf));
  walk(player);
  for (let child = area; child > 1; child--) {
    const parent = parents[child];
    lowest[parent] = min(lowest[parent], lowest[child]);
    pieces[parent] += u8(lowest[child] >= parent);
  }
  for (let child: u16 = 2; child <= area; child++) {
    blocks[child] = select<u16>(child, blocks[parents[child]], lowest[child] >= parents[child]);
  }
}

export function isMapped(cell: i32): bool {
  return numberOf[cell] !== 0;
}

/** With a box on `cell`, the player can get between two free neighbours just when they give the same block. */
export function blockBetween(cell: i32, neighbour: i32): u16 {
  return blocks[max(numberOf[cell], numberOf[neighbour])];
}

/** How many regions are left of the player's, with a box on this cell. */
export function piecesAround(cell: i32): i32 {
  return pieces[numberOf[cell]];
}
