// Where the fuzzer's episodes start: at a ROM's first tick, or where a reel ends.

import type { Pick } from '../../engines/random';
import { inFile, refuse } from '../../hardware/rig/base/input-error';
import { configure, type Setting } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import { fileReader, NO_DATA, Playback } from '../../hardware/rig/judge/playback';
import { headerOf } from '../../hardware/rig/record/recorder';
import { isAction } from '../../hardware/rig/reel/statement';
import { Session } from '../../hardware/rig/run/session';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { hostBeside } from '../reels/disk-host';
import { nameInNewReel } from '../reels/reach';
import { protect } from '../reels/readings';
import type { ReelFile } from '../reels/reels';
import { settingsForReel } from '../reels/settings';
import { failureLine } from '../reports/failures';
import type { FuzzRun } from './fuzz';
import { rewriterOf } from './rewriting';

export interface Start {
  readonly rom: Rom;
  /** For the next episode. */
  next(pick: Pick): { readonly configuration: FuzzRun['configuration']; readonly start?: FuzzRun['start'] };
  /** The lines that lead there, for a reel at this path. */
  linesFor(run: FuzzRun, path: string): string[];
}

const GAME_SEEDS = 1_000_000;

export function freshStart(context: Context, rom: Rom, settings: readonly Setting[]): Start {
  const read = fileReader(NO_DATA, hostBeside(context, '.'));
  const configured = (seed: number): FuzzRun['configuration'] => {
    const drawn = rom.options.seed ? [{ name: 'seed', text: String(seed), source: 'seed' }] : [];
    return configure(rom.options, [...drawn, ...settings], read);
  };
  inFile(rom.name, () => new Session(rom, configured(1))).dispose();
  return {
    rom,
    next: (pick) => ({ configuration: configured(rom.options.seed ? 1 + pick(GAME_SEEDS) : 1) }),
    linesFor: (run, path) => headerOf(run, false, (name) => nameInNewReel(context, path, name)),
  };
}

/** The reel is played once. A reel that is written for a finding has its input and waits, and none of its checks. */
export function startAfter(context: Context, file: ReelFile, settings: readonly Setting[]): Start {
  const { reel, host, readings } = file;
  const overrides = settingsForReel(settings, file);
  const playback = new Playback(reel, host, { overrides });
  playback.runTo();
  protect(context, [readings]);
  const { session } = playback;
  const [failure] = playback.failures();
  if (failure) refuse(`${failureLine(reel.name, failure).split('\n')[0]}; --from needs a reel that passes`);
  if (session.program.finished?.()) refuse(`${reel.name}: the program has ended by its last line, and takes no keys`);
  const there = { configuration: session.configuration, start: session.snapshot() };
  session.dispose();
  return {
    rom: reel.rom,
    next: () => there,
    linesFor: (_, path) => {
      const { header, lineOf } = rewriterOf(context, file, path === STANDARD_STREAM ? undefined : path, overrides);
      const actions = [...reel.steps].filter(({ statement }) => isAction(statement));
      return [...header, ...actions.map(lineOf), ''];
    },
  };
}
