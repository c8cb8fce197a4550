// The level, and the one position that is set up on it at a time.

export const MAX_CELLS: i32 = 1 << 16;
export const MAX_BOXES: i32 = 1 << 10;
export const SIDES: i32 = 4;
const LANES: i32 = 16;

export const WALL: u8 = 1;
export const GOAL: u8 = 2;
export const BOX: u8 = 4;
/** A box stood here when the level began. */
export const START: u8 = 8;
export const SOLID: u8 = WALL | BOX;

// Working arrays sit at fixed addresses, which saves loading a pointer in every inner loop.
export const grid = changetype<StaticArray<u8>>(memory.data(MAX_CELLS));
/** From a cell to its neighbour on each side: left, up, right, down. */
export const strides = changetype<StaticArray<i32>>(memory.data(4 * SIDES));
export const floors = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
export const goals = changetype<StaticArray<u16>>(memory.data(2 * MAX_BOXES));
export const starts = changetype<StaticArray<u16>>(memory.data(2 * MAX_BOXES));
export const boxes = changetype<StaticArray<u16>>(memory.data(2 * MAX_BOXES));

export let cellCount: i32 = 0;
export let floorCount: i32 = 0;
export let boxCount: i32 = 0;

/** Takes the level that the host has written into `grid`. */
export function readLevel(width: i32, height: i32): void {
  strides[0] = -1;
  strides[1] = -width;
  strides[2] = 1;
  strides[3] = width;
  cellCount = width * height;
  floorCount = 0;
  boxCount = 0;
  let goalCount = 0;
  for (let cell: u16 = 0; i32(cell) < cellCount; cell++) {
    if (grid[cell] !== WALL) floors[floorCount++] = cell;
    if (grid[cell] & GOAL) goals[goalCount++] = cell;
    if (grid[cell] & BOX) {
      grid[cell] |= START;
      starts[boxCount] = cell;
      boxes[boxCount++] = cell;
    }
  }
}

export function isFree(cell: i32): bool {
  return (grid[cell] & SOLID) === 0;
}

/** Readies a walk over the floor: a 1 in `unseen` for each free cell, and a 0 in `labels` for every cell. */
export function beginWalk(unseen: StaticArray<u8>, labels: StaticArray<u16>): void {
  for (let cell = 0; cell < cellCount; cell += LANES) {
    const solid = v128.and(v128.load(changetype<usize>(grid) + cell), i8x16.splat(SOLID));
    v128.store(changetype<usize>(unseen) + cell, i8x16.abs(i8x16.eq(solid, i8x16.splat(0))));
    v128.store(changetype<usize>(labels) + 2 * cell, i16x8.splat(0));
    v128.store(changetype<usize>(labels) + 2 * cell, i16x8.splat(0), LANES);
  }
}

export function hasBox(cell: i32): bool {
  return (grid[cell] & BOX) !== 0;
}

export function isWall(cell: i32): bool {
  return (grid[cell] & WALL) !== 0;
}

export function isGoal(cell: i32): bool {
  return (grid[cell] & GOAL) !== 0;
}

export function lift(cell: i32): void {
  grid[cell] &= ~BOX;
}

export function drop(cell: i32): void {
  grid[cell] |= BOX;
}

export function liftAll(): void {
  for (let box = 0; box < boxCount; box++) lift(boxes[box]);
}

export function dropAll(): void {
  for (let box = 0; box < boxCount; box++) drop(boxes[box]);
}

export function setUp(cells: StaticArray<u16>): void {
  liftAll();
  for (let box = 0; box < boxCount; box++) boxes[box] = cells[box];
  dropAll();
}

export function moveBox(box: i32, to: i32): void {
  lift(boxes[box]);
  boxes[box] = u16(to);
  drop(to);
}

export function boxesOn(flag: u8): i32 {
  let count = 0;
  for (let box = 0; box < boxCount; box++) count += i32((grid[boxes[box]] & flag) !== 0);
  return count;
}

// A stance is a box's cell together with the side of it on which the player stands.

export function stanceAt(cell: i32, side: i32): i32 {
  return cell * SIDES + side;
}

export function cellOf(stance: i32): i32 {
  return stance >> 2;
}

export function playerOf(stance: i32): i32 {
  return cellOf(stance) + strides[stance & (SIDES - 1)];
}

/** Spreads a number's bits over the word. No two numbers give the same result. */
export function mix(value: u64): u64 {
  let key = (value + 1) * 0x9e3779b97f4a7c15;
  key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
  key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
  return key ^ (key >> 31);
}

/** A position's hash is the exclusive or of its boxes' keys and its player's. */
export function boxKey(cell: i32): u64 {
  return mix(cell);
}

export function boxesHash(): u64 {
  let hash: u64 = 0;
  for (let box = 0; box < boxCount; box++) hash ^= boxKey(boxes[box]);
  return hash;
}

export function playerKey(cell: i32): u64 {
  return boxKey(MAX_CELLS + cell);
}
