import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Folder, FolderEntry } from '../../hardware/rig/host';
import { readBytes } from './files';
import { isWithin } from './paths';
import { attempt, systemCause } from './system';

/** A folder on disk, for a user's program to read. What is outside it does not exist, by `..` or by a link. */
export function diskFolder(root: string): Folder | undefined {
  if (!attempt('read', root, () => statSync(root, { throwIfNoEntry: false }))?.isDirectory()) return undefined;
  const entryAt = (path: string, name: string): FolderEntry | undefined => {
    try {
      const stats = path.includes('\0') || !isWithin(root, path) ? undefined : statSync(path);
      return stats?.isFile() || stats?.isDirectory()
        ? { name, isFolder: stats.isDirectory(), size: stats.isFile() ? stats.size : 0 }
        : undefined;
    } catch (error) {
      if (!systemCause(error)) throw error;
      return undefined;
    }
  };
  // A plain file is not looked at until its size is wanted, so that a large folder costs little.
  const fileIn = (folder: string, name: string): FolderEntry => {
    let size: number | undefined;
    return {
      name,
      isFolder: false,
      get size(): number {
        size ??= entryAt(join(folder, name), name)?.size ?? 0;
        return size;
      },
    };
  };
  return {
    path: root,
    list: (place) => {
      const path = join(root, ...place);
      const found = entryAt(path, '')?.isFolder
        ? attempt('read', path, () => readdirSync(path, { withFileTypes: true }))
        : [];
      return found
        .sort((a, b) => (a.name < b.name ? -1 : 1))
        .flatMap((item) =>
          item.isFile() ? fileIn(path, item.name) : (entryAt(join(path, item.name), item.name) ?? []),
        );
    },
    read: (place) =>
      entryAt(join(root, ...place), '')?.isFolder === false ? readBytes(join(root, ...place)) : undefined,
  };
}
