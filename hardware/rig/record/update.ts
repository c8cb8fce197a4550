// Works out what `test --update` and `--update-all` would change in one reel. It writes nothing.

import type { InputError } from '../base/input-error';
import type { Host } from '../contract/host';
import type { Configuration } from '../contract/options';
import { type Failure, outlastsUpdate } from '../judge/failure';
import { Playback, type PlaybackHooks } from '../judge/playback';
import type { ReelEdits } from '../reel/edit';
import type { Reel } from '../reel/parse';
import { gainsByRaising, raiseVersion, refreshCheck, refreshPins, Stamper } from './stamp';

/** `pictures` accepts frames and SCREEN digests, `all` also GAME digests and pins. */
export type UpdateScope = 'pictures' | 'all';

export interface Update {
  readonly ticks: number;
  readonly configuration: Configuration;
  /** The failures that remain. */
  readonly failures: readonly Failure[];
  readonly refusal?: InputError;
  /** What changes in the reel, if anything. */
  readonly edits?: ReelEdits;
  /** Whether the update may be written. It may not where the game diverged, unless the scope is `all`, nor where the run was cut short. */
  readonly accepted: boolean;
  readonly changedChecks: number;
  readonly changedPins: number;
}

export function planUpdate(
  reel: Reel,
  host: Host,
  scope: UpdateScope,
  hooks: Pick<PlaybackHooks, 'frame' | 'golden' | 'overrides'>,
): Update {
  // A reel that is raised gets its last check too, since nothing would ask for it later.
  const isRaised = gainsByRaising(reel);
  const stamper = new Stamper(reel, Number.POSITIVE_INFINITY);
  const { edits } = stamper;
  let changedChecks = 0;
  const playback = new Playback(reel, host, {
    ...hooks,
    keepsEvidence: true,
    keepsRefusal: true,
    foreseesUpdate: true,
    ...(isRaised && { step: (step, session) => stamper.before(step, session) }),
    check: (at, written, session) => {
      if (refreshCheck(at, written, session.digests(), edits)) changedChecks++;
    },
  });
  playback.runTo();
  const { session, refusal } = playback;
  const failures = playback.failures();
  const changedPins = failures.filter(({ kind, file }) => kind === 'pin' && file === undefined).length;
  const isOnlyPictures = failures.every(({ kind }) => kind === 'frame' || kind === 'screen' || kind === 'golden');
  const isAcceptable = isOnlyPictures || (scope === 'all' && !session.stop && !refusal);
  if (isAcceptable && changedPins > 0) refreshPins(reel, session, edits);
  const crashes = isAcceptable && isRaised ? stamper.finish(session).failures : [];
  const accepted = isAcceptable && crashes.length === 0;
  if (isRaised) raiseVersion(reel, edits);
  session.dispose();
  const { tick: ticks, configuration } = session;
  if (!accepted)
    return {
      ticks,
      configuration,
      failures: [...failures, ...crashes],
      refusal,
      accepted,
      changedChecks: 0,
      changedPins: 0,
    };
  const remaining = failures.filter(outlastsUpdate);
  return {
    ticks,
    configuration,
    failures: remaining,
    edits: edits.isEmpty ? undefined : edits,
    accepted,
    changedChecks,
    changedPins,
  };
}
