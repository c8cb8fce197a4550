// Reading files, within the size limit. Each one that is read is remembered, so that no output can land on it.
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileRole } from '../../hardware/rig/host';
import { InputError, inFile } from '../../hardware/rig/input-error';
import { MAX_FILE_BYTES } from '../../hardware/rig/limits';
import { decodeText } from '../../hardware/rig/text';
import { displayName, STANDARD_STREAM } from './paths';
import { attempt } from './system';

const CHUNK_BYTES: number = 64 * 1024;

/** By inode, so that no link or other spelling of a path hides an input. */
const inputs = new Map<string, { readonly path: string; readonly role: FileRole }>();

/** Nothing if there is nothing that could be read. */
export function statsOf(path: string): Stats | undefined {
  try {
    return path === STANDARD_STREAM ? fstatSync(0) : statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

const inodeOf = (stats: Stats | undefined): string => `${stats?.dev} ${stats?.ino}`;

export function noteInput(path: string, role: FileRole = 'input'): void {
  const stats = statsOf(path);
  if (!stats?.isFile() || roleOf(stats) === 'input') return;
  inputs.set(inodeOf(stats), { path: path === STANDARD_STREAM ? path : resolve(path), role });
}

/** How this command has used the file. An inode may have gone to another file since. */
export function roleOf(stats: Stats): FileRole | undefined {
  const input = inputs.get(inodeOf(stats));
  return input && inodeOf(statsOf(input.path)) === inodeOf(stats) ? input.role : undefined;
}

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

export function readBytes(path: string): Uint8Array {
  noteInput(path);
  return peekBytes(path);
}

/** Reads a text file and parses it. A parser's `SyntaxError` gains the file's name. */
export function parseFile<T>(path: string, parse: (text: string) => T): T {
  const bytes = readBytes(path);
  return inFile(displayName(path), () => parse(decodeText(bytes)));
}
