// A packing order: the steps by which the goals can be filled, with any stops where a box must wait on the way.

import { beginMatching, MOST_PLACES, matchToOneOf, placeBit } from './bipartite-matching';
import { mapBlocks } from './blocks';
import { boxCount, boxes, boxKey, cellCount, cellOf, drop, GOAL, goals, grid, hasBox, lift, mix, START } from './board';
import { Node } from './node';
import { Traits } from './traits';
import { arrivalCount, arrivals, beginTravel, departFromAnySide, travel } from './travel';

/** The origin of a box that may come from anywhere. Cell 0 is a wall, and never has a box. */
const OUTSIDE: u16 = 0;

/** In the planning search, a box that is pulled to one of these has left the board. */
export function isSource(cell: i32): bool {
  return (grid[cell] & (START | GOAL)) === START;
}

@unmanaged
class Memo {
  key: u64 = 0;
  unpacked: i32 = 0;
  stranded: i32 = 0;
}

const MEMOS: usize = 1024;

export class Plan {
  private length: i32;
  private origins: StaticArray<u16>;
  private destinations: StaticArray<u16>;
  /** The cells that must have boxes before the first step, where the planning search got no further. */
  private groundwork: u16[] = [];
  /** By cell, a bit for each step: whether a box can get from there to the step's destination when its turn comes. */
  private serves: StaticArray<u64> = new StaticArray<u64>(cellCount);
  /** Likewise: whether the plan has put a box there by then. */
  private heldBefore: StaticArray<u64> = new StaticArray<u64>(cellCount);
  /** By cell: a hash that is the same for cells on which a box counts the same. */
  private roles: StaticArray<u64> = new StaticArray<u64>(cellCount);
  private memos: usize = heap.alloc(MEMOS * offsetof<Memo>());

  /** Reads the planning search's path to `end` backwards, so that its pulls become pushes. The board must be empty. */
  constructor(end: Node | null) {
    const length = end ? end.depth : 0;
    this.length = length;
    this.origins = new StaticArray<u16>(length);
    this.destinations = new StaticArray<u16>(length);
    const cells = end ? end.boxes : goals;
    for (let box = 0; box < boxCount; box++) if (!isSource(cells[box])) this.groundwork.push(cells[box]);
    let node = changetype<Node>(end);
    for (let step = 0; step < this.length; step++) {
      const parent = changetype<Node>(node.parent);
      const origin = node.boxes[node.moved];
      this.origins[step] = isSource(origin) ? OUTSIDE : origin;
      this.destinations[step] = parent.boxes[node.moved];
      this.survey(node, step);
      node = parent;
    }
    this.assignRoles();
    memory.fill(this.memos, 0, MEMOS * offsetof<Memo>());
  }

  /** Most moves are between cells that the plan cannot tell apart, so the results are cached. */
  appraise(traits: Traits): void {
    let key: u64 = 0;
    for (let box = 0; box < boxCount; box++) key += this.roles[boxes[box]];
    const memo = changetype<Memo>(this.memos + (usize(key) % MEMOS) * offsetof<Memo>());
    if (memo.key !== key) {
      memo.key = key;
      this.measure(memo);
    }
    traits.unpacked = memo.unpacked;
    traits.stranded = memo.stranded;
  }

  private assignRoles(): void {
    const roles = this.roles;
    for (let cell = 0; cell < cellCount; cell++) roles[cell] = mix(mix(this.serves[cell]));
    for (let at = 0; at < this.groundwork.length; at++) roles[this.groundwork[at]] = boxKey(this.groundwork[at]);
    for (let step = 0; step < this.length; step++) {
      roles[this.origins[step]] = boxKey(this.origins[step]);
      roles[this.destinations[step]] = boxKey(this.destinations[step]);
    }
  }

  /** Finds the last step whose boxes are all in place, and the boxes that later steps have no use for. */
  private measure(memo: Memo): void {
    let missing = 0;
    for (let at = 0; at < this.groundwork.length; at++) missing += i32(!hasBox(this.groundwork[at]));
    let done = -missing;
    for (let step = 0; step < this.length; step++) {
      const origin = this.origins[step];
      missing += i32(!hasBox(this.destinations[step])) - i32(origin !== OUTSIDE && !hasBox(origin));
      if (missing === 0) done = step + 1;
    }
    memo.unpacked = this.length - done;
    memo.stranded = done >= 0 && done < this.length && this.length < MOST_PLACES ? this.strandedAfter(done) : 0;
  }

  /** The steps that are left are shared among the boxes that are not yet in place. */
  private strandedAfter(done: i32): i32 {
    const stepsLeft = ~(placeBit(done) - 1);
    let stranded = 0;
    beginMatching();
    for (let box = 0; box < boxCount; box++) {
      const cell = boxes[box];
      if ((this.heldBefore[cell] & placeBit(done)) === 0) stranded += i32(!matchToOneOf(this.serves[cell] & stepsLeft));
    }
    return stranded;
  }

  /** `before` is the board as the step finds it. */
  private survey(before: Node, step: i32): void {
    for (let box = 0; box < boxCount; box++) {
      const cell = before.boxes[box];
      if (isSource(cell)) continue;
      drop(cell);
      this.heldBefore[cell] |= placeBit(step);
    }
    if (this.origins[step] === OUTSIDE) {
      mapBlocks(this.destinations[step]);
      beginTravel();
      departFromAnySide(this.destinations[step]);
      travel(true);
      for (let at = 0; at < arrivalCount; at++) this.serves[cellOf(arrivals[at])] |= placeBit(step);
    }
    for (let box = 0; box < boxCount; box++) lift(before.boxes[box]);
  }
}
