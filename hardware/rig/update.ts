// Works out what `test --update` and `--update-all` would change in one reel. It writes nothing.
import type { Host } from './host';
import type { Failure } from './judge';
import type { Picture } from './picture';
import { Playback } from './playback';
import { checkLine, ReelEdits } from './reel/edit';
import type { Reel } from './reel/parse';
import { isBrokenExpectation, refreshPins } from './stamp';

/** `pictures` accepts frames and SCREEN digests, `all` also GAME digests and pins. */
export type UpdateScope = 'pictures' | 'all';

export interface Update {
  readonly ticks: number;
  /** The failures that remain. */
  readonly failures: readonly Failure[];
  /** The reel's new text, if it changes. */
  readonly text?: string;
  /** Whether the update may be written. It may not where the game diverged, unless the scope is `all`. */
  readonly accepted: boolean;
  readonly changedChecks: number;
  readonly changedPins: number;
}

export type FrameListener = (line: number, file: string, actual: Picture, matches: boolean) => void;

export function planUpdate(reel: Reel, host: Host, scope: UpdateScope, frame: FrameListener): Update {
  const edits = new ReelEdits();
  let changedChecks = 0;
  const playback = new Playback(reel, host, {
    frame,
    check: (line, actual, written) => {
      if (checkLine(actual) === checkLine(written)) return;
      edits.replace(line, checkLine(actual));
      changedChecks++;
    },
  });
  playback.runTo();
  const { session } = playback;
  const failures = playback.failures();
  const changedPins = failures.filter(({ kind }) => kind === 'pin').length;
  const accepted = scope === 'all' || failures.every(({ kind }) => kind === 'frame' || kind === 'screen');
  if (accepted && changedPins > 0) refreshPins(reel, session, edits);
  session.dispose();
  const ticks = session.tick;
  if (!accepted) return { ticks, failures, accepted, changedChecks: 0, changedPins: 0 };
  const text = changedChecks + changedPins > 0 ? edits.applyTo(reel.text) : undefined;
  return { ticks, failures: failures.filter(isBrokenExpectation), text, accepted, changedChecks, changedPins };
}
