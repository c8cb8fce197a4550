// Finding the reels and other files below a folder.
import { accessSync, constants, type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../hardware/rig/base/input-error';
import { isWithin, realPath, STANDARD_STREAM } from './paths';
import { attempt } from './system';

export function isFolder(path: string): boolean {
  return path !== STANDARD_STREAM && attempt('read', path, () => statSync(path)).isDirectory();
}

export const isReelName = (path: string): boolean => /\.reel$/i.test(path);

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Every file below a folder, except in hidden folders and installed packages. Links to folders are followed, last, and
 * no folder is entered twice. A link to a folder above is a loop, and is left out.
 */
export function filesBelow(root: string, { skipsUnreadable = false } = {}): string[] {
  const entered = new Set<string>();
  const links: string[] = [];
  const visit = (folder: string, entry: Dirent): string[] => {
    const path = join(folder, entry.name);
    const isLink = entry.isSymbolicLink() && existsSync(path) && isFolder(path);
    if (!entry.isDirectory() && !isLink) return [path];
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (!isLink) return walk(path);
    if (!isWithin(path, folder)) links.push(path);
    return [];
  };
  const walk = (folder: string): string[] => {
    if (entered.has(realPath(folder))) return [];
    entered.add(realPath(folder));
    if (skipsUnreadable && !isReadable(folder)) return [];
    const entries = attempt('read', folder, () => readdirSync(folder, { withFileTypes: true }));
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1)).flatMap((entry) => visit(folder, entry));
  };
  const files = walk(root);
  for (const link of links) for (const file of walk(link)) files.push(file);
  return files;
}

/** The files named, and the reels below the folders named, each once. */
export function findReels(paths: readonly string[]): string[] {
  const found = paths.flatMap((path) => (isFolder(path) ? filesBelow(path).filter(isReelName) : path));
  if (found.length === 0) throw new InputError(`there is no .reel file in ${paths.join(', ')}`);
  const homes = new Map([...new Set(found.map((path) => dirname(path)))].map((folder) => [folder, realPath(folder)]));
  return [...new Map(found.map((path) => [join(homes.get(dirname(path)) ?? '', basename(path)), path])).values()];
}
