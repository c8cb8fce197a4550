// The maze: 16 by 20 rooms that wrap both ways. It is carved, painted on the field, and then exists only there.
import { COLUMNS } from '../terms';
import { CELLS, EMPTY, ERASED, field } from './field';
import { random } from './random';
import { game } from './state';

const ROOM_COLUMNS: i32 = 16;
const ROOM_ROWS: i32 = 20;
const ROOMS: i32 = ROOM_COLUMNS * ROOM_ROWS;
const ROOM_WIDTH: i32 = 8;
const ROOM_HEIGHT: i32 = 6;
const SHORT_CUTS: i32 = 64;

/** Opposite sides differ in bit 0. */
const UP: i32 = 0;
const DOWN: i32 = 1;
const LEFT: i32 = 2;
const RIGHT: i32 = 3;

const WALL_COLOUR: i32 = 0x0900;
const LEVEL_WALL: i32 = 0xcd;
const UPRIGHT_WALL: i32 = 0xba;
/** By the walls that meet there: 8 to the right, 4 to the left, 2 below and 1 above. */
const CORNERS: usize = memory.data<u8>([
  0x20, 0xba, 0xba, 0xba, 0xcd, 0xbc, 0xbb, 0xb9, 0xcd, 0xc8, 0xc9, 0xcc, 0xcd, 0xca, 0xcb, 0xce,
]);

/** For each room, a bit for each side that is open. */
const OPENINGS: usize = memory.data(ROOMS);

function neighbour(room: i32, side: i32): i32 {
  if (side === UP) return (room + ROOMS - ROOM_COLUMNS) % ROOMS;
  if (side === DOWN) return (room + ROOM_COLUMNS) % ROOMS;
  return (room & -ROOM_COLUMNS) | ((room + (side === LEFT ? -1 : 1)) & (ROOM_COLUMNS - 1));
}

function isSealed(room: i32): bool {
  return load<u8>(OPENINGS + room) === 0;
}

function isShut(room: i32, side: i32): bool {
  return (load<u8>(OPENINGS + room) & (1 << side)) === 0;
}

function open(room: i32, side: i32): void {
  const next = neighbour(room, side);
  store<u8>(OPENINGS + room, i32(load<u8>(OPENINGS + room)) | (1 << side));
  store<u8>(OPENINGS + next, i32(load<u8>(OPENINGS + next)) | (1 << (side ^ 1)));
}

function pickRoom(): i32 {
  return random.pick(ROOMS, 511);
}

/** Opens a sealed room to a neighbour that is part of the maze, if it has one. */
function join(room: i32): bool {
  const first = random.draw(3);
  for (let side = first; side < first + 4; side++) {
    if (isSealed(neighbour(room, side & 3))) continue;
    open(room, side & 3);
    return true;
  }
  return false;
}

/** Digs straight runs until one meets the maze. Gives the number of rooms that it opened. */
function dig(from: i32): i32 {
  let room = from;
  let opened = 0;
  while (true) {
    const side = random.draw(3);
    for (let length = random.draw(3) + 1; length > 0; length--) {
      if (!isSealed(neighbour(room, side))) return opened;
      open(room, side);
      room = neighbour(room, side);
      opened++;
    }
  }
}

function carve(): void {
  memory.fill(OPENINGS, 0, ROOMS);
  open(0, RIGHT);
  for (let sealed = ROOMS - 2; sealed > 0; ) {
    const room = pickRoom();
    if (isSealed(room) && join(room)) sealed -= 1 + dig(room);
  }
  for (let cut = 0; cut < SHORT_CUTS; cut++) {
    const room = pickRoom();
    open(room, random.draw(3));
  }
}

function build(cell: i32, character: i32): void {
  field.put(cell, WALL_COLOUR | character);
  if (character !== EMPTY) game.walls++;
}

function paintRoom(room: i32): void {
  const corner = (room / ROOM_COLUMNS) * ROOM_HEIGHT * COLUMNS + (room % ROOM_COLUMNS) * ROOM_WIDTH;
  const hasTop = isShut(room, UP);
  const hasLeft = isShut(room, LEFT);
  if (hasTop) for (let across = 1; across < ROOM_WIDTH; across++) build(corner + across, LEVEL_WALL);
  if (hasLeft) for (let down = 1; down < ROOM_HEIGHT; down++) build(corner + down * COLUMNS, UPRIGHT_WALL);
  const diagonal = neighbour(neighbour(room, UP), LEFT);
  const meeting = 8 * i32(hasTop) + 4 * i32(isShut(diagonal, DOWN)) + 2 * i32(hasLeft) + i32(isShut(diagonal, RIGHT));
  build(corner, load<u8>(CORNERS + meeting));
}

export function makeMaze(): void {
  carve();
  for (let cell = 0; cell < CELLS; cell += 8) v128.store(field.address(cell), i16x8.splat(i16(ERASED)));
  for (let room = 0; room < ROOMS; room++) paintRoom(room);
}

/** Quirk: the lower two cells that it checks are not those under the upper two. */
function isVacant(cell: i32): bool {
  const lower = cell + COLUMNS + 2;
  return field.isEmpty(cell) && field.isEmpty(cell + 1) && field.isEmpty(lower) && field.isEmpty(lower + 1);
}

/** The middle of a random room, for a hive or the player. */
export function findSpot(): i32 {
  let cell: i32;
  do {
    const x = ROOM_WIDTH * random.draw(15) + ROOM_WIDTH / 2;
    cell = (ROOM_HEIGHT * random.pick(ROOM_ROWS, 31) + ROOM_HEIGHT / 2) * COLUMNS + x;
  } while (!isVacant(cell));
  return cell;
}
