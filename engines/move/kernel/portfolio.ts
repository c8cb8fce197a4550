// Shares the work among the searches, by positions tried and never by time, so that a result can be repeated.

import { mapBlocks } from './blocks';
import { boxCount, boxesOn, dropAll, GOAL, goals, isFree, liftAll, SIDES, setUp, starts, strides } from './board';
import { Deadlocks } from './deadlocks';
import { Node } from './node';
import { Obstructions } from './obstructions';
import { RestartBias } from './restart-bias';
import { Search } from './search';
import { SolutionPath } from './solution-path';
import { DirectSearch, GreedySearch, PackingSearch, Planning, PlanningSearch } from './strategies';
import { Targets } from './targets';

export const enum Status {
  Searching,
  Solved,
  Unsolvable,
  OutOfMemory,
}

/** In positions: a turn of most searches, a turn of a planning or packing one, and all that a plan may take. */
const SHORT_TURN: i32 = 16;
const LONG_TURN: i32 = 64;
const PLANNING_BUDGET: i32 = 4000;
/** A packing search is restarted after this many positions, and a few more with each restart. */
const TRY_BUDGET: i32 = 4000;
const MORE_A_TRY: i32 = 100;
/** The longer the other searches fail, the more of the work goes to restarts, for the first `FAVOURED_TRIES`. */
const TRIES_A_RAISE: i32 = 4;
const MOST_RAISES: i32 = 4;
const FAVOURED_TRIES: i32 = 48;

export class Portfolio {
  /** Once solved: the stance before each push. */
  pushes: i32[] = [];
  tried: i32 = 0;
  private forwards: Targets;
  private backwards: Targets;
  private deadlocks: Deadlocks;
  private obstructions: Obstructions | null = null;
  private startsSolved: bool = boxesOn(GOAL) === boxCount;
  private searches: Search[] = [];
  private turn: i32 = 0;
  private attempts: i32 = 0;
  /** The index in `searches` of the one packing search that is never restarted. */
  private neverRestarted: i32 = 0;
  private leftOfTurn: i32 = 0;

  /** The direct search has the first `opening` positions to itself, since its solutions are the shortest. */
  constructor(
    private player: i32,
    private opening: i32,
  ) {
    liftAll();
    mapBlocks(player);
    const forwards = new Targets(goals, false);
    this.forwards = forwards;
    this.backwards = new Targets(starts, true);
    this.deadlocks = new Deadlocks(forwards);
    dropAll();
    this.searches.push(this.rooted(new DirectSearch(forwards, this.deadlocks)));
  }

  /** Tries one position. */
  advance(): Status {
    if (this.tried++ === this.opening) this.widen();
    const search = this.whoseTurn();
    if (search instanceof PlanningSearch) {
      this.advancePlan(search as PlanningSearch);
      return Status.Searching;
    }
    // All pruning is safe, so a search that runs out of moves is a proof.
    if (search.isExhausted) return Status.Unsolvable;
    const node = search.advance();
    if (node && this.completes(search, node)) return Status.Solved;
    const isSpent = search.tried >= TRY_BUDGET + MORE_A_TRY * this.attempts;
    if (isSpent && search instanceof PackingSearch && this.turn !== this.neverRestarted) this.restart();
    return Status.Searching;
  }

  private restart(): void {
    const planning = ++this.attempts % (Planning.Unlimited + 1);
    this.searches[this.turn] = this.rooted(
      new PlanningSearch(this.backwards, planning, new RestartBias(this.attempts)),
    );
  }

  private whoseTurn(): Search {
    if (this.leftOfTurn === 0) {
      this.turn = (this.turn + 1) % this.searches.length;
      this.leftOfTurn = this.lengthOfTurn();
    }
    this.leftOfTurn--;
    return this.searches[this.turn];
  }

  private lengthOfTurn(): i32 {
    const search = this.searches[this.turn];
    if (!(search instanceof PackingSearch || search instanceof PlanningSearch)) return SHORT_TURN;
    const isFavoured = this.turn !== this.neverRestarted && this.attempts < FAVOURED_TRIES;
    return isFavoured ? LONG_TURN * min(1 + this.attempts / TRIES_A_RAISE, MOST_RAISES) : LONG_TURN;
  }

  private widen(): void {
    const searches = this.searches;
    searches.push(this.rooted(new GreedySearch(this.forwards, this.deadlocks)));
    // Pulling from a start that is solved would only mirror the pushing.
    if (this.startsSolved) return;
    searches.push(this.rooted(new GreedySearch(this.backwards, null)));
    searches.push(this.rooted(new DirectSearch(this.backwards, null)));
    this.neverRestarted = searches.length + Planning.FarthestFirst;
    for (let planning = Planning.FarthestFirst; planning <= Planning.Unlimited; planning++) {
      searches.push(this.rooted(new PlanningSearch(this.backwards, planning, new RestartBias(0))));
    }
  }

  /** When the plan is made, a search that follows it takes the planner's place. */
  private advancePlan(planner: PlanningSearch): void {
    if (!planner.isComplete && !planner.isExhausted && planner.tried < PLANNING_BUDGET) {
      planner.advance();
      return;
    }
    liftAll();
    if (!this.obstructions) this.obstructions = new Obstructions();
    const packer = new PackingSearch(
      this.forwards,
      this.deadlocks,
      planner.plan(),
      changetype<Obstructions>(this.obstructions),
      planner.bias,
    );
    this.searches[this.turn] = this.rooted(packer);
  }

  private rooted(search: Search): Search {
    if (!search.targets.isPulling) {
      search.addRoot(starts, this.player);
      // A win needs a push, so a start that is already solved must not count as visited.
      if (this.startsSolved) search.forgetVisits();
      return search;
    }
    // The last push may leave the player beside any box.
    for (let stance = 0; stance < SIDES * boxCount; stance++) {
      const player = i32(goals[stance / SIDES]) + strides[stance % SIDES];
      setUp(goals);
      if (isFree(player)) search.addRoot(goals, player);
    }
    return search;
  }

  /** A search is done when it fills the goals, or meets one that runs the other way. */
  private completes(search: Search, node: Node): bool {
    const isPulling = search.targets.isPulling;
    let met: Node | null = null;
    for (let at = 0; at < this.searches.length && !met; at++) {
      const other = this.searches[at];
      if (other.targets.isPulling !== isPulling && !(other instanceof PlanningSearch)) met = other.find(search.hash);
    }
    if (!met && (isPulling || boxesOn(GOAL) < boxCount)) return false;
    this.pushes = (
      isPulling ? new SolutionPath(met, node, this.player) : new SolutionPath(node, met, this.player)
    ).pushes;
    return true;
  }
}
