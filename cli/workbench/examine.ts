// Runs one reel of a test suite. It only reads: what an update would write comes back with the result.

import { dirname, extname } from 'node:path';
import { Crash } from '../../hardware/rig/crash';
import { digest } from '../../hardware/rig/digest';
import { InputError } from '../../hardware/rig/input-error';
import type { Failure, Reviser } from '../../hardware/rig/judge';
import type { Model } from '../../hardware/rig/machine';
import { namesFile } from '../../hardware/rig/options';
import type { Picture } from '../../hardware/rig/picture';
import { Playback } from '../../hardware/rig/playback';
import type { Reel } from '../../hardware/rig/reel/parse';
import { goldenOf } from '../../hardware/rig/reel/statement';
import type { Rom } from '../../hardware/rig/rom';
import { planUpdate, type UpdateScope } from '../../hardware/rig/update';
import { besideReel, displayName, isWithin } from '../host/paths';
import { loadReel, type ReelFile, revised } from '../host/reels';
import { encodePng } from '../images/png';
import { type ReportedFailure, reportFailure } from './failures';

export interface Examination {
  readonly update?: UpdateScope;
  readonly failuresFolder: string;
  readonly maxTicks?: number;
}

/** A golden frame as one reel sees it. */
export interface FrameUse {
  readonly path: string;
  readonly line: number;
  /** In an update: the digest of the actual picture, and the file to write if the present one differs. */
  readonly digest?: string;
  readonly content?: Uint8Array;
}

export interface ReelResult {
  readonly path: string;
  readonly name: string;
  readonly status: 'passed' | 'failed' | 'error';
  readonly ticks: number;
  readonly seconds: number;
  readonly failures: readonly ReportedFailure[];
  /** Why the reel could not be run. */
  readonly error?: string;
  /** Whether that is a fault in the ROM or in keyreel, and not in the input. */
  readonly isCrash?: boolean;
  readonly rom?: string;
  readonly warnings: readonly string[];
  /** By option, the files that are under test. */
  readonly underTest: Readonly<Record<string, string>>;
  /** The command to run next, if it did not pass. */
  readonly next?: string;
  readonly frames: readonly FrameUse[];
  /** The files that its options name. */
  readonly files: readonly string[];
  /** In an update: the reel's new file, the version that it replaces, and what changed. */
  readonly revision?: {
    readonly content: Uint8Array;
    readonly version: string;
    readonly checks: number;
    readonly pins: number;
  };
}

/** A file with this ending is ours to replace, whatever it holds. */
export const GOLDEN_ENDING = '.golden';

type Outcome = Pick<ReelResult, 'ticks' | 'frames' | 'revision'> & { readonly failures: readonly Failure[] };

export function filesUnderTest(path: string, { rom, settings, data }: Reel): Record<string, string> {
  const isUnderTest = (name: string): boolean =>
    rom.options[name]?.type === 'file' && rom.options[name].pinned === false && rom.options[name].recorded === 'name';
  const named = settings.filter(({ name, text }) => isUnderTest(name) && !data.has(text));
  return Object.fromEntries(named.map(({ name, text }) => [name, besideReel(path, text)]));
}

function goldenFile(path: string, picture: Picture, { nativeFormat }: Model): Uint8Array | undefined {
  const ending = extname(path).toLowerCase();
  if (ending === '.png') return encodePng(picture);
  return nativeFormat?.endings.includes(ending) ? nativeFormat.encode(picture, path) : undefined;
}

function replay({ path, reel, host }: ReelFile): Outcome {
  const frames: FrameUse[] = [];
  const playback = new Playback(reel, host, {
    isWitnessed: true,
    step: ({ statement, line }) => {
      const file = goldenOf(statement);
      if (file !== undefined) frames.push({ path: besideReel(path, file), line });
    },
  });
  playback.runTo();
  const failures = playback.failures();
  playback.session.dispose();
  return { ticks: playback.session.tick, failures, frames };
}

function update(reelFile: ReelFile, scope: UpdateScope): Outcome {
  const { path: reelPath, reel, host, version } = reelFile;
  const frames: FrameUse[] = [];
  /** `content` gives the new file, unless the name is not one for it. */
  const hear = (line: number, file: string, mark: string, content?: () => Uint8Array | undefined): void => {
    const path = besideReel(reelPath, file);
    const refuse = (cause: string): never => {
      throw new InputError(`${reel.name}:${line}: cannot update ${file}: ${cause}`);
    };
    if (content && reel.data.has(file)) refuse('the reel carries it');
    if (content && !isWithin(dirname(reelPath), path)) refuse("it is not below the reel's folder");
    const misnamed = `its name is not a picture's, or for a file does not end in ${GOLDEN_ENDING}`;
    frames.push({ path, line, digest: mark, content: content && (content() ?? refuse(misnamed)) });
  };
  const listeners: Reviser = {
    frame: (line, file, actual, matches) =>
      hear(
        line,
        file,
        digest(actual.pixels) + actual.palette.join(),
        matches ? undefined : () => goldenFile(file, actual, reel.rom.machine),
      ),
    golden: (line, file, actual, matches) =>
      hear(line, file, digest(actual), matches ? undefined : () => (file.endsWith(GOLDEN_ENDING) ? actual : undefined)),
  };
  const {
    ticks,
    failures,
    edits,
    accepted,
    changedChecks: checks,
    changedPins: pins,
  } = planUpdate(reel, host, scope, listeners);
  const revision = edits && { content: Buffer.concat([...revised(reelFile, edits)]), version, checks, pins };
  if (accepted) return { ticks, failures, frames, revision };
  return { ticks, failures, frames: frames.map(({ path, line }) => ({ path, line })) };
}

export function examine(
  path: string,
  roms: readonly Rom[],
  { update: scope, failuresFolder, maxTicks }: Examination,
): ReelResult {
  const began = performance.now();
  const common = (): Pick<ReelResult, 'path' | 'name' | 'seconds'> => ({
    path,
    name: displayName(path),
    seconds: (performance.now() - began) / 1000,
  });
  let known: Pick<ReelResult, 'rom' | 'files' | 'warnings' | 'underTest'> = { files: [], warnings: [], underTest: {} };
  try {
    const file = loadReel(path, roms, maxTicks);
    const { rom, settings, warnings } = file.reel;
    const named = settings.filter(({ name, text }) => namesFile(rom.options[name], text));
    known = {
      rom: rom.name,
      files: named.map(({ text }) => besideReel(path, text)),
      warnings,
      underTest: filesUnderTest(path, file.reel),
    };
    const outcome = scope ? update(file, scope) : replay(file);
    const failures = outcome.failures.map((failure) => reportFailure(path, failure, failuresFolder));
    return { ...common(), ...known, status: failures.length > 0 ? 'failed' : 'passed', ...outcome, failures };
  } catch (error) {
    // A ROM that crashes on one reel must not stop the others.
    const crash =
      error instanceof InputError
        ? undefined
        : error instanceof Crash
          ? error
          : new Crash(displayName(path), 1, 0, error);
    const cause = { error: crash?.report() ?? (error as InputError).message, isCrash: crash !== undefined };
    return { ...common(), ...known, status: 'error', ticks: crash?.tick ?? 0, failures: [], frames: [], ...cause };
  }
}
