// The field: a character and an attribute for each cell, wrapping both ways. It is the only collision structure, so
// things find each other by reading it. A cell is named by its number in reading order.
//
// Where `mayWrap` is a constant false, inlining leaves plain addition in place of the wrapping.
import { COLUMNS, ROWS } from '../terms';

export const CELLS: i32 = COLUMNS * ROWS;
const LAST_COLUMN: i32 = COLUMNS - 1;
const ROW_SHIFT: i32 = 7;

export const N: i32 = 0;
export const NE: i32 = 1;
export const E: i32 = 2;
export const SE: i32 = 3;
export const S: i32 = 4;
export const SW: i32 = 5;
export const W: i32 = 6;
export const NW: i32 = 7;

export const EMPTY: i32 = 0x20;
/** A hit is signalled by writing this character on the victim, which notices at its next update. */
export const MARK: i32 = 0xb2;
export const ERASED: i32 = 0x0920;

/** One bit for each wall character, counted from B9h. */
const FIRST_WALL: i32 = 0xb9;
const WALL_BITS: u32 = 0b1111111_00000000000_1111;

const ACROSS: usize = memory.data<i8>([0, 1, 1, 1, 0, -1, -1, -1]);
const DOWN: usize = memory.data<i8>([-1, -1, 0, 1, 1, 1, 0, -1]);

export function acrossOf(direction: i32): i32 {
  return load<i8>(direction, ACROSS);
}

export function downOf(direction: i32): i32 {
  return load<i8>(direction, DOWN);
}

export function isDiagonal(direction: i32): bool {
  return (direction & 1) !== 0;
}

export function columnOf(cell: i32): i32 {
  return cell & LAST_COLUMN;
}

export function rowOf(cell: i32): i32 {
  return cell >> ROW_SHIFT;
}

export function isWall(character: i32): bool {
  return u32(character - FIRST_WALL) < 32 && ((WALL_BITS >> (character - FIRST_WALL)) & 1) !== 0;
}

@unmanaged
class Field {
  @inline address(cell: i32): usize {
    return changetype<usize>(this) + (usize(cell) << 1);
  }

  /** The character, with the attribute in the high byte. */
  @inline at(cell: i32): i32 {
    return load<u16>(this.address(cell));
  }

  @inline character(cell: i32): i32 {
    return load<u8>(this.address(cell));
  }

  @inline isEmpty(cell: i32): bool {
    return this.character(cell) === EMPTY;
  }

  @inline isMarked(cell: i32): bool {
    return this.character(cell) === MARK;
  }

  @inline put(cell: i32, picture: i32): void {
    store<u16>(this.address(cell), picture);
  }

  @inline beside(cell: i32, across: i32): i32 {
    return (cell & ~LAST_COLUMN) | ((cell + across) & LAST_COLUMN);
  }

  /** Wraps by unsigned minimum: of the candidates, the one inside the field is the least. */
  @inline above(cell: i32): i32 {
    return min<u32>(cell - COLUMNS, cell - COLUMNS + CELLS);
  }

  @inline below(cell: i32): i32 {
    return min<u32>(cell + COLUMNS, cell + COLUMNS - CELLS);
  }

  @inline shifted(cell: i32, across: i32, down: i32): i32 {
    const unwrapped: u32 = this.beside(cell, across) + down * COLUMNS;
    return min<u32>(min<u32>(unwrapped, unwrapped + CELLS), unwrapped - CELLS);
  }

  /** Two cells, the left one in the low half. */
  @inline pair(cell: i32, mayWrap: bool): u32 {
    return mayWrap ? this.at(cell) | (this.at(this.beside(cell, 1)) << 16) : load<u32>(this.address(cell));
  }

  /** Paints two cells, the left one from the low half. */
  @inline putPair(cell: i32, pictures: u32, mayWrap: bool = true): void {
    if (mayWrap) {
      this.put(cell, pictures);
      this.put(this.beside(cell, 1), pictures >> 16);
    } else store<u32>(this.address(cell), pictures);
  }

  @inline putSquare(cell: i32, top: u32, bottom: u32, mayWrap: bool = true): void {
    this.putPair(cell, top, mayWrap);
    this.putPair(mayWrap ? this.below(cell) : cell + COLUMNS, bottom, mayWrap);
  }

  @inline isSquareMarked(cell: i32, mayWrap: bool = true): bool {
    const below = mayWrap ? this.below(cell) : cell + COLUMNS;
    const square = u64(this.pair(cell, mayWrap)) | (u64(this.pair(below, mayWrap)) << 32);
    // No attribute has the mark's code, so all eight bytes can be compared.
    return v128.any_true(i8x16.eq(i64x2.splat(square), i8x16.splat(i8(MARK))));
  }
}

/** A whole row of the screen may be read from the last cell. */
const OVERREAD: i32 = 2 * COLUMNS;

export const field: Field = changetype<Field>(memory.data(2 * CELLS + OVERREAD, 16));
