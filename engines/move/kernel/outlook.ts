// Boxes frozen on goals are as good as walls. This asks whether the other boxes can still share out the other goals
// among those walls, each from the side that the player is on.
import { Aim } from './aim';
import { isMapped, mapBlocks } from './blocks';
import { boxCount, boxes, boxKey, cellCount, dropAll, goals, isGoal, lift, SIDES, stanceAt, strides } from './board';
import { isFrozen } from './freeze';
import { isReached } from './regions';
import { beginSharing, claimOneOf, MOST_PLACES, placeBit } from './sharing';
import { beginTravel, departFromAnySide, pushesTo, travel, UNREACHED } from './travel';

const CACHE_BYTES: i32 = 4 << 20;

/** What can be reached among one set of frozen boxes. */
class Survey {
  frozenHash: u64 = 0;
  /** The floor that the player was on, since frozen boxes may cut the level in two. */
  covers: StaticArray<bool> = new StaticArray<bool>(cellCount);
  goalsByStance: StaticArray<u64> = new StaticArray<u64>(SIDES * cellCount);

  /** `frozen` has a bit for each box. */
  redo(frozen: u64, player: i32): void {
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

export class Outlook {
  private surveys: StaticArray<Survey | null> = new StaticArray<Survey | null>(
    1 + CACHE_BYTES / (8 * SIDES * cellCount),
  );

  constructor(private aim: Aim) {}

  /** The player's reach must be known. */
  isHopeless(player: i32): bool {
    if (boxCount > MOST_PLACES) return false;
    const survey = this.surveyFor(player);
    beginSharing();
    for (let box = 0; box < boxCount; box++) if (!claimOneOf(survey.goalsFrom(boxes[box]))) return true;
    return false;
  }

  private surveyFor(player: i32): Survey {
    let frozen: u64 = 0;
    let hash: u64 = 0;
    for (let box = 0; box < boxCount; box++) {
      if (!isGoal(boxes[box]) || !isFrozen(this.aim, boxes[box])) continue;
      frozen |= placeBit(box);
      hash ^= boxKey(boxes[box]);
    }
    const slot = i32(u32(hash) % u32(this.surveys.length));
    let survey = this.surveys[slot];
    if (!survey) survey = new Survey();
    this.surveys[slot] = survey;
    if (survey.frozenHash !== hash || !survey.covers[player]) survey.redo(frozen, player);
    survey.frozenHash = hash;
    return survey;
  }
}
