// The cheapest pairing of boxes and targets, by the Hungarian method. It is kept from one position to the next, so
// only the boxes that have moved are paired again.

import { boxCount, boxes } from './board';
import { Targets } from './targets';
import { UNREACHED } from './travel';

const NONE: i32 = -1;
const ENDLESS: i32 = 1 << 29;
/** Prices only ever fall, so they start afresh before they can overflow. */
const LOWEST_PRICE: i32 = -(1 << 24);

export class Matching {
  /** The pushes that the pairing needs: no solution has fewer. */
  total: i32 = 0;
  /** Boxes that may only be paired with the target they stand on. */
  pinned: StaticArray<bool> = new StaticArray<bool>(boxCount);
  private pairedAt: StaticArray<i32> = new StaticArray<i32>(boxCount);
  private owners: StaticArray<i32> = new StaticArray<i32>(boxCount);
  private prices: StaticArray<i32> = new StaticArray<i32>(boxCount);
  private slack: StaticArray<i32> = new StaticArray<i32>(boxCount);
  private before: StaticArray<i32> = new StaticArray<i32>(boxCount);
  private settled: StaticArray<bool> = new StaticArray<bool>(boxCount);

  constructor(private targets: Targets) {
    this.forget();
  }

  /** Says whether every box can have a target of its own. */
  update(): bool {
    if (this.prices[0] < LOWEST_PRICE) this.forget();
    for (let target = 0; target < boxCount; target++) {
      const box = this.owners[target];
      if (box === NONE || this.pairedAt[box] === i32(boxes[box])) continue;
      this.owners[target] = NONE;
      this.pairedAt[box] = NONE;
    }
    for (let box = 0; box < boxCount; box++) if (this.pairedAt[box] === NONE && !this.pair(box)) return false;
    this.total = 0;
    for (let target = 0; target < boxCount; target++) this.total += this.distance(this.owners[target], target);
    return true;
  }

  /** Moving one box raises `total` by at least the change in this, which is far cheaper than pairing again. */
  costFrom(cell: i32): i32 {
    const distances = this.targets.distances;
    const prices = this.prices;
    const row = cell * boxCount;
    let least = ENDLESS;
    for (let target = 0; target < boxCount; target++) least = min(least, i32(distances[row + target]) - prices[target]);
    return least;
  }

  private forget(): void {
    this.pairedAt.fill(NONE);
    this.owners.fill(NONE);
    this.prices.fill(0);
  }

  private distance(box: i32, target: i32): i32 {
    return this.targets.distances[i32(boxes[box]) * boxCount + target];
  }

  /** Offers `box` each target, by way of the target that it gives up. Gives the nearest one not yet settled. */
  private relax(box: i32, givenUp: i32, offset: i32): i32 {
    const slack = this.slack;
    const farthest = this.pinned[box] ? 0 : i32(UNREACHED) - 1;
    let nearest = NONE;
    let least = ENDLESS;
    for (let target = 0; target < boxCount; target++) {
      if (this.settled[target]) continue;
      const distance = this.distance(box, target);
      const cost = offset + distance - this.prices[target];
      if (distance <= farthest && cost < slack[target]) {
        slack[target] = cost;
        this.before[target] = givenUp;
      }
      // Goals in one room tie all the time, and taking a free one ends the search at once.
      if (slack[target] < least || (slack[target] === least && least < ENDLESS && this.owners[target] === NONE)) {
        least = slack[target];
        nearest = target;
      }
    }
    return nearest;
  }

  private pair(box: i32): bool {
    const owners = this.owners;
    this.slack.fill(ENDLESS);
    this.settled.fill(false);
    let end = this.relax(box, NONE, 0);
    while (end !== NONE && owners[end] !== NONE) {
      this.settled[end] = true;
      end = this.relax(owners[end], end, this.slack[end] - this.distance(owners[end], end) + this.prices[end]);
    }
    if (end === NONE) return false;
    for (let target = 0; target < boxCount; target++) {
      if (this.settled[target]) this.prices[target] += this.slack[target] - this.slack[end];
    }
    for (; this.before[end] !== NONE; end = this.before[end]) owners[end] = owners[this.before[end]];
    owners[end] = box;
    this.pairedAt[box] = boxes[box];
    return true;
  }
}
