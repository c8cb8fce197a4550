// The reels among some that others of them include.

import { resolve } from 'node:path';
import { unlessRefused } from '../../hardware/rig/base/input-error';
import { decodeText } from '../../hardware/rig/base/text';
import type { Rom } from '../../hardware/rig/contract/rom';
import { checksNothing } from '../../hardware/rig/reel/parse';
import type { Context } from '../host/context';
import { peekBytes, statsOf } from '../host/files';
import { realPath, STANDARD_STREAM } from '../host/paths';
import { newReadings } from './readings';
import { loadReel, type ReelFlags } from './reels';

/** Their real paths, as far as the reel can be read. */
function includesOf(context: Context, path: string, roms: readonly Rom[], flags: ReelFlags): string[] {
  const readings = newReadings();
  unlessRefused(() => {
    const isFile = path !== STANDARD_STREAM && statsOf(path)?.isFile();
    if (isFile && /include/i.test(decodeText(peekBytes(path)))) loadReel(context, path, roms, flags, { readings });
  });
  return [...readings.files].flatMap(([file, { version }]) =>
    version && file !== resolve(path) ? realPath(file) : [],
  );
}

/** For each that is included, a reel that includes it. One that is in a circle with no way into it has none. */
export function includersOf(
  context: Context,
  paths: readonly string[],
  roms: readonly Rom[],
  flags: ReelFlags,
): Map<string, string> {
  const all = paths.length > 1 ? paths.map((path) => [path, includesOf(context, path, roms, flags)] as const) : [];
  const included = new Set(all.flatMap(([, files]) => files));
  if (included.size === 0) return new Map();
  const outermost = all.filter(([path]) => !included.has(realPath(path)));
  const includers = new Map(outermost.reverse().flatMap(([path, files]) => files.map((file) => [file, path] as const)));
  return new Map(
    paths.flatMap((path) => {
      const includer = includers.get(realPath(path));
      return includer === undefined ? [] : [[path, includer] as const];
    }),
  );
}

/** Leaves out those that are only parts of others: they are included, and alone they are no reel or check nothing. */
export function withoutParts(
  context: Context,
  paths: readonly string[],
  roms: readonly Rom[],
  flags: ReelFlags,
): string[] {
  const includers = includersOf(context, paths, roms, flags);
  const standsAlone = (path: string): boolean => {
    let isTest = false;
    unlessRefused(() => {
      isTest = !checksNothing(loadReel(context, path, roms, flags).reel);
    });
    return isTest;
  };
  return paths.filter((path) => !includers.has(path) || standsAlone(path));
}
