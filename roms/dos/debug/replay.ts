// A reel played again, so that its past can be looked at. Its calls are followed on the way, for as long as that is cheap.

import type { Host } from '../../../hardware/rig/contract/host';
import type { Failure } from '../../../hardware/rig/judge/failure';
import { Playback, type PlaybackHooks } from '../../../hardware/rig/judge/playback';
import { Timeline } from '../../../hardware/rig/live/timeline';
import type { Reel } from '../../../hardware/rig/reel/parse';
import { CallStack } from './call-stack';
import { Past } from './past';

export interface ReplaySettings extends Pick<PlaybackHooks, 'overrides' | 'endsAt'> {
  readonly lastTick?: number;
}

/** Following this many calls and returns takes about a third of a second. */
const MOST_TRANSFERS = 2_000_000;
/** After that, they are followed again for the last ticks. */
const LAST_TICKS = 8;

export class Replay {
  readonly playback: Playback;
  readonly past: Past;
  /** As it is at the end. */
  readonly calls: CallStack;
  /** Whether calls were made that were not followed, so that some frames may be missing. */
  hasGap = false;

  constructor(reel: Reel, host: Host, { lastTick = Number.POSITIVE_INFINITY, ...hooks }: ReplaySettings) {
    const playback = new Playback(reel, host, { ...hooks, keepsRefusal: true });
    const { session } = playback;
    const timeline = new Timeline(session);
    this.playback = playback;
    this.past = new Past(timeline);
    this.calls = new CallStack(this.past.program);
    const { processor } = this.past.program.machine;
    let followedTo = 0;
    processor.observe(this.calls);
    timeline.follow((tick) => {
      const end = Math.min(tick, lastTick);
      for (; !this.hasGap && !playback.finished && session.tick < end; followedTo = session.tick) {
        playback.runTo(session.tick + 1);
        this.hasGap = this.calls.transfers > MOST_TRANSFERS;
      }
      if (this.hasGap) processor.observe(undefined);
      playback.runTo(end);
      return !playback.finished && end < lastTick;
    });
    processor.observe(undefined);
    this.followLastTicks(followedTo);
    this.calls.dropEnded(false);
  }

  /** In the order in which they came. */
  get failures(): readonly Failure[] {
    return this.playback.failuresSoFar;
  }

  dispose(): void {
    this.playback.session.dispose();
  }

  private followLastTicks(followedTo: number): void {
    const { past, calls } = this;
    const { end } = past.timeline;
    const from = Math.max(followedTo, end - LAST_TICKS);
    this.hasGap = from > followedTo;
    if (from === end) return;
    past.seek(from);
    if (this.hasGap) calls.dropEnded(true);
    past.observe({ from, to: end }, calls, (_, run) => run());
  }
}
