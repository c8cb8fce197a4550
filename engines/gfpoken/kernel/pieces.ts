// The 32 pieces: how each turns a ball, and what it becomes afterwards.

export const UP: u32 = 0;
export const RIGHT: u32 = 1;
export const DOWN: u32 = 2;
export const LEFT: u32 = 3;

/** With the floor. */
export const CODES: u32 = 33;
export const FLOOR: u32 = 0;
export const FIRST_MOVER: u32 = 31;
export const SINK: u32 = 10;

// A turn table has two bits for each arriving heading, UP's lowest.
const STRAIGHT: u8 = <u8>(UP | (RIGHT << 2) | (DOWN << 4) | (LEFT << 6));
const BACK: u8 = <u8>(LEFT | (DOWN << 2) | (RIGHT << 4) | (UP << 6));
const SLASH: u8 = <u8>(RIGHT | (UP << 2) | (LEFT << 4) | (DOWN << 6));
const BOX: u8 = <u8>(DOWN | (LEFT << 2) | (UP << 4) | (RIGHT << 6));
const VERTICAL: u8 = <u8>(UP | (LEFT << 2) | (DOWN << 4) | (RIGHT << 6));
const HORIZONTAL: u8 = <u8>(DOWN | (RIGHT << 2) | (UP << 4) | (LEFT << 6));
const CLOCKWISE: u8 = <u8>(RIGHT | (DOWN << 2) | (LEFT << 4) | (UP << 6));
const COUNTER: u8 = <u8>(LEFT | (UP << 2) | (RIGHT << 4) | (DOWN << 6));
const FACE_SW: u8 = <u8>(LEFT | (DOWN << 2) | (DOWN << 4) | (LEFT << 6));
const FACE_NE: u8 = <u8>(UP | (RIGHT << 2) | (RIGHT << 4) | (UP << 6));
const FACE_SE: u8 = <u8>(RIGHT | (RIGHT << 2) | (DOWN << 4) | (DOWN << 6));
const FACE_NW: u8 = <u8>(UP | (UP << 2) | (LEFT << 4) | (LEFT << 6));

// biome-ignore format: a line a family
const TURNS = memory.data<u8>([
  STRAIGHT,
  BACK, SLASH,                                                            // 1 mirrors
  BACK, SLASH, BACK, BOX, SLASH, BOX,                                     // 3 flipping mirrors
  BOX, STRAIGHT,                                                          // 9 box and sink
  VERTICAL, HORIZONTAL, VERTICAL, HORIZONTAL,                             // 11 axial
  CLOCKWISE, COUNTER, CLOCKWISE, COUNTER,                                 // 15 rotators
  FACE_SW, FACE_NE, FACE_SE, FACE_NW,                                     // 19 one-way
  FACE_SW, FACE_NW, FACE_NE, FACE_SE, FACE_NE, FACE_NW, FACE_SW, FACE_SE, // 23 turning one-way
  BACK, SLASH,                                                            // 31 movers
]);

// biome-ignore format: a line a family
const NEXT = memory.data<u8>([
  0,
  1, 2,
  4, 3, 6, 7, 8, 5,
  9, 10,
  11, 12, 14, 13,
  15, 16, 18, 17,
  19, 20, 21, 22,
  24, 25, 26, 23, 28, 29, 30, 27,
  31, 32,
]);

export function turnsOf(code: u32): u32 {
  return load<u8>(TURNS + code);
}

export function turned(turns: u32, heading: u32): u32 {
  return (turns >> (heading << 1)) & 3;
}

export function nextOf(code: u32): u32 {
  return load<u8>(NEXT + code);
}

/** The codes that one changer goes through are consecutive, so their low two bits tell them apart. */
export function phaseFlip(code: u32): u32 {
  return (code ^ nextOf(code)) & 3;
}

/** Quirk: the original's loop rule remembers only this many of a board's changers, the first in reading order. */
export function keyedChangers(changers: u32): u32 {
  return min(changers, 8 * ((changers + 15) >> 4));
}

export function reversed(heading: u32): u32 {
  return heading ^ 2;
}

export function stepX(heading: u32): i32 {
  return i32(heading === RIGHT) - i32(heading === LEFT);
}

export function stepY(heading: u32): i32 {
  return i32(heading === DOWN) - i32(heading === UP);
}
