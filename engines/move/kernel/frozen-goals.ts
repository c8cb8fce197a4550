// Bipartite deadlocks, with boxes frozen on goals counted as walls: can each other box still be matched to a goal of
// its own, when pushed from the side that the player is on?

import { beginMatching, MOST_PLACES, matchToOneOf, placeBit } from './bipartite-matching';
import { isMapped, mapBlocks } from './blocks';
import { boxCount, boxes, boxKey, cellCount, dropAll, goals, isGoal, lift, SIDES, stanceAt, strides } from './board';
import { isFrozen } from './freeze';
import { isReached } from './regions';
import { Targets } from './targets';
import { beginTravel, departFromAnySide, pushesTo, travel, UNREACHED } from './travel';

const CACHE_BYTES: i32 = 4 << 20;

/** What can be reached among one set of frozen boxes. */
class Reachability {
  frozenHash: u64 = 0;
  /** The floor that the player was on, since frozen boxes may cut the level in two. */
  covers: StaticArray<bool> = new StaticArray<bool>(cellCount);
  goalsByStance: StaticArray<u64> = new StaticArray<u64>(SIDES * cellCount);

  /** `frozen` has a bit for each box. */
  recompute(frozen: u64, player: i32): void {
    for (let box = 0; box < boxCount; box++) if (((frozen >> box) & 1) === 0) lift(boxes[box]);
    mapBlocks(player);
    for (let cell = 0; cell < cellCount; cell++) this.covers[cell] = isMapped(cell);
    this.goalsByStance.fill(0);
    for (let goal = 0; goal < boxCount; goal++) this.addGoal(goal);
    dropAll();
  }

  goalsFrom(cell: i32): u64 {
    let fromAnySide: u64 = 0;
    for (let side = 0; side < SIDES; side++) {
      if (isReached(cell + strides[side])) return this.goalsByStance[stanceAt(cell, side)];
      fromAnySide |= this.goalsByStance[stanceAt(cell, side)];
    }
    return fromAnySide;
  }

  private addGoal(goal: i32): void {
    const sets = this.goalsByStance;
    if (!isMapped(goals[goal])) {
      // Only a box that is there already can fill it.
      for (let side = 0; side < SIDES; side++) sets[stanceAt(goals[goal], side)] = placeBit(goal);
      return;
    }
    beginTravel();
    departFromAnySide(goals[goal]);
    travel(true);
    for (let stance = 0; stance < SIDES * cellCount; stance++)
      sets[stance] |= u64(pushesTo[stance] !== UNREACHED) << goal;
  }
}

export class FrozenGoals {
  private cache: StaticArray<Reachability | null> = new StaticArray<Reachability | null>(
    1 + CACHE_BYTES / (8 * SIDES * cellCount),
  );

  constructor(private targets: Targets) {}

  /** The player's reach must be known. */
  isDeadlocked(player: i32): bool {
    if (boxCount > MOST_PLACES) return false;
    const reachability = this.reachabilityFor(player);
    beginMatching();
    for (let box = 0; box < boxCount; box++) if (!matchToOneOf(reachability.goalsFrom(boxes[box]))) return true;
    return false;
  }

  private reachabilityFor(player: i32): Reachability {
    let frozen: u64 = 0;
    let hash: u64 = 0;
    for (let box = 0; box < boxCount; box++) {
      if (!isGoal(boxes[box]) || !isFrozen(this.targets, boxes[box])) continue;
      frozen |= placeBit(box);
      hash ^= boxKey(boxes[box]);
    }
    const slot = i32(u32(hash) % u32(this.cache.length));
    let reachability = this.cache[slot];
    if (!reachability) reachability = new Reachability();
    this.cache[slot] = reachability;
    if (reachability.frozenHash !== hash || !reachability.covers[player]) reachability.recompute(frozen, player);
    reachability.frozenHash = hash;
    return reachability;
  }
}
