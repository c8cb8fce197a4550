// Turns the path of a finished search into pushes, after taking out the stops that the boxes did not need to make.
import { blockBetween, isMapped, mapBlocks } from './blocks';
import { cellCount, cellOf, drop, lift, playerOf, SIDES, setUp, stanceAt, starts, strides } from './board';
import { Node } from './node';
import { isReached, reach } from './regions';
import { arrivalCount, arrivals, beginTravel, cameFrom, departFrom, pushesTo, travel } from './travel';

const NONE: i32 = -1;
/** Cells visited in all while shortening, which bounds its time on a large board. */
const SHORTENING_WORK: i32 = 1 << 23;

/** One box's journey from a cell to a stance. */
class Leg {
  constructor(
    public from: i32,
    public to: i32,
  ) {}
}

function legTo(from: i32, to: i32, after: Node): Leg {
  setUp(after.boxes);
  reach(after.player);
  let side = 0;
  while (!isReached(to + strides[side])) side++;
  return new Leg(from, stanceAt(to, side));
}

function legsThrough(pushed: Node | null, pulled: Node | null): Leg[] {
  const legs: Leg[] = [];
  for (let node = pushed; node !== null && node.parent !== null; node = changetype<Node>(node).parent) {
    legs.push(legTo(changetype<Node>(node.parent).boxes[node.moved], node.boxes[node.moved], node));
  }
  legs.reverse();
  for (let node = pulled; node !== null && node.parent !== null; node = changetype<Node>(node).parent) {
    const parent = changetype<Node>(node.parent);
    legs.push(legTo(node.boxes[node.moved], parent.boxes[node.moved], parent));
  }
  return legs;
}

/** Finds the fewest pushes for a leg, and gives their last arrival. The board is left as it was. */
function route(leg: Leg, player: i32): i32 {
  const to = cellOf(leg.to);
  reach(player);
  lift(leg.from);
  mapBlocks(player);
  beginTravel();
  for (let side = 0; side < SIDES; side++)
    if (isReached(leg.from + strides[side])) departFrom(stanceAt(leg.from, side));
  travel(false);
  drop(leg.from);
  // While legs are being rearranged, another box may stand where the player was to end up.
  const isAnySide = !isMapped(playerOf(leg.to));
  for (let at = 0; at < arrivalCount; at++) {
    if (cellOf(arrivals[at]) !== to) continue;
    if (isAnySide || blockBetween(to, playerOf(arrivals[at])) === blockBetween(to, playerOf(leg.to))) return at;
  }
  return NONE;
}

function shift(from: i32, to: i32): void {
  lift(from);
  drop(to);
}

export class SolutionPath {
  /** The stance before each push. */
  pushes: i32[] = [];
  private work: i32 = 0;

  /** The solution passes through a position that pushing has reached, and from which pulling, if need be, leads on. */
  constructor(
    pushed: Node | null,
    pulled: Node | null,
    private player: i32,
  ) {
    let legs = legsThrough(pushed, pulled);
    setUp(starts);
    for (let first = 0; first < legs.length; first++) {
      for (let shorter = this.shorten(legs, first); shorter; shorter = this.shorten(legs, first)) legs = shorter;
      this.play(legs[first]);
    }
  }

  private play(leg: Leg): void {
    const end = route(leg, this.player);
    const backwards: i32[] = [];
    for (let at = end; cameFrom[at] !== NONE; at = cameFrom[at]) {
      backwards.push(stanceAt(playerOf(arrivals[at]), arrivals[at] % SIDES));
    }
    while (backwards.length > 0) this.pushes.push(backwards.pop());
    shift(leg.from, cellOf(leg.to));
    this.player = playerOf(arrivals[end]);
  }

  /** Tries to make one leg of `first` and the same box's next, at the time of either. */
  private shorten(legs: Leg[], first: i32): Leg[] | null {
    let second = first + 1;
    while (second < legs.length && legs[second].from !== cellOf(legs[first].to)) second++;
    if (second === legs.length || this.work > SHORTENING_WORK) return null;
    const joined = new Leg(legs[first].from, legs[second].to);
    for (let isLate = 0; isLate < 2; isLate++) {
      const changed = legs.slice();
      changed[isLate ? second : first] = joined;
      changed.splice(isLate ? first : second, 1);
      const after = this.cost(changed, first);
      if (after > 0 && after <= this.cost(legs, first)) return changed;
    }
    return null;
  }

  /** The pushes that the legs take from `first` on, or NONE. */
  private cost(legs: Leg[], first: i32): i32 {
    let player = this.player;
    let pushes = 0;
    let at = first;
    for (; at < legs.length; at++) {
      this.work += cellCount;
      const arrival = route(legs[at], player);
      if (arrival === NONE) break;
      pushes += pushesTo[arrivals[arrival]];
      player = playerOf(arrivals[arrival]);
      shift(legs[at].from, cellOf(legs[at].to));
    }
    for (let undone = at - 1; undone >= first; undone--) shift(cellOf(legs[undone].to), legs[undone].from);
    return at === legs.length ? pushes : NONE;
  }
}
