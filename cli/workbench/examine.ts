// Runs one reel of a test suite. It only reads: what an update would write comes back with the result.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from 'node:path';
import { digest } from '../../hardware/rig/digest';
import { InputError } from '../../hardware/rig/input-error';
import type { Failure } from '../../hardware/rig/judge';
import type { Model } from '../../hardware/rig/machine';
import type { Picture } from '../../hardware/rig/picture';
import { Playback } from '../../hardware/rig/playback';
import type { Rom } from '../../hardware/rig/rom';
import { type FrameListener, planUpdate, type UpdateScope } from '../../hardware/rig/update';
import { type ReportedFailure, reportFailure } from '../failures';
import { besideReel, displayName } from '../files';
import { encodePng } from '../images/png';
import { loadReel, type ReelFile } from '../reels';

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
  readonly frames: readonly FrameUse[];
  /** The files that its options name. */
  readonly files: readonly string[];
  /** In an update: the reel's new text, and what changed in it. */
  readonly revision?: { readonly text: string; readonly checks: number; readonly pins: number };
}

type Outcome = Pick<ReelResult, 'ticks' | 'frames' | 'revision'> & { readonly failures: readonly Failure[] };

/** Resolves links in as much of the path as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  return existsSync(absolute) ? realpathSync(absolute) : join(realPath(dirname(absolute)), basename(absolute));
}

function goldenFile(path: string, picture: Picture, { nativeFormat }: Model): Uint8Array | undefined {
  const ending = extname(path).toLowerCase();
  if (ending === '.png') return encodePng(picture);
  return ['.grob', '.gro', '.grb', '.txt', '.asc'].includes(ending) ? nativeFormat?.encode(picture, path) : undefined;
}

function replay({ path, reel, host }: ReelFile): Outcome {
  const frames: FrameUse[] = [];
  const playback = new Playback(reel, host, {
    step: ({ statement, line }) => {
      if (statement.kind === 'frame') frames.push({ path: besideReel(path, statement.file), line });
    },
  });
  playback.runTo();
  const failures = playback.failures();
  playback.session.dispose();
  return { ticks: playback.session.tick, failures, frames };
}

function update({ path: reelPath, reel, host }: ReelFile, scope: UpdateScope): Outcome {
  const frames: FrameUse[] = [];
  const hear: FrameListener = (line, file, actual, matches) => {
    const path = besideReel(reelPath, file);
    const refuse = (cause: string): never => {
      throw new InputError(`${reel.name}:${line}: cannot update ${file}: ${cause}`);
    };
    const use = { path, line, digest: digest(actual.pixels) + actual.palette.join() };
    if (matches) return void frames.push(use);
    const below = relative(realPath(dirname(reelPath)), realPath(path));
    if (/^\.\.([/\\]|$)/.test(below) || isAbsolute(below)) refuse("it is not below the reel's folder");
    frames.push({
      ...use,
      content: goldenFile(path, actual, reel.rom.machine) ?? refuse("its name is not a picture's"),
    });
  };
  const {
    ticks,
    failures,
    text,
    accepted,
    changedChecks: checks,
    changedPins: pins,
  } = planUpdate(reel, host, scope, hear);
  if (accepted) return { ticks, failures, frames, revision: text === undefined ? undefined : { text, checks, pins } };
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
  try {
    const file = loadReel(path, roms, maxTicks);
    const outcome = scope ? update(file, scope) : replay(file);
    const named = file.reel.settings.filter(({ name }) => file.reel.rom.options[name]?.type === 'file');
    const files = named.map(({ text }) => besideReel(path, text));
    const failures = outcome.failures.map((failure) => reportFailure(path, failure, failuresFolder));
    return { ...common(), status: failures.length > 0 ? 'failed' : 'passed', ...outcome, failures, files };
  } catch (error) {
    // A ROM that crashes on one reel must not stop the others.
    const message =
      error instanceof InputError ? error.message : `${displayName(path)}: crashed: ${(error as Error).stack}`;
    return { ...common(), status: 'error', ticks: 0, failures: [], frames: [], files: [], error: message };
  }
}
