// A reel played again, so that its past can be looked at.

import type { Host } from '../../../hardware/rig/contract/host';
import { Playback, type PlaybackHooks } from '../../../hardware/rig/judge/playback';
import { Timeline } from '../../../hardware/rig/live/timeline';
import type { Reel } from '../../../hardware/rig/reel/parse';
import { CallHistory } from './call-history';
import { Past } from './past';

export interface ReplaySettings extends Pick<PlaybackHooks, 'overrides' | 'endsAt'> {
  readonly lastTick?: number;
  /** It does unless this is false, which is quicker but leaves no `history`. */
  readonly followsCalls?: boolean;
}

/** A keyframe costs as much as a few dozen busy ticks, and most questions are about the last few. */
const KEYFRAME_TICKS = 512;

export class Replay {
  readonly playback: Playback;
  readonly past: Past;
  readonly history?: CallHistory;

  constructor(
    reel: Reel,
    host: Host,
    { lastTick = Number.POSITIVE_INFINITY, followsCalls = true, ...hooks }: ReplaySettings,
  ) {
    const playback = new Playback(reel, host, { ...hooks, keepsRefusal: true });
    this.playback = playback;
    this.past = new Past(new Timeline(playback.session, KEYFRAME_TICKS));
    const history = followsCalls ? new CallHistory(this.past) : undefined;
    this.history = history;
    this.past.timeline.follow((tick) => {
      const end = Math.min(tick, lastTick);
      if (history) history.playTo(end, (to) => playback.runTo(to));
      else playback.runTo(end);
      return !playback.finished && tick < lastTick;
    });
    history?.finish();
  }

  dispose(): void {
    this.playback.session.dispose();
  }
}
