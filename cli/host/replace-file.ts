// Putting a file in place whole or not at all: it is written beside its place, and then renamed. We use no package for this:
// those that we tried report success when a full disk takes only part of a write.

import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  futimesSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { realPath } from './paths';

export interface Replacement {
  /** The file that is there, whose owner and mode the new one gets. */
  readonly old?: Stats;
  readonly mode?: number;
  readonly times?: Pick<Stats, 'atime' | 'mtime'>;
  /** Whether it must outlast a power cut. */
  readonly isFlushed?: boolean;
  /** Throws if the file is not to be replaced after all. */
  lastCheck?(): void;
}

/** Node's recursive `mkdir` never returns on a file system that refuses new folders with "no such file", as /proc does. */
export function makeFolder(path: string, mode?: number): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path, { mode });
  } catch (error) {
    // Another thread may have just made it.
    if (!existsSync(path)) throw error;
  }
}

function giveOwner(descriptor: number, { uid, gid }: Stats): void {
  try {
    fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may give a file away, and some file systems have no owners.
  }
}

/** A link to a file stays, and that file is replaced. */
export function replaceFile(path: string, blocks: Iterable<Uint8Array>, replacement: Replacement): void {
  const { old, mode = old?.mode, times, isFlushed, lastCheck } = replacement;
  const place = realPath(path);
  const draft = join(dirname(place), `.keyreel-${process.pid}-${Math.random().toString(36).slice(2)}`);
  makeFolder(dirname(place));
  const descriptor = openSync(draft, 'wx', mode);
  try {
    try {
      for (const block of blocks) writeFileSync(descriptor, block);
      if (old) giveOwner(descriptor, old);
      // The umask has cut the mode that the file was made with.
      if (mode !== undefined && fstatSync(descriptor).mode !== mode) fchmodSync(descriptor, mode);
      if (times) futimesSync(descriptor, times.atime, times.mtime);
      if (isFlushed) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    lastCheck?.();
    renameSync(draft, place);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
