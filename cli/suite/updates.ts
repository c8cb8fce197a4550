// Writes what an update has accepted, once every reel has had its say.

import { InputError } from '../../hardware/rig/base/input-error';
import { counted } from '../../hardware/rig/base/text';
import { GOLDEN_ENDING } from '../../hardware/rig/contract/own-statement';
import type { Rom } from '../../hardware/rig/contract/rom';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import type { Context } from '../host/context';
import { realPath } from '../host/paths';
import { type Claim, checkClaim, writeFile } from '../host/safe-write';
import type { ReelResult } from '../reports/result';
import { goldenFrameClaim } from './our-frames';

/** Makes an error of each reel that wants another picture in a golden frame than some other line does. */
function refuseConflicts(results: readonly ReelResult[]): ReelResult[] {
  const claims = new Map<string, { result: ReelResult; line: number; digest: string }>();
  const errors = new Map<ReelResult, string>();
  for (const result of results) {
    for (const { path, line, digest } of result.frames) {
      const first = claims.get(realPath(path)) ?? { result, line, digest };
      claims.set(realPath(path), first);
      if (first.digest === digest) continue;
      const error = `${first.result.name}:${first.line} and ${result.name}:${line} want different pictures in ${path}; give one another name`;
      errors.set(result, error).set(first.result, error);
    }
  }
  return results.map((result) =>
    errors.has(result) ? { ...result, status: 'error', cause: 'input', error: errors.get(result) } : result,
  );
}

const NAMED_GOLDEN: Claim = { as: 'golden', what: 'a golden file', isOurs: () => true };

interface Write {
  readonly path: string;
  readonly content: Uint8Array;
  readonly claim: Claim;
  /** The line of the reel that asks for it, and the line of the report that tells of it. */
  readonly line?: number;
  readonly news: string;
}

function writesOf(
  { path: reelPath, rom: romName, frames, revision, gainsByRaising }: ReelResult,
  roms: readonly Rom[],
): Write[] {
  const claim = goldenFrameClaim(roms.filter(({ name }) => name === romName).map(({ machine }) => machine));
  const writes = frames.flatMap(({ path, line, content }): Write[] =>
    content ? [{ path, content, claim: path.endsWith(GOLDEN_ENDING) ? NAMED_GOLDEN : claim, line, news: path }] : [],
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
  const results = refuseConflicts(examined).map((result): ReelResult => {
    const writes = result.status === 'error' ? [] : writesOf(result, roms);
    let line: number | undefined;
    try {
      for (const write of writes) {
        line = write.line;
        checkClaim(context, write.path, write.claim, 'update');
      }
      line = undefined;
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
        error: `${line === undefined ? '' : `${result.name}:${line}: `}${error.message}`,
      };
    }
  });
  return { results, updated: [...updated] };
}
