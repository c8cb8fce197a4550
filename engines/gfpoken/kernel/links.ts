// The board as a web of links, so that a ball crosses any stretch of floor in one hop. There is a node for each cell
// and each port, and a piece's node points to the nearest piece or port in each direction.
import { grid, headingIn, height, isOnBoard, MAX_CELLS, MAX_PORTS, MAX_SIDE, portX, portY, width } from './board';
import { DOWN, FLOOR, keyedChangers, LEFT, phaseFlip, RIGHT, reversed, stepX, stepY, turnsOf, UP } from './pieces';

/** The code of a port's node. */
export const PORT: u32 = 33;
const NODE_BITS: u32 = 6;
const PHASES_IN_A_KEY: u32 = 32;

/** Four links and four stamps follow these fields, each indexed by heading. */
@unmanaged
export class Node {
  code: u8 = 0;
  /** The code's turn table, kept here to take a load out of the chain from one hop to the next. */
  turns: u8 = 0;
  /** Where this changer's phase is in the key. */
  keyShift: u8 = 0;
  /** A port's inward heading. */
  heading: u8 = 0;
  x: i16 = 0;
  y: i16 = 0;
  /** x + y. A hop is along one axis, so its length is the change in this. */
  diagonal: i32 = 0;
  /** The cell's index, or the port's number. */
  index: i32 = 0;
}

const LINKS: usize = 16;
const STAMPS: usize = 32;
const NODES = memory.data((MAX_CELLS + MAX_PORTS) << NODE_BITS, 16);
/** While linking: the last node so far in each column and each row. */
const ABOVE = memory.data(4 * MAX_SIDE, 4);
const BEFORE = memory.data(4 * MAX_SIDE, 4);

let shape: i32 = 0;
/** The bits of the quick tracer's key that the loop rule looks at, and whether they are all that it looks at. */
export let keyMask: u64 = 0;
export let keyIsWhole: bool = false;

function cellNode(cell: i32): Node {
  return changetype<Node>(NODES + (cell << NODE_BITS));
}

export function portNode(port: i32): Node {
  return cellNode(MAX_CELLS + port);
}

export function linked(node: Node, heading: u32): Node {
  return load<Node>(changetype<usize>(node) + 4 * heading, LINKS);
}

/** The address of the serial number of the last hit on this node with this heading. */
export function stampOf(node: Node, heading: u32): usize {
  return changetype<usize>(node) + 4 * heading + STAMPS;
}

export function clearStamps(): void {
  for (let cell = 0; cell < MAX_CELLS; cell++) memory.fill(stampOf(cellNode(cell), 0), 0, 16);
}

function join(from: Node, heading: u32, to: Node): void {
  store<Node>(changetype<usize>(from) + 4 * heading, to, LINKS);
  store<Node>(changetype<usize>(to) + 4 * reversed(heading), from, LINKS);
}

export function setCode(node: Node, code: u32): void {
  node.code = <u8>code;
  node.turns = <u8>turnsOf(code);
  store<u8>(grid + node.index, code);
}

function place(node: Node, index: i32, x: i32, y: i32): void {
  node.index = index;
  node.x = <i16>x;
  node.y = <i16>y;
  node.diagonal = x + y;
}

function layOutNodes(): void {
  for (let cell = 0; cell < width * height; cell++) place(cellNode(cell), cell, cell % width, cell / width);
  for (let port = 0; port < 2 * (width + height); port++) {
    const node = portNode(port);
    place(node, port, portX(port), portY(port));
    node.code = <u8>PORT;
    node.heading = <u8>headingIn(port);
  }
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

function append(ends: usize, heading: u32, node: Node): void {
  join(load<Node>(ends), heading, node);
  store<Node>(ends, node);
}

export function linkBoard(): void {
  if (shape !== width * 256 + height) layOutNodes();
  shape = width * 256 + height;
  for (let x = 0; x < width; x++) store<Node>(ABOVE + 4 * x, portNode(x));
  for (let y = 0; y < height; y++) store<Node>(BEFORE + 4 * y, portNode(2 * (width + height) - 1 - y));
  let changers: u32 = 0;
  for (let first = 0; first < width * height; first += 64) {
    for (let pieces = piecesFrom(first); pieces !== 0; pieces &= pieces - 1) {
      const cell = first + <i32>ctz(pieces);
      const node = cellNode(cell);
      const code: u32 = load<u8>(grid + cell);
      node.code = <u8>code;
      node.turns = <u8>turnsOf(code);
      node.keyShift = <u8>(2 * changers);
      changers += u32(phaseFlip(code) !== 0);
      append(ABOVE + 4 * node.x, DOWN, node);
      append(BEFORE + 4 * node.y, RIGHT, node);
    }
  }
  for (let x = 0; x < width; x++) join(portNode(2 * width + height - 1 - x), UP, load<Node>(ABOVE + 4 * x));
  for (let y = 0; y < height; y++) join(portNode(width + y), LEFT, load<Node>(BEFORE + 4 * y));
  keyIsWhole = changers <= PHASES_IN_A_KEY;
  keyMask = keyIsWhole ? ((<u64>1) << (2 * keyedChangers(changers))) - 1 : 0;
}

/** Links a piece that has just appeared into its row (RIGHT) or its column (DOWN). */
function insert(node: Node, heading: u32): void {
  let before = portNode(heading === DOWN ? node.x : 2 * (width + height) - 1 - node.y);
  while (linked(before, heading).diagonal < node.diagonal) before = linked(before, heading);
  join(node, heading, linked(before, heading));
  join(before, heading, node);
}

/** The node next to a mover, if the mover can go there. Otherwise the mover's own. */
export function destinationOf(mover: Node, heading: u32): Node {
  const x = mover.x + stepX(heading);
  const y = mover.y + stepY(heading);
  return isOnBoard(x, y) && <u32>load<u8>(grid + y * width + x) === FLOOR ? cellNode(y * width + x) : mover;
}

/** The old node keeps its own links across the move, which are the ones that the deflected ball follows. */
export function relocate(mover: Node, destination: Node): void {
  join(linked(mover, UP), DOWN, linked(mover, DOWN));
  join(linked(mover, LEFT), RIGHT, linked(mover, RIGHT));
  setCode(destination, mover.code);
  setCode(mover, FLOOR);
  // Inlined, because a call in the tracer's loop makes it keep its variables in memory on every hop.
  inline.always(insert(destination, DOWN));
  inline.always(insert(destination, RIGHT));
}
