// Writes what an update has accepted, once every reel has had its say.
import { counted } from '../../hardware/rig/text';
import { writeFile } from '../files';
import { rewriteReel } from '../reels';
import { type ReelResult, realPath } from './examine';

/** Makes an error of each reel that wants another picture in a golden frame than some other line does. */
export function refuseConflicts(results: readonly ReelResult[]): ReelResult[] {
  const claims = new Map<string, { result: ReelResult; line: number; digest: string }>();
  const errors = new Map<ReelResult, string>();
  for (const result of results) {
    for (const { path, line, digest } of result.frames) {
      if (digest === undefined) continue;
      const first = claims.get(realPath(path)) ?? { result, line, digest };
      claims.set(realPath(path), first);
      if (first.digest === digest) continue;
      const error = `${first.result.name}:${first.line} and ${result.name}:${line} want different pictures in ${path}; give one another name`;
      errors.set(result, error).set(first.result, error);
    }
  }
  return results.map((result) =>
    errors.has(result) ? { ...result, status: 'error', error: errors.get(result) } : result,
  );
}

/** Gives a line for each file that changed. */
export function writeUpdates(results: readonly ReelResult[]): string[] {
  const changes = new Map<string, string>();
  for (const { path: reelPath, status, frames, revision } of results) {
    if (status === 'error') continue;
    for (const { path, content } of frames) {
      if (!content) continue;
      writeFile(path, content);
      changes.set(path, path);
    }
    if (!revision) continue;
    rewriteReel(reelPath, revision.text);
    const parts = [
      revision.checks > 0 && counted(revision.checks, 'check'),
      revision.pins > 0 && counted(revision.pins, 'pin'),
    ];
    changes.set(reelPath, `${reelPath} (${parts.filter(Boolean).join(', ')})`);
  }
  return [...changes.values()];
}
