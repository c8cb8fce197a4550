// What a search knows of a position when it chooses between moves.

const COUNT_BITS: i32 = 8;
const SUM_BITS: i32 = 12;
const DISTANCE_BITS: i32 = 16;
export const MOST_DISTANCE: i32 = (1 << DISTANCE_BITS) - 1;

/** Each advisor recommends the best move that improves its own trait. */
export const enum Advisor {
  Packing = 1,
  Stranded = 2,
  Connectivity = 4,
  Doorways = 8,
  Obstruction = 16,
  /** It recommends the best of the moves that a corral forces. */
  Corral = 32,
}

function append(fields: u64, value: i32, bits: i32): u64 {
  return (fields << bits) | u64(min(max(value, 0), (1 << bits) - 1));
}

/** The features that say how far the packing has got. */
export function stageOf(features: u64): u64 {
  return features >> (2 * COUNT_BITS);
}

export function distanceIn(rank: u64): i32 {
  return i32(rank) & MOST_DISTANCE;
}

/** In order of importance. Lower is better. */
export class Traits {
  /** Boxes that the rest of the packing order has no use for, where they stand. */
  stranded: i32 = 0;
  /** Steps left of the packing order, or boxes off their targets. */
  unpacked: i32 = 0;
  /** Separate areas of free floor. */
  regions: i32 = 0;
  /** Boxes that stand in doorways and corridors. */
  blockedDoors: i32 = 0;
  /** How much the boxes lie across the ways to the goals. */
  obstruction: i32 = 0;
  /** A lower bound on the pushes still needed. */
  distance: i32 = 0;

  /** The coarse traits, which choose a cell of the feature space. */
  features(): u64 {
    const stage = append(append(0, this.stranded, COUNT_BITS), this.unpacked, SUM_BITS);
    return append(append(stage, this.regions, COUNT_BITS), this.blockedDoors, COUNT_BITS);
  }

  rank(): u64 {
    return append(append(this.features(), this.obstruction, SUM_BITS), this.distance, DISTANCE_BITS);
  }

  /** The advisors in favour of the move from `before`. The last three oppose any rise in `unpacked` or `regions`. */
  advisorsFor(before: Traits): i32 {
    let advisors = 0;
    if (this.unpacked < before.unpacked && this.stranded <= before.stranded) advisors |= Advisor.Packing;
    if (this.stranded < before.stranded) advisors |= Advisor.Stranded;
    if (this.unpacked > before.unpacked || this.regions > before.regions) return advisors;
    if (this.regions < before.regions) advisors |= Advisor.Connectivity;
    if (this.blockedDoors < before.blockedDoors) advisors |= Advisor.Doorways;
    if (this.obstruction < before.obstruction) advisors |= Advisor.Obstruction;
    return advisors;
  }
}
