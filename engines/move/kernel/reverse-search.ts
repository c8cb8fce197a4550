// The generator's beam search: it pulls the boxes off their goals, a straight line at a time. Every position on the way
// can be solved, and while no layer overflows, those of the last layer need the most lines that the room allows.
import { HashTable, hasRoom } from './arena';
import {
  boxCount,
  boxes,
  boxesHash,
  dropAll,
  goals,
  hasBox,
  isFree,
  isGoal,
  liftAll,
  MAX_CELLS,
  mix,
  moveBox,
  playerKey,
  SIDES,
  setUp,
  strides,
} from './board';
import { firstReached, isReached, reach } from './regions';
import { pullFromGoals, pushesToCell } from './travel';

const MOST_LAYERS: i32 = 150;
/** A box gets a point for each push that it needs, up to this many: mere distance makes a level long, not hard. */
const FARTHEST_COUNTED: i32 = 5;
const POINTS_OFF_GOAL: i32 = 6;
const POINTS_FOR_COUNTERPART: i32 = 4;
/** Random points. Without them, a layer would fill up with small variations of one position. */
const MOST_LUCK: u32 = 12;
const VISITED: usize = 1;

/** By cell: where a box should have a partner, for symmetry. The host writes it. */
export const counterparts = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));

export class Placement {
  boxes: StaticArray<u16> = new StaticArray<u16>(boxCount);
  player: i32 = 0;
  points: i32 = 0;

  take(cells: StaticArray<u16>, player: i32, points: i32): Placement {
    for (let box = 0; box < boxCount; box++) this.boxes[box] = cells[box];
    this.player = player;
    this.points = points;
    return this;
  }
}

class Layer {
  placements: Placement[] = [];
  count: i32 = 0;

  constructor(private breadth: i32) {}

  /** Once the layer is full, a new placement replaces a random one if it has more points. That spares a sort. */
  offer(player: i32, points: i32, lot: u32): void {
    const isFull = this.count === this.breadth;
    const slot = isFull ? i32(lot % u32(this.breadth)) : this.count++;
    if (slot === this.placements.length) this.placements.push(new Placement());
    if (!isFull || points > this.placements[slot].points) this.placements[slot].take(boxes, player, points);
  }

  copyOfBest(): Placement {
    let best = this.placements[0];
    for (let at = 1; at < this.count; at++) if (this.placements[at].points > best.points) best = this.placements[at];
    return new Placement().take(best.boxes, best.player, best.points);
  }
}

export class ReverseSearch {
  /** The best placement of each layer. */
  finds: Placement[] = [];
  private visited: HashTable = new HashTable();
  private layer: Layer;
  private next: Layer;
  /** The placements of the layer that have been expanded. */
  private expanded: i32 = 0;
  private openSides: StaticArray<bool> = new StaticArray<bool>(SIDES * boxCount);

  constructor(
    breadth: i32,
    private seed: u32,
  ) {
    this.layer = new Layer(breadth);
    this.next = new Layer(breadth);
  }

  begin(): void {
    liftAll();
    pullFromGoals();
    dropAll();
    setUp(goals);
    for (let stance = 0; stance < SIDES * boxCount; stance++) {
      const player = i32(goals[stance / SIDES]) + strides[stance % SIDES];
      if (isFree(player)) this.visit(player);
    }
    this.turnOver();
  }

  /** Expands up to this many placements. Says whether there is more to do. */
  advance(placements: i32): bool {
    for (let left = placements; left > 0 && this.expanded < this.layer.count && hasRoom(0); left--) {
      this.expand(this.layer.placements[this.expanded++]);
    }
    if (this.expanded < this.layer.count && hasRoom(0)) return true;
    if (this.next.count === 0) return false;
    this.finds.push(this.next.copyOfBest());
    this.turnOver();
    return this.finds.length < MOST_LAYERS;
  }

  private turnOver(): void {
    const emptied = this.layer;
    this.layer = this.next;
    this.next = emptied;
    emptied.count = this.expanded = 0;
  }

  private expand(placement: Placement): void {
    setUp(placement.boxes);
    reach(placement.player);
    // Noted first, since each visit floods the floor anew.
    for (let stance = 0; stance < SIDES * boxCount; stance++) {
      this.openSides[stance] = isReached(i32(boxes[stance / SIDES]) + strides[stance % SIDES]);
    }
    for (let stance = 0; stance < SIDES * boxCount; stance++) {
      if (this.openSides[stance]) this.pullAlong(stance / SIDES, strides[stance % SIDES]);
    }
  }

  private pullAlong(box: i32, stride: i32): void {
    const from: i32 = boxes[box];
    for (let to = from + stride; isFree(to + stride); to += stride) {
      moveBox(box, to);
      this.visit(to + stride);
    }
    moveBox(box, from);
  }

  private visit(player: i32): void {
    reach(player);
    const hash = boxesHash() ^ playerKey(firstReached);
    if (this.visited.get(hash) !== 0) return;
    this.visited.add(hash, VISITED);
    const chance = mix(hash + this.seed);
    let points = i32(u32(chance >> 32) % MOST_LUCK);
    for (let box = 0; box < boxCount; box++) points += pointsFor(boxes[box]);
    this.next.offer(player, points, u32(chance));
  }
}

function pointsFor(cell: i32): i32 {
  const distance = min<i32>(pushesToCell(cell), FARTHEST_COUNTED);
  return distance + POINTS_OFF_GOAL * i32(!isGoal(cell)) + POINTS_FOR_COUNTERPART * i32(hasBox(counterparts[cell]));
}
