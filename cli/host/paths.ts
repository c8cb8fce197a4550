import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { onOneLine } from '../../hardware/rig/base/text';

/** In place of a path: standard input or standard output. */
export const STANDARD_STREAM = '-';

export function displayName(path: string): string {
  return path === STANDARD_STREAM ? '(standard input)' : onOneLine(path);
}

/** Resolves links in as much of the path as exists. The root of a missing drive is its own parent. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}

/** The way from a folder down to a path, both with their links resolved. Nothing if the path is not in the folder. */
export function wayDown(realFolder: string, real: string): string | undefined {
  const below = relative(realFolder, real);
  return /^\.\.([/\\]|$)/.test(below) || isAbsolute(below) ? undefined : below;
}

/** Whether a path is the folder or leads into it, once links are followed. */
export function isWithin(folder: string, path: string): boolean {
  return wayDown(realPath(folder), realPath(path)) !== undefined;
}

/** The same for resolved paths, but not through a hidden file or folder. */
export function isInPlainSight(realFolder: string, real: string): boolean {
  const way = wayDown(realFolder, real);
  return way !== undefined && !/(^|[/\\])\./.test(way);
}

/** Whether a DOS program whose drive is the folder could see the path, once links are followed. */
export function isOnDrive(folder: string, path: string): boolean {
  return isInPlainSight(realPath(folder), realPath(path));
}

/** Where a name in a reel points. A reel written on Windows may use backslashes, and one behind a link has its real parent. */
export function besideReel(reelPath: string, name: string): string {
  const portable = name.replaceAll('\\', '/');
  if (isAbsolute(portable)) return portable;
  const path = join(dirname(reelPath), portable);
  if (!portable.startsWith('..') || existsSync(path)) return path;
  const real = join(realPath(dirname(reelPath)), portable);
  return existsSync(real) ? real : path;
}

/** The name by which a reel at `reelPath` finds `file`. */
export function nameFromReel(reelPath: string, file: string): string {
  return relative(dirname(resolve(reelPath)), resolve(file)).replaceAll('\\', '/') || '.';
}
