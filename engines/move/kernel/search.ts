// A search over whole moves of one box, pushing or pulling. A move weighs 1, or nothing if an advisor recommends it,
// and each cell of the feature space tries the move whose path from the start is lightest.

import { HashTable } from './arena';
import { mapBlocks, piecesAround } from './blocks';
import {
  boxCount,
  boxes,
  boxesHash,
  cellOf,
  isFree,
  lift,
  moveBox,
  playerKey,
  playerOf,
  SIDES,
  setUp,
  stanceAt,
  strides,
} from './board';
import { allowAllBoxes, narrowToCorral, worthMoving } from './corrals';
import { Deadlocks } from './deadlocks';
import { FeatureCell, FeatureSpace } from './feature-space';
import { freezesOffGoal } from './freeze';
import { Matching } from './matching';
import { draftMoves, Move, Node } from './node';
import { firstReached, isReached, labelRegions, reach, regionsAround } from './regions';
import { Targets } from './targets';
import { Advisor, Traits } from './traits';
import { arrivalCount, arrivals, beginTravel, departFrom, pushesTo, travel, UNREACHED } from './travel';

/** The table's value for a position that is known to be lost. */
const LOST: usize = 1;
const NO_SIDE: i32 = -1;

export abstract class Search {
  /** The hash of the position last entered. */
  hash: u64 = 0;
  tried: i32 = 0;
  protected matching: Matching;
  /** The most pushes in one move. */
  protected longestMove: u16 = UNREACHED - 1;
  protected here: Traits = new Traits();
  private there: Traits = new Traits();
  private visited: HashTable = new HashTable();
  private featureSpace: FeatureSpace = new FeatureSpace();
  private wasLost: bool = false;

  /** `deadlocks` is for searches that push. */
  constructor(
    public targets: Targets,
    private deadlocks: Deadlocks | null,
  ) {
    this.matching = new Matching(targets);
  }

  /** Fills in the traits that are this strategy's own, for the boxes as they stand after `pushes` pushes. */
  protected abstract appraise(traits: Traits, pushes: i32): void;

  get isExhausted(): bool {
    return this.featureSpace.queued === 0;
  }

  find(hash: u64): Node | null {
    const found = this.visited.get(hash);
    return found > LOST ? changetype<Node>(found) : null;
  }

  addRoot(cells: StaticArray<u16>, player: i32): void {
    setUp(cells);
    this.enter(null, 0, player, null);
  }

  forgetVisits(): void {
    this.visited = new HashTable();
  }

  /** Tries one move. Gives the position that it leads to, left set up, if that is new and not plainly lost. */
  advance(): Node | null {
    this.tried++;
    const featureCell = this.featureSpace.next();
    const node = this.featureSpace.take(featureCell);
    const move = node.move(node.nextMove);
    setUp(node.boxes);
    moveBox(move.box, cellOf(move.stance));
    const child = this.enter(node, move.box, playerOf(move.stance), featureCell);
    // An advisor whose move led to a deadlock may recommend another.
    if (!this.wasLost) node.spentAdvisors |= move.advisors;
    node.dropNextMove();
    this.enqueue(node, featureCell);
    return child;
  }

  /** Brings the board into its canonical form after a move, and hashes its boxes. */
  protected settle(): u64 {
    return boxesHash();
  }

  protected canPair(): bool {
    return this.matching.update();
  }

  protected mayStopOn(cell: i32): bool {
    return this.targets.isPulling || !freezesOffGoal(this.targets, cell);
  }

  protected weigh(node: Node, _move: Move, isAdvised: bool): i32 {
    return node.weight + i32(!isAdvised);
  }

  private enter(parent: Node | null, moved: i32, player: i32, parentsFeatureCell: FeatureCell | null): Node | null {
    const settled = this.settle();
    reach(player);
    this.hash = settled ^ playerKey(firstReached);
    const known = this.visited.get(this.hash);
    this.wasLost = known === LOST;
    if (known !== 0) return null;
    this.wasLost = true;
    const deadlocks = this.deadlocks;
    if (deadlocks ? deadlocks.isDeadlocked(boxes[moved], player) : false) {
      this.visited.add(this.hash, LOST);
      return null;
    }
    if (!this.canPair()) return null;
    const node = Node.capture(parent, moved, player);
    if (parent) node.weight = parent.nextWeight;
    this.visited.add(this.hash, changetype<usize>(node));
    this.expand(node);
    this.wasLost = node.moveCount === 0;
    this.enqueue(node, this.featureCellFor(node, parentsFeatureCell));
    return node;
  }

  private featureCellFor(node: Node, parents: FeatureCell | null): FeatureCell {
    const features = this.here.features();
    // A position that is no better than its best ancestor stays in that one's cell, so setbacks get no turns.
    if (parents && features >= parents.features) return parents;
    const featureCell = this.featureSpace.of(features);
    // A new position goes to the front, or it would starve behind lighter ones with undetected deadlocks.
    const front = featureCell.queue;
    if (front) node.weight = min(node.weight, front.nextWeight - 1);
    return featureCell;
  }

  protected expand(node: Node): void {
    const here = this.here;
    here.regions = labelRegions();
    here.distance = this.matching.total;
    this.appraise(here, 0);
    allowAllBoxes();
    const isForced = !this.targets.isPulling && here.regions > 1 && narrowToCorral(this.targets, here.regions);
    node.moves = draftMoves;
    for (let box = 0; box < boxCount; box++)
      if (worthMoving[box]) this.listMoves(node, box, isForced ? Advisor.Corral : 0);
    const bytes = node.moveCount * offsetof<Move>();
    const kept = heap.alloc(bytes);
    memory.copy(kept, node.moves, bytes);
    node.moves = kept;
  }

  /** A side from which the player can move this box at once. */
  private openSide(cell: i32): i32 {
    const isPulling = this.targets.isPulling;
    for (let side = 0; side < SIDES; side++) {
      const stride = strides[side];
      if (!isReached(cell + stride) || !isFree(isPulling ? cell + 2 * stride : cell - stride)) continue;
      if (this.targets.live[stanceAt(isPulling ? cell + stride : cell - stride, side)]) return side;
    }
    return NO_SIDE;
  }

  private listMoves(node: Node, box: i32, advisors: i32): void {
    const from: i32 = boxes[box];
    const side = this.openSide(from);
    if (side === NO_SIDE || isFree(from)) return;
    const here = this.here;
    const there = this.there;
    const otherRegions = here.regions - regionsAround(from);
    const otherDistance = here.distance - this.matching.costFrom(from);
    lift(from);
    mapBlocks(node.player);
    beginTravel();
    departFrom(stanceAt(from, side));
    travel(this.targets.isPulling, this.targets.live, this.longestMove);
    for (let at = 1; at < arrivalCount; at++) {
      const stance = arrivals[at];
      const to = cellOf(stance);
      moveBox(box, to);
      if (!this.mayStopOn(to)) continue;
      there.regions = otherRegions + piecesAround(to);
      there.distance = otherDistance + this.matching.costFrom(to);
      this.appraise(there, pushesTo[stance]);
      const move = node.move(node.moveCount++);
      move.setDestination(box, stance);
      move.rank = there.rank();
      move.advisors = advisors | there.advisorsFor(here);
    }
    moveBox(box, from);
  }

  /** Chooses the node's next move, and queues it by that. */
  private enqueue(node: Node, featureCell: FeatureCell): void {
    if (node.moveCount === 0) return;
    let best = 0;
    let isAdvised = false;
    for (let at = 0; at < node.moveCount; at++) {
      const move = node.move(at);
      const hasAdvisor = (move.advisors & ~node.spentAdvisors) !== 0;
      if (hasAdvisor === isAdvised ? move.rank >= node.move(best).rank : isAdvised) continue;
      best = at;
      isAdvised = hasAdvisor;
    }
    node.nextMove = best;
    node.nextRank = node.move(best).rank;
    node.nextWeight = this.weigh(node, node.move(best), isAdvised);
    this.featureSpace.put(featureCell, node);
  }
}
