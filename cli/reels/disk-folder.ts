import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { FolderEntry } from '../../hardware/rig/contract/host';
import { statsOf } from '../host/files';
import { isOnDrive } from '../host/paths';
import { attempt } from '../host/system';

/** A folder on disk, as a user's program may see it. What is outside it or hidden does not exist, by `..` or by a link. */
export class DiskFolder {
  private readonly names = new Map<string, Dirent[]>();

  constructor(private readonly root: string) {}

  /** Whether a program may look at this place. */
  holds(place: readonly string[]): boolean {
    const path = join(this.root, ...place);
    return !path.includes('\0') && isOnDrive(this.root, path);
  }

  list(place: readonly string[], pattern: RegExp): FolderEntry[] {
    const path = join(this.root, ...place);
    const isFolder = (): boolean => (place.length === 0 || this.holds(place)) && statsOf(path)?.isDirectory() === true;
    const all =
      this.names.get(path) ??
      (isFolder() ? attempt('read', path, () => readdirSync(path, { withFileTypes: true })) : []);
    this.names.set(path, all);
    return all
      .filter(({ name }) => !name.startsWith('.') && pattern.test(name.normalize()))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((item) => {
        const { name } = item;
        const stats = !item.isSymbolicLink() || this.holds([...place, name]) ? statsOf(join(path, name)) : undefined;
        if (stats?.isFile()) return { name, isFolder: false, size: stats.size };
        return stats?.isDirectory() ? { name, isFolder: true, size: 0 } : [];
      });
  }
}
