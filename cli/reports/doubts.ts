// What a user should be told of a reel that has passed. A failure repeats it by itself.
import type { Playback } from '../../hardware/rig/judge/playback';
import { Hp48Program } from '../../roms/hp48/program';

export function doubtsAbout({ reel, session: { program }, failuresSoFar }: Playback): string[] {
  const doubts = program instanceof Hp48Program && failuresSoFar.length === 0 ? program.doubts() : [];
  return doubts.map((doubt) => `${reel.name}: warning: the calculator is still busy, and ${doubt}`);
}
