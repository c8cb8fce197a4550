// The searches that share the work. They differ only in how they measure progress.

import { boxCount, boxes, boxesOn, boxKey, GOAL, lift, START } from './board';
import { Deadlocks } from './deadlocks';
import { Move, Node } from './node';
import { Obstructions } from './obstructions';
import { isSource, Plan } from './plan';
import { RestartBias } from './restart-bias';
import { Search } from './search';
import { Targets } from './targets';
import { distanceIn, MOST_DISTANCE, Traits } from './traits';

/** Best first, a push at a time, by pushes made plus pushes needed. It finds short solutions to small levels. */
export class DirectSearch extends Search {
  constructor(targets: Targets, deadlocks: Deadlocks | null) {
    super(targets, deadlocks);
    this.longestMove = 1;
  }

  /** With no features, the feature space has one cell. */
  protected appraise(traits: Traits, _pushes: i32): void {
    traits.regions = 0;
  }

  protected weigh(node: Node, move: Move, _isAdvised: bool): i32 {
    return node.depth + distanceIn(move.rank);
  }
}

/** Counts boxes on their targets, in any order. It suits levels whose goals are scattered. */
export class GreedySearch extends Search {
  protected appraise(traits: Traits, _pushes: i32): void {
    traits.unpacked = boxCount - boxesOn(this.targets.isPulling ? START : GOAL);
  }
}

/** Follows a packing order, and clears the ways to the goals. It suits levels with a goal room. */
export class PackingSearch extends Search {
  constructor(
    targets: Targets,
    deadlocks: Deadlocks,
    private plan: Plan,
    private obstructions: Obstructions,
    private bias: RestartBias,
  ) {
    super(targets, deadlocks);
  }

  protected appraise(traits: Traits, _pushes: i32): void {
    this.plan.appraise(traits);
    this.obstructions.appraise(traits);
    this.bias.adjust(traits);
  }
}

/** No one way of planning suits every level. */
export const enum Planning {
  /** Each source takes one box, the farthest first. Then the boxes that are hardest to fetch are needed last. */
  FarthestFirst,
  NearestFirst,
  /** A source takes any number of boxes. */
  Unlimited,
}

/** Finds a packing order by pulling the boxes off the goals. One that gets to a source, where a box began, is gone. */
export class PlanningSearch extends Search {
  private best: Node | null = null;
  private fewestLeft: i32 = i32.MAX_VALUE;

  constructor(
    targets: Targets,
    private planning: Planning,
    public bias: RestartBias,
  ) {
    super(targets, null);
  }

  get isComplete(): bool {
    return this.fewestLeft === 0;
  }

  /** From the farthest that the search has got. */
  plan(): Plan {
    return new Plan(this.best);
  }

  protected appraise(traits: Traits, pushes: i32): void {
    let gone = 0;
    for (let box = 0; box < boxCount; box++) gone += i32(isSource(boxes[box]));
    traits.unpacked = boxCount - (this.planning === Planning.Unlimited ? gone : boxesOn(START));
    const prefersFar = this.planning === Planning.FarthestFirst && traits.unpacked < this.here.unpacked;
    const length = pushes + this.bias.noise();
    traits.distance = prefersFar ? MOST_DISTANCE - length : length;
  }

  protected expand(node: Node): void {
    super.expand(node);
    if (this.here.unpacked >= this.fewestLeft) return;
    this.fewestLeft = this.here.unpacked;
    this.best = node;
  }

  /** Which sources are taken is left out of the hash: the order of the goals hardly depends on it. */
  protected settle(): u64 {
    let hash: u64 = 0;
    for (let box = 0; box < boxCount; box++) {
      const isGone = isSource(boxes[box]);
      this.matching.pinned[box] = isGone;
      if (isGone) lift(boxes[box]);
      else hash ^= boxKey(boxes[box]);
    }
    return hash;
  }

  protected canPair(): bool {
    return this.planning === Planning.Unlimited || this.matching.update();
  }

  protected mayStopOn(cell: i32): bool {
    let sharing = 0;
    for (let box = 0; box < boxCount; box++) sharing += i32(i32(boxes[box]) === cell);
    return sharing === 1 || this.planning === Planning.Unlimited;
  }
}
