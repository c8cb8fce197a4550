// What was on a drive when a program started, by content, so that somebody else's change can be told at the end.
import { join, sep } from 'node:path';
import { digest } from '../../hardware/rig/base/digest';
import { InputError } from '../../hardware/rig/base/input-error';
import { VISIBLE } from '../../roms/dos/host-folder';
import { peekBytes, statsOf } from '../host/files';
import { DiskFolder } from '../reels/disk-folder';

/** A drive may be a large tree, and the start must not wait for it. */
const MOST = { entries: 20_000, bytes: 256 * 2 ** 20 };

function orUnknown<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export class Baseline {
  private readonly startedAt = Date.now();
  /** By path. A file that was there but was not read has none. */
  private digests = new Map<string, string | undefined>();
  private isComplete = true;

  constructor(root: string) {
    const disk: DiskFolder = new DiskFolder(root);
    const places: string[][] = [[]];
    let bytesLeft = MOST.bytes;
    for (const place of places) {
      this.isComplete = this.digests.size + places.length < MOST.entries;
      if (!this.isComplete) break;
      for (const { name, isFolder, size } of orUnknown(() => disk.list(place, VISIBLE)) ?? []) {
        const path = join(root, ...place, name);
        if (isFolder) places.push([...place, name]);
        else this.digests.set(path, size <= bytesLeft ? orUnknown(() => digest(peekBytes(path))) : undefined);
        if (this.digests.get(path)) bytesLeft -= size;
      }
    }
  }

  /** Of a file that is there now. Where its content is not known, the time at which it was last put or changed tells. */
  hasChanged(path: string): boolean {
    const known = this.digests.get(path);
    if (known) return orUnknown(() => digest(peekBytes(path))) !== known;
    return (this.isComplete && !this.digests.has(path)) || (statsOf(path)?.ctimeMs ?? 0) > this.startedAt;
  }

  noteRenamed(from: string, to: string): void {
    const moved = (path: string): string => (path.startsWith(from + sep) ? to + path.slice(from.length) : path);
    this.digests = new Map([...this.digests].map(([path, content]) => [moved(path), content]));
  }
}
