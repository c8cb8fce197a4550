// The board as wiring, so that a ball crosses any stretch of floor in one hop. Each square has four sides and each port
// one, and a wire joins every side of a piece to the side that it faces.
import { grid, headingIn, height, MAX_CELLS, portAt, portX, portY, resultOf, SUNK, width } from './board';
import { codeAt, setCode } from './effects';
import { DOWN, FLOOR, keyedChangers, LEFT, phaseFlip, RIGHT, SINK, UP } from './pieces';
import { CELL_BYTES, opposite, SIDES_BYTES, sideOf } from './sides';

const FIRST_PORT_SIDE: u32 = MAX_CELLS * CELL_BYTES;
const PHASES_IN_A_KEY: u32 = 32;

// Each of these has a word for each side.
const WIRES: usize = memory.data(SIDES_BYTES, 16);
/** What a ball adds to its result as it arrives and as it leaves, so that the sum is right wherever it ends. */
const ARRIVING: usize = memory.data(SIDES_BYTES, 16);
const LEAVING: usize = memory.data(SIDES_BYTES, 16);

@unmanaged
export class Square {
  x: u8 = 0;
  y: u8 = 0;
  /** Where a changer's phase is in the loop rule's key. */
  keyShift: u16 = 0;
  /** The sides of the ports at the foot of its column and the right of its row. */
  columnEnd: u16 = 0;
  rowEnd: u16 = 0;
}

const SQUARES: usize = memory.data(MAX_CELLS * <i32>offsetof<Square>(), 8);

let shape: i32 = 0;
/** The bits of a 64-bit key that the loop rule looks at, and whether they are all that it looks at. */
export let keyMask: u64 = 0;
export let keyIsWhole: bool = false;

export function squareAt(cell: u32): Square {
  return changetype<Square>(SQUARES + cell * offsetof<Square>());
}

export function portSide(port: u32): u32 {
  return FIRST_PORT_SIDE + port * CELL_BYTES;
}

export function wiredTo(side: u32): u32 {
  return load<u32>(side, WIRES);
}

export function gainOnArriving(side: u32): u32 {
  return load<u32>(side, ARRIVING);
}

export function gainOnLeaving(side: u32): u32 {
  return load<u32>(side, LEAVING);
}

function join(one: u32, other: u32): void {
  store<u32>(one, other, WIRES);
  store<u32>(other, one, WIRES);
}

/** A wire runs along one axis, so its length is the sum of this for its two ends. */
function reachOf(x: i32, y: i32, facing: u32): i32 {
  return facing === UP || facing === LEFT ? x + y : -(x + y);
}

function layOutSquare(x: i32, y: i32): void {
  const cell = y * width + x;
  const square = squareAt(cell);
  square.x = <u8>x;
  square.y = <u8>y;
  square.columnEnd = <u16>portSide(portAt(x, height));
  square.rowEnd = <u16>portSide(portAt(width, y));
  for (let facing = UP; facing <= LEFT; facing++) {
    store<u32>(sideOf(cell, facing), resultOf(SUNK, reachOf(x, y, facing)), ARRIVING);
    store<u32>(sideOf(cell, facing), resultOf(0, reachOf(x, y, facing)) - SUNK, LEAVING);
  }
}

/** A port ends a ball as a sink does, but with its own number, and the step into it is not counted. */
function layOutPort(port: i32): void {
  const reach = reachOf(portX(port), portY(port), headingIn(port));
  store<u32>(portSide(port), resultOf(port, reach - 1), ARRIVING);
  store<u32>(portSide(port), resultOf(0, reach), LEAVING);
  setCode(MAX_CELLS + port, SINK);
}

function layOut(): void {
  for (let cell = 0; cell < width * height; cell++) layOutSquare(cell % width, cell / width);
  for (let port = 0; port < 2 * (width + height); port++) layOutPort(port);
}

/** A bit for each of up to 64 cells that holds a piece. Visiting only those avoids a hard-to-predict branch a cell. */
function piecesFrom(cell: i32): u64 {
  let pieces: u64 = 0;
  for (let lane = 0; lane < 64; lane += 16) {
    pieces |= (<u64>i8x16.bitmask(i8x16.ne(v128.load(grid + cell + lane), i8x16.splat(<i8>FLOOR)))) << lane;
  }
  const left = width * height - cell;
  return left < 64 ? pieces & (((<u64>1) << left) - 1) : pieces;
}

/** Cuts the wire that ends at `next`, and puts a piece into the gap with this side towards it. */
function splice(side: u32, next: u32): void {
  join(wiredTo(next), opposite(side));
  join(side, next);
}

export function wireBoard(): void {
  if (shape !== width * 256 + height) layOut();
  shape = width * 256 + height;
  for (let x = 0; x < width; x++) join(portSide(x), squareAt(x).columnEnd);
  for (let y = 0; y < height; y++) join(portSide(portAt(-1, y)), squareAt(y * width).rowEnd);
  let changers: u32 = 0;
  for (let first = 0; first < width * height; first += 64) {
    for (let pieces = piecesFrom(first); pieces !== 0; pieces &= pieces - 1) {
      const cell = first + <i32>ctz(pieces);
      const square = squareAt(cell);
      const code: u32 = load<u8>(grid + cell);
      setCode(cell, code);
      square.keyShift = <u16>(2 * changers);
      changers += u32(phaseFlip(code) !== 0);
      splice(sideOf(cell, DOWN), square.columnEnd);
      splice(sideOf(cell, RIGHT), square.rowEnd);
    }
  }
  keyIsWhole = changers <= PHASES_IN_A_KEY;
  keyMask = keyIsWhole ? ((<u64>1) << (2 * keyedChangers(changers))) - 1 : 0;
}

/** Writes the changers' new codes to `grid`. Movers are written there as they move. */
export function updateGrid(): void {
  for (let first = 0; first < width * height; first += 64) {
    for (let pieces = piecesFrom(first); pieces !== 0; pieces &= pieces - 1) {
      const cell = first + <i32>ctz(pieces);
      store<u8>(grid + cell, codeAt(cell));
    }
  }
}

/** Walks back from the port at the end of a line to the gap in which this side belongs. */
function insert(side: u32, end: u32): void {
  let next = end;
  while (wiredTo(next) > side && wiredTo(next) < FIRST_PORT_SIDE) next = opposite(wiredTo(next));
  splice(side, next);
}

/** The old square keeps its own ends of the wires, which are what the deflected ball follows. */
export function relocate(cell: u32, destination: u32): void {
  join(wiredTo(sideOf(cell, UP)), wiredTo(sideOf(cell, DOWN)));
  join(wiredTo(sideOf(cell, LEFT)), wiredTo(sideOf(cell, RIGHT)));
  setCode(destination, codeAt(cell));
  store<u8>(grid + destination, codeAt(cell));
  store<u8>(grid + cell, FLOOR);
  insert(sideOf(destination, DOWN), squareAt(destination).columnEnd);
  insert(sideOf(destination, RIGHT), squareAt(destination).rowEnd);
}
