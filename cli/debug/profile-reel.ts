// Plays a reel for its profile.

import { Playback, type PlaybackHooks } from '../../hardware/rig/judge/playback';
import { type Profile, profileOf } from '../../roms/dos/debug/profile';
import { interruptibly } from '../host/interrupt';
import type { ReelFile } from '../reels/reels';

export interface ProfileSettings extends Pick<PlaybackHooks, 'overrides' | 'lastLine'> {
  readonly ignoresMarks?: boolean;
}

export interface ProfiledRun {
  readonly profile: Profile;
  /** At its end. Its session has yet to be disposed of. */
  readonly playback: Playback;
}

export async function profileReel(
  { reel, host }: ReelFile,
  { ignoresMarks = false, ...hooks }: ProfileSettings = {},
): Promise<ProfiledRun> {
  const [first, playback] = [0, 1].map(() => new Playback(reel, host, { ...hooks, keepsRefusal: true }));
  let profile: Profile | undefined;
  function* ticks(): Generator<number> {
    profile = yield* profileOf(first, playback, ignoresMarks);
  }
  await interruptibly(ticks(), () => {});
  first.session.dispose();
  return { profile: profile as Profile, playback };
}
