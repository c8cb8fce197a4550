// Writes what an update has accepted, once every reel has had its say.

import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { digest } from '../../hardware/rig/base/digest';
import { InputError, refuse } from '../../hardware/rig/base/input-error';
import { counted } from '../../hardware/rig/base/text';
import { type Model, screenOf } from '../../hardware/rig/contract/machine';
import { isGoldenName } from '../../hardware/rig/contract/own-statement';
import { areaOf } from '../../hardware/rig/contract/regions';
import type { Rom } from '../../hardware/rig/contract/rom';
import { GoldenFrame } from '../../hardware/rig/judge/frame-check';
import { textOfGolden } from '../../hardware/rig/judge/text-check';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import type { Context } from '../host/context';
import { realPath } from '../host/paths';
import { decodePng } from '../host/png';
import { type Claim, checkClaim, writeFile } from '../host/safe-write';
import type { FrameUse, ReelResult } from '../reports/result';
import { goldenFrameClaim } from './our-frames';

const modelsOf = ({ rom }: ReelResult, roms: readonly Rom[]): Model[] =>
  roms.filter(({ name }) => name === rom).map(({ machine }) => machine);

const maskedArea = ({ masked = [] }: FrameUse): number => areaOf(masked);

interface Writer {
  readonly result: ReelResult;
  readonly use: FrameUse;
}

/** For each golden file that is to change, the line that gives it: the first of those that see the most of the screen. */
function writersOf(results: readonly ReelResult[]): Map<string, Writer> {
  const writers = new Map<string, Writer>();
  for (const result of results) {
    for (const use of result.frames.filter(({ content }) => content)) {
      const known = writers.get(realPath(use.path));
      if (!known || maskedArea(use) < maskedArea(known.use)) writers.set(realPath(use.path), { result, use });
    }
  }
  return writers;
}

/** Whether a line will hold of the file that another writes. */
function agrees({ digest: seen, masked }: FrameUse, { result, use }: Writer, roms: readonly Rom[]): boolean {
  if (!masked || !use.masked || !use.content || isDeepStrictEqual(masked, use.masked)) return seen === use.digest;
  if (!use.isFrame) return digest(textOfGolden(use.content, masked)) === seen;
  const [model] = modelsOf(result, roms);
  return GoldenFrame.read(use.content, screenOf(model), model, { decodePng }).digest(masked) === seen;
}

/** Makes an error of each reel that wants another picture in a golden frame than some other line does. */
function refuseConflicts(results: readonly ReelResult[], roms: readonly Rom[]): ReelResult[] {
  const writers = writersOf(results);
  const errors = new Map<ReelResult, string>();
  const uses = results.flatMap((result) => result.frames.map((use) => ({ result, use })));
  for (const { result, use } of uses) {
    const writer = writers.get(realPath(use.path));
    if (!writer || agrees(use, writer, roms)) continue;
    const places = [writer.use.place, use.place].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    const error = `${places.join(' and ')} want different ${use.isFrame ? 'pictures' : 'contents'} in ${use.path}; give one another name`;
    errors.set(result, error).set(writer.result, error);
  }
  return results.map((result) => {
    if (errors.has(result)) return { ...result, status: 'error', cause: 'input', error: errors.get(result) };
    const frames = result.frames.map((use) => ({
      ...use,
      content: use.content && writers.get(realPath(use.path))?.use.content,
    }));
    return { ...result, frames };
  });
}

/** The golden files of the reels that an update leaves alone, with one of those reels. No other reel may change them. */
function heldFiles(results: readonly ReelResult[]): Map<string, string> {
  return new Map(
    results
      .filter(({ isLeftAlone }) => isLeftAlone)
      .flatMap(({ name, readings }) =>
        [...readings.files].flatMap(([path, { role }]) =>
          role === 'golden' && existsSync(path) ? [[realPath(path), name] as const] : [],
        ),
      ),
  );
}

const NAMED_GOLDEN: Claim = { as: 'golden', what: 'a golden file', isOurs: () => true };

interface Write {
  readonly path: string;
  readonly content: Uint8Array;
  readonly claim: Claim;
  /** The line of the reel that asks for it, and the line of the report that tells of it. */
  readonly place?: string;
  readonly news: string;
}

function writesOf(result: ReelResult, roms: readonly Rom[]): Write[] {
  const { path: reelPath, frames, revision, gainsByRaising } = result;
  const claim = goldenFrameClaim(modelsOf(result, roms));
  const writes = frames.flatMap(({ path, place, content }): Write[] =>
    content ? [{ path, content, claim: isGoldenName(path) ? NAMED_GOLDEN : claim, place, news: path }] : [],
  );
  if (!revision) return writes;
  const { content, version, checks, pins } = revision;
  const parts = [
    checks > 0 && counted(checks, 'check'),
    pins > 0 && counted(pins, 'pin'),
    gainsByRaising && `now ${VERSION_LINE}`,
  ].filter(Boolean);
  return [
    ...writes,
    { path: reelPath, content, claim: { as: 'revision', version }, news: `${reelPath} (${parts.join(', ')})` },
  ];
}

/** A reel with a file that may not be replaced becomes an error, and none of its files is. `updated` has a line for each that was. */
export function acceptUpdates(
  context: Context,
  examined: readonly ReelResult[],
  roms: readonly Rom[],
): { results: ReelResult[]; updated: string[] } {
  const updated = new Set<string>();
  const held = heldFiles(examined);
  const results = refuseConflicts(examined, roms).map((result): ReelResult => {
    const writes = result.status === 'error' ? [] : writesOf(result, roms);
    let place: string | undefined;
    try {
      for (const write of writes) {
        place = write.place;
        const holder = held.get(realPath(write.path));
        if (holder)
          refuse(`cannot update ${write.path}: ${holder} expects it too, and fails in more than its golden files`);
        checkClaim(context, write.path, write.claim, 'update');
      }
      place = undefined;
      for (const { path, content, claim, news } of writes) {
        writeFile(context, path, content, claim);
        updated.add(news);
      }
      return result.revision ? { ...result, gainsByRaising: false } : result;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        ...result,
        status: 'error',
        cause: 'input',
        error: place === undefined ? error.message : `${place}: ${error.message}`,
      };
    }
  });
  return { results, updated: [...updated] };
}
