// A position in a search tree, with the moves from it that have not been tried.
import { boxCount, boxes, floorCount, SIDES } from './board';

const STANCE_BITS: i32 = 18;

/** One box taken to any stance that it can get to, however many pushes away. */
@unmanaged
export class Move {
  /** Lower is more promising. */
  rank: u64 = 0;
  private packed: i32 = 0;
  /** A bit for each advisor that would recommend it. */
  advisors: i32 = 0;

  get box(): i32 {
    return this.packed >> STANCE_BITS;
  }

  get stance(): i32 {
    return this.packed & ((1 << STANCE_BITS) - 1);
  }

  setDestination(box: i32, stance: i32): void {
    this.packed = (box << STANCE_BITS) | stance;
  }
}

/** In memory it is followed by its boxes' cells. */
@unmanaged
export class Node {
  /** The rank and weight of the move that it would try next, by which it queues. */
  nextRank: u64 = 0;
  nextWeight: i32 = 0;
  nextMove: i32 = 0;
  left: Node | null = null;
  right: Node | null = null;
  parent: Node | null = null;
  /** The box that was moved to get here. */
  moved: i32 = 0;
  player: i32 = 0;
  depth: i32 = 0;
  weight: i32 = 0;
  /** The advisors whose move has been tried. Each recommends only one. */
  spentAdvisors: i32 = 0;
  moves: usize = 0;
  moveCount: i32 = 0;

  /** Of the position that is set up. */
  static capture(parent: Node | null, moved: i32, player: i32): Node {
    const node = changetype<Node>(heap.alloc(offsetof<Node>() + 2 * boxCount));
    memory.fill(changetype<usize>(node), 0, offsetof<Node>());
    memory.copy(changetype<usize>(node.boxes), changetype<usize>(boxes), 2 * boxCount);
    node.parent = parent;
    node.moved = moved;
    node.player = player;
    if (parent) node.depth = parent.depth + 1;
    return node;
  }

  get boxes(): StaticArray<u16> {
    return changetype<StaticArray<u16>>(changetype<usize>(this) + offsetof<Node>());
  }

  move(index: i32): Move {
    return changetype<Move>(this.moves + index * offsetof<Move>());
  }

  dropNextMove(): void {
    const last = this.move(--this.moveCount);
    memory.copy(changetype<usize>(this.move(this.nextMove)), changetype<usize>(last), offsetof<Move>());
  }

  precedes(other: Node): bool {
    return this.nextWeight !== other.nextWeight ? this.nextWeight < other.nextWeight : this.nextRank < other.nextRank;
  }
}

/** Joins two skew heaps. They are made of the nodes themselves, so a queue needs no memory of its own. */
export function merge(first: Node | null, second: Node | null): Node | null {
  let root: Node | null = null;
  let tail: Node | null = null;
  let one = first;
  let other = second;
  while (one && other) {
    const isOther = other.precedes(one);
    const top = isOther ? other : one;
    other = isOther ? one : other;
    one = top.right;
    top.right = top.left;
    if (tail) tail.left = top;
    else root = top;
    tail = top;
  }
  if (!tail) return one ? one : other;
  tail.left = one ? one : other;
  return root;
}

/** Where a position's moves are listed before their number is known. */
export let draftMoves: usize = 0;

export function reserveDraft(): usize {
  const bytes = SIDES * floorCount * boxCount * offsetof<Move>();
  draftMoves = heap.alloc(bytes);
  return bytes;
}
