// The feature space of Shoham and Schaeffer's FESS. Positions with the same few coarse features share a cell of it, and
// the cells take turns, so that no single measure of progress can lead the whole search astray.
import { HashTable } from './arena';
import { mix } from './board';
import { merge, Node } from './node';
import { stageOf } from './traits';

/** A cell keeps one turn in this many, and gives the rest to the best cell at its stage of the packing. */
const OWN_TURN_IN: i32 = 4;

class Stage {
  leader: FeatureCell | null = null;
}

export class FeatureCell {
  queue: Node | null = null;
  turns: i32 = 0;

  constructor(
    public features: u64,
    public stage: Stage,
  ) {}
}

export class FeatureSpace {
  queued: i32 = 0;
  private byFeatures: HashTable = new HashTable();
  private stages: HashTable = new HashTable();
  private all: FeatureCell[] = [];
  private turn: i32 = 0;
  /** A new cell goes next, out of turn, so that a run of good moves is followed to its end. */
  private newest: FeatureCell | null = null;

  of(features: u64): FeatureCell {
    const known = this.byFeatures.get(mix(features));
    if (known !== 0) return changetype<FeatureCell>(known);
    const stageKey = mix(stageOf(features));
    if (this.stages.get(stageKey) === 0) this.stages.add(stageKey, changetype<usize>(new Stage()));
    const stage = changetype<Stage>(this.stages.get(stageKey));
    const featureCell = new FeatureCell(features, stage);
    const leader = stage.leader;
    if (!leader || features < leader.features) stage.leader = featureCell;
    this.byFeatures.add(mix(features), changetype<usize>(featureCell));
    this.all.push(featureCell);
    this.newest = featureCell;
    return featureCell;
  }

  /** Whose turn it is. Something must be queued. */
  next(): FeatureCell {
    const newest = this.newest;
    this.newest = null;
    if (newest !== null && newest.queue !== null) return newest;
    do this.turn = (this.turn + 1) % this.all.length;
    while (!this.all[this.turn].queue);
    const own = this.all[this.turn];
    const leader = changetype<FeatureCell>(own.stage.leader);
    return leader.queue && ++own.turns % OWN_TURN_IN !== 0 ? leader : own;
  }

  put(featureCell: FeatureCell, node: Node): void {
    node.left = null;
    node.right = null;
    featureCell.queue = merge(featureCell.queue, node);
    this.queued++;
  }

  take(featureCell: FeatureCell): Node {
    const node = changetype<Node>(featureCell.queue);
    featureCell.queue = merge(node.left, node.right);
    this.queued--;
    return node;
  }
}
