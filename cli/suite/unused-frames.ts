// Finds golden frames that no reel expects. It errs on the side of keeping a picture.

import { lstatSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { MAX_FILE_BYTES } from '../../hardware/rig/base/limits';
import type { Rom } from '../../hardware/rig/contract/rom';
import { hasMode, pngSize } from '../../hardware/rig/judge/frame-check';
import type { Context } from '../host/context';
import { peekBytes, statsOf } from '../host/files';
import { filesBelow, isReelName } from '../host/folders';
import { isWithin, realPath } from '../host/paths';
import type { Claim } from '../host/safe-write';
import type { Readings } from '../reels/readings';
import type { ReelFlags } from '../reels/reels';
import type { ReelResult } from '../reports/result';
import { namedByOthers, readByOthers, reelsAround } from './other-reels';
import { classifyFrame, isUntouched } from './our-frames';

const PICTURE = /\.(png|gr[ob]b?)$/i;

function isFrame(bytes: Uint8Array, roms: readonly Rom[]): boolean {
  return [...new Set(roms.map(({ machine }) => machine))].some(
    (model) => classifyFrame(bytes, model) === 'frame' && (!pngSize(bytes) || isUntouched(bytes, model)),
  );
}

/** No standard mode has its size, so it counts as golden only in a folder named for them. */
function hasOddSize(bytes: Uint8Array, roms: readonly Rom[]): boolean {
  const size = pngSize(bytes);
  return size !== undefined && !roms.some(({ machine }) => hasMode(machine, size));
}

export function unusedFrameClaim(roms: readonly Rom[]): Claim {
  return { as: 'own', what: 'a frame of a known screen', isOurs: (old) => isFrame(old, roms) };
}

function picturesIn(all: readonly Readings[]): string[] {
  const paths = new Set(all.flatMap(({ files }) => [...files.keys()]));
  return [...paths]
    .filter((path) => !isReelName(path))
    .map(realPath)
    .filter((path) => PICTURE.test(path));
}

/** A reel from a computer that knows no letter case may spell a name otherwise. */
function testOfBeingAmong(pictures: readonly string[]): (path: string) => boolean {
  const names = new Set(pictures.map((path) => path.toLowerCase()));
  return (path) => names.has(realPath(path).toLowerCase());
}

/**
 * A picture counts as a golden frame if it is beside a reel or another golden frame, or in a folder named for them, and
 * decodes as a frame of a known screen. One behind a link to elsewhere may serve other suites, and one that any reel of the
 * project needs is not unused. Before they are pruned, that includes what those reels' programs read.
 */
export function unusedFrames(
  context: Context,
  folders: readonly string[],
  results: readonly ReelResult[],
  roms: readonly Rom[],
  flags: ReelFlags & { readonly failures: string },
  isForPruning = false,
): string[] {
  const used = picturesIn(results.map(({ readings }) => readings));
  const isUsed = testOfBeingAmong(used);
  const homes = new Set(used.filter(statsOf).map((path) => dirname(path)));
  for (const folder of new Set(results.map(({ path }) => dirname(path)))) homes.add(realPath(folder));
  homes.delete(realPath(flags.failures));
  const isStray = (path: string): boolean => {
    if (!PICTURE.test(path) || isUsed(path) || !folders.some((folder) => isWithin(folder, path))) return false;
    const isAmongGoldens = /^goldens?$/i.test(basename(dirname(path)));
    if (!homes.has(realPath(dirname(path))) && !isAmongGoldens) return false;
    const stats = lstatSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return false;
    const bytes = peekBytes(path);
    return (isAmongGoldens || !hasOddSize(bytes, roms)) && isFrame(bytes, roms);
  };
  const strays = [...new Set(folders.flatMap((folder) => filesBelow(folder)))].filter(isStray);
  if (strays.length === 0) return [];
  const reels = reelsAround(folders);
  const played = isForPruning ? readByOthers(context, reels, results, roms, flags) : [];
  const isBorrowed = testOfBeingAmong(picturesIn([...namedByOthers(context, reels, results, roms), ...played]));
  return strays.filter((path) => !isBorrowed(path));
}
