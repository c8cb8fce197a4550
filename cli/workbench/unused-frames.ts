// Finds golden frames that no reel expects. It errs on the side of keeping a picture.
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { pngSize } from '../../hardware/rig/frame-check';
import type { Rom } from '../../hardware/rig/rom';
import { readBytes } from '../files';
import { filesBelow } from '../reels';
import { type ReelResult, realPath } from './examine';

function sizeOf(path: string): string | undefined {
  const size = pngSize(readBytes(path));
  return size && `${size.width}x${size.height}`;
}

/**
 * A picture counts as a golden frame if it is beside a reel or another golden frame, or in a folder named for them, and
 * is not of some other size than a screen.
 */
export function unusedFrames(
  folders: readonly string[],
  results: readonly ReelResult[],
  roms: readonly Rom[],
  failuresFolder: string,
): string[] {
  const used = new Set(
    results.flatMap(({ frames, files }) => [...frames.map(({ path }) => path), ...files]).map(realPath),
  );
  const homes = new Set([...used].filter((path) => /\.(png|gr[ob]b?)$/i.test(path)).map((path) => dirname(path)));
  for (const folder of new Set(results.map(({ path }) => dirname(path)))) homes.add(realPath(folder));
  homes.delete(realPath(failuresFolder));
  const pictures = [...new Set(folders.flatMap(filesBelow))].filter(
    (path) => /\.(png|gr[ob]b?)$/i.test(path) && !used.has(realPath(path)),
  );
  const strays = pictures.filter(
    (path) => homes.has(realPath(dirname(path))) || /^goldens?$/i.test(basename(dirname(path))),
  );
  if (strays.length === 0) return [];
  const screens = roms
    .map(({ machine }) => machine.create().picture())
    .map(({ width, height }) => `${width}x${height}`);
  const sizes = new Set([
    undefined,
    ...screens,
    ...[...used].filter((path) => path.endsWith('.png') && existsSync(path)).map(sizeOf),
  ]);
  return strays.filter((path) => sizes.has(sizeOf(path)));
}
