// The two slower deadlock tests. All the pushing searches share them, and so share their caches.

import { CorralDeadlocks } from './corral-deadlocks';
import { FrozenGoals } from './frozen-goals';
import { Targets } from './targets';

export class Deadlocks {
  private frozenGoals: FrozenGoals;
  private corralDeadlocks: CorralDeadlocks;

  constructor(targets: Targets) {
    this.frozenGoals = new FrozenGoals(targets);
    this.corralDeadlocks = new CorralDeadlocks(targets);
  }

  /** `moved` is the cell of the box last pushed. The player's reach must be known, and is kept. */
  isDeadlocked(moved: i32, player: i32): bool {
    return this.frozenGoals.isDeadlocked(player) || this.corralDeadlocks.isDead(moved, player);
  }
}
