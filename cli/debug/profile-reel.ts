// Plays a reel for its profile.

import type { Setting } from '../../hardware/rig/contract/options';
import { Playback } from '../../hardware/rig/judge/playback';
import { type Profile, profileOf } from '../../roms/dos/debug/profile';
import { interruptibly } from '../host/interrupt';
import type { ReelFile } from '../reels/reels';

export interface ProfiledRun {
  readonly profile: Profile;
  /** At its end. Its session has yet to be disposed of. */
  readonly playback: Playback;
}

export async function profileReel(
  { reel, host }: ReelFile,
  overrides: readonly Setting[],
  ignoresMarks = false,
): Promise<ProfiledRun> {
  const [first, playback] = [0, 1].map(() => new Playback(reel, host, { overrides, keepsRefusal: true }));
  let profile: Profile | undefined;
  function* ticks(): Generator<number> {
    profile = yield* profileOf(first, playback, ignoresMarks);
  }
  await interruptibly(ticks(), () => {});
  first.session.dispose();
  return { profile: profile as Profile, playback };
}
