// The dearer tests for a lost position, which all the pushing searches share along with what they have learnt.
import { Aim } from './aim';
import { Fences } from './fences';
import { Outlook } from './outlook';

export class Deadlocks {
  private outlook: Outlook;
  private fences: Fences;

  constructor(aim: Aim) {
    this.outlook = new Outlook(aim);
    this.fences = new Fences(aim);
  }

  /** `moved` is the cell of the box last pushed. The player's reach must be known, and is kept. */
  isLost(moved: i32, player: i32): bool {
    return this.outlook.isHopeless(player) || this.fences.isDead(moved, player);
  }
}
