// Finds golden frames that no reel expects. It errs on the side of keeping a picture.
import { lstatSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { standingOf } from '../../hardware/rig/frame-check';
import { MAX_FILE_BYTES } from '../../hardware/rig/limits';
import type { Rom } from '../../hardware/rig/rom';
import type { Claim } from '../host/custody';
import { peekBytes } from '../host/files';
import { filesBelow } from '../host/folders';
import { isWithin, realPath } from '../host/paths';
import { decodePng } from '../images/png';
import type { ReelResult } from './examine';

const PICTURE = /\.(png|gr[ob]b?)$/i;

function isFrame(bytes: Uint8Array, roms: readonly Rom[]): boolean {
  return [...new Set(roms.map(({ machine }) => machine))].some(
    (model) => standingOf(bytes, model, { decodePng }) === 'frame',
  );
}

export function unusedFrameClaim(roms: readonly Rom[]): Claim {
  return { as: 'own', what: 'a frame of a known screen', isOurs: (old) => isFrame(old, roms) };
}

/**
 * A picture counts as a golden frame if it is beside a reel or another golden frame, or in a folder named for them, and
 * decodes as a frame of a known screen. One behind a link to elsewhere may serve other suites.
 */
export function unusedFrames(
  folders: readonly string[],
  results: readonly ReelResult[],
  roms: readonly Rom[],
  failuresFolder: string,
): string[] {
  const named = new Set(results.flatMap(({ frames, files }) => [...frames.map(({ path }) => path), ...files]));
  const used = new Set([...named].map(realPath));
  const homes = new Set([...used].filter((path) => PICTURE.test(path)).map((path) => dirname(path)));
  for (const folder of new Set(results.map(({ path }) => dirname(path)))) homes.add(realPath(folder));
  homes.delete(realPath(failuresFolder));
  const isStray = (path: string): boolean => {
    if (!PICTURE.test(path) || used.has(realPath(path)) || !folders.some((folder) => isWithin(folder, path)))
      return false;
    if (!homes.has(realPath(dirname(path))) && !/^goldens?$/i.test(basename(dirname(path)))) return false;
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES && isFrame(peekBytes(path), roms);
  };
  return [...new Set(folders.flatMap(filesBelow))].filter(isStray);
}
