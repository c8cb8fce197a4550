// The calls of a whole run, followed for as long as that is cheap, and then again for its last ticks.

import { CallStack } from './call-stack';
import type { Past } from './past';

/** Following this many calls and returns takes about a fifth of a second. */
const MOST_TRANSFERS = 1_000_000;
const LAST_TICKS = 8;

/** Make it at tick 0, play the run through `playTo`, and then call `finish`. */
export class CallHistory {
  readonly calls: CallStack;
  /** Whether calls were made that were not followed, so that some frames may be missing. */
  hasGap = false;
  private followedTo = 0;

  constructor(readonly past: Past) {
    this.calls = new CallStack(past.program);
    past.program.machine.processor.observe(this.calls);
  }

  /** `runTo` runs the session up to a tick, unless it ends before. */
  playTo(end: number, runTo: (tick: number) => void): void {
    const { session } = this.past.timeline;
    for (let tick = session.tick + 1; !this.hasGap && tick <= end && session.tick === tick - 1; tick++) {
      runTo(tick);
      this.followedTo = session.tick;
      this.hasGap = this.calls.transfers > MOST_TRANSFERS;
    }
    if (this.hasGap) this.past.program.machine.processor.observe(undefined);
    runTo(end);
  }

  finish(): void {
    const { past, calls, followedTo } = this;
    const { end } = past.timeline;
    const from = Math.max(followedTo, end - LAST_TICKS);
    past.program.machine.processor.observe(undefined);
    this.hasGap = from > followedTo;
    if (from < end) {
      past.seek(from);
      if (this.hasGap) calls.dropOverwritten();
      past.observe({ from, to: end }, calls, (_, run) => run());
    }
    calls.dropEnded();
  }
}
