// Proves a corral dead by a short search with its fence alone on the board. Taking boxes away never makes a level
// harder, so a fence that cannot be opened even then never will be. Verdicts are remembered by pattern.

import { HashTable } from './arena';
import {
  boxKey,
  cellCount,
  drop,
  dropAll,
  floorCount,
  hasBox,
  isFree,
  isGoal,
  isWall,
  lift,
  liftAll,
  MAX_CELLS,
  playerKey,
  SIDES,
  stanceAt,
  strides,
} from './board';
import { freezesOffGoal } from './freeze';
import { firstReached, isReached, reach, reachedArea } from './regions';
import { Targets } from './targets';

const MOST_BOXES: i32 = 8;
const MOST_POSITIONS: i32 = 100;
/** A box that has been taken off the board. Cell 0 is always a wall. */
const GONE: u16 = 0;
const DEAD: usize = 1;
const UNPROVED: usize = 2;

const fence = changetype<StaticArray<u16>>(memory.data(2 * MOST_BOXES));
const seen = changetype<StaticArray<u64>>(memory.data(8 * MOST_POSITIONS));
const members = changetype<StaticArray<u16>>(memory.data(2 * MAX_CELLS));
const isMember = changetype<StaticArray<bool>>(memory.data(MAX_CELLS));

export class CorralDeadlocks {
  private verdicts: HashTable = new HashTable();
  private size: i32 = 0;
  private seenCount: i32 = 0;

  constructor(private targets: Targets) {}

  /** Looks at the corral that the box on `moved` belongs to. The player's reach must be known, and is kept. */
  isDead(moved: i32, player: i32): bool {
    if (!this.gather(moved)) return false;
    let hash: u64 = 0;
    for (let box = 0; box < this.size; box++) hash ^= boxKey(fence[box]);
    // The same fence is mostly met from the same place, and then nothing need be flooded.
    const quickKey = hash ^ playerKey(firstReached);
    let verdict = this.verdicts.get(quickKey);
    if (verdict === 0) {
      verdict = this.judge(player, hash);
      if (this.verdicts.get(quickKey) === 0) this.verdicts.add(quickKey, verdict);
    }
    return verdict === DEAD;
  }

  private judge(player: i32, hash: u64): usize {
    liftAll();
    for (let box = 0; box < this.size; box++) drop(fence[box]);
    reach(player);
    const pattern = hash ^ playerKey(firstReached);
    let verdict = this.verdicts.get(pattern);
    if (verdict === 0) {
      this.seenCount = 0;
      verdict = this.mayOpen(player, hash, this.size) ? UNPROVED : DEAD;
      this.verdicts.add(pattern, verdict);
    }
    dropAll();
    reach(player);
    return verdict;
  }

  /** Collects the boxes nearest to `moved` among all that the player cannot enter. Says whether they fence any floor. */
  private gather(moved: i32): bool {
    memory.fill(changetype<usize>(isMember), 0, cellCount);
    members[0] = u16(moved);
    isMember[moved] = true;
    this.size = 0;
    let hasFloor = false;
    for (let at = 0, count = 1; at < count && this.size < MOST_BOXES; at++) {
      const cell: i32 = members[at];
      if (hasBox(cell)) fence[this.size++] = u16(cell);
      else hasFloor = true;
      for (let side = 0; side < SIDES; side++) {
        const next = cell + strides[side];
        if (isMember[next] || isWall(next) || isReached(next)) continue;
        isMember[next] = true;
        members[count++] = u16(next);
      }
    }
    return hasFloor;
  }

  private wasSeen(hash: u64): bool {
    for (let at = 0; at < this.seenCount; at++) if (seen[at] === hash) return true;
    seen[this.seenCount++] = hash;
    return false;
  }

  /** A bit for each box and side from which it can be pushed. */
  private legalPushes(): u64 {
    let pushes: u64 = 0;
    for (let push = 0; push < SIDES * this.size; push++) {
      const cell: i32 = fence[push / SIDES];
      const side = push % SIDES;
      const ahead = cell - strides[side];
      if (cell === i32(GONE) || !isReached(cell + strides[side]) || !isFree(ahead)) continue;
      if (this.targets.live[stanceAt(ahead, side)]) pushes |= u64(1) << push;
    }
    return pushes;
  }

  private isPacked(): bool {
    for (let box = 0; box < this.size; box++) if (fence[box] !== GONE && !isGoal(fence[box])) return false;
    return true;
  }

  /** Depth first. Running out of budget counts as opening, so only a complete search says no. */
  private mayOpen(player: i32, hash: u64, left: i32): bool {
    reach(player);
    if (reachedArea + left === floorCount || this.isPacked() || this.seenCount === MOST_POSITIONS) return true;
    if (this.wasSeen(hash ^ playerKey(firstReached))) return false;
    const pushes = this.legalPushes();
    return this.tryPushes(pushes, true, hash, left) || this.tryPushes(pushes, false, hash, left);
  }

  /** A box pushed out of the corral is taken off, which keeps the search small. */
  private tryPushes(pushes: u64, outwards: bool, hash: u64, left: i32): bool {
    let opens: bool = false;
    for (let rest = pushes; rest !== 0 && !opens; rest &= rest - 1) {
      const box = i32(ctz(rest)) / SIDES;
      const from = fence[box];
      const to = i32(from) - strides[i32(ctz(rest)) % SIDES];
      if (isMember[to] === outwards) continue;
      lift(from);
      drop(to);
      if (!freezesOffGoal(this.targets, to)) {
        if (outwards) lift(to);
        fence[box] = outwards ? GONE : u16(to);
        opens = this.mayOpen(from, hash ^ boxKey(from) ^ (outwards ? 0 : boxKey(to)), left - i32(outwards));
      }
      lift(to);
      drop(from);
      fence[box] = from;
    }
    return opens;
  }
}
