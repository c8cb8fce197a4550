// Looking at files, and reading them within the size limit.
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { InputError } from '../../hardware/rig/base/input-error';
import { MAX_FILE_BYTES } from '../../hardware/rig/base/limits';
import { displayName, STANDARD_STREAM } from './paths';
import { attempt } from './system';

const CHUNK_BYTES: number = 64 * 1024;

/** Nothing if there is nothing that could be read. */
export function statsOf(path: string): Stats | undefined {
  try {
    return path === STANDARD_STREAM ? fstatSync(0) : statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const inodeOf = (stats: Stats | undefined): string => `${stats?.dev} ${stats?.ino}`;

/** It changes whenever the file does. */
export function versionOf(path: string): string {
  const stats = statsOf(path);
  return `${inodeOf(stats)} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

/** Reads a file that is no input of the command. It goes in chunks, because a pipe has no size to refuse it by. */
export function peekBytes(path: string): Uint8Array {
  const tooLarge = (): Error => new InputError(`${displayName(path)}: the file is larger than the limit of 64 MB`);
  return attempt('read', displayName(path), () => {
    const size = path === STANDARD_STREAM ? 0 : statSync(path).size;
    if (size > MAX_FILE_BYTES) throw tooLarge();
    const descriptor = path === STANDARD_STREAM ? 0 : openSync(path, 'r');
    try {
      const chunks: Uint8Array[] = [];
      for (let total = 0; total <= MAX_FILE_BYTES; ) {
        const chunk = Buffer.allocUnsafe(Math.max(CHUNK_BYTES, size - total));
        const length = readSync(descriptor, chunk);
        if (length === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
        chunks.push(length < CHUNK_BYTES ? Buffer.from(chunk.subarray(0, length)) : chunk.subarray(0, length));
        total += length;
      }
      throw tooLarge();
    } finally {
      if (descriptor !== 0) closeSync(descriptor);
    }
  });
}
