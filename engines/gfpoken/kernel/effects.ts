// What each side of each piece on the board does to a ball. One vector holds all four sides, so a piece changes in a store.
import { CODES, LEFT, nextOf, reversed, SINK, turned, turnsOf, UP } from './pieces';
import { CELL_BYTES, SIDES_BYTES, sideOf } from './sides';

@unmanaged
export class Effect {
  /** The side by which the ball leaves is the one by which it came, exclusive-or this. */
  turn: u8 = 0;
  /** 1 if the ball goes no further. */
  ends: u8 = 0;
  code: u8 = 0;
  next: u8 = 0;
}

const BY_CODE: usize = memory.data(<i32>(CODES * CELL_BYTES), 16);
const ON_BOARD: usize = memory.data(SIDES_BYTES, 16);

for (let code: u32 = 0; code < CODES; code++) {
  for (let facing = UP; facing <= LEFT; facing++) {
    const effect = changetype<Effect>(BY_CODE + sideOf(code, facing));
    effect.turn = <u8>(sideOf(0, facing) ^ sideOf(0, turned(turnsOf(code), reversed(facing))));
    effect.ends = u8(code === SINK);
    effect.code = <u8>code;
    effect.next = <u8>nextOf(code);
  }
}

export function effectOf(side: u32): Effect {
  return changetype<Effect>(ON_BOARD + side);
}

export function codeAt(cell: u32): u32 {
  return effectOf(sideOf(cell, UP)).code;
}

export function setCode(cell: u32, code: u32): void {
  v128.store(cell * CELL_BYTES, v128.load(code * CELL_BYTES, BY_CODE), ON_BOARD);
}
