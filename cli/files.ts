// Reading and writing files, with the size limit and with plain words for what goes wrong.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError, inFile } from '../hardware/rig/input-error';
import { MAX_FILE_BYTES } from '../hardware/rig/limits';
import { decodeText } from '../hardware/rig/text';

export const STANDARD_INPUT = '-';
const CHUNK_BYTES: number = 64 * 1024;

/** The cause of a failed system call in plain words, or nothing if the error is of another kind. */
export function systemCause(error: unknown): string | undefined {
  const { errno } = (error ?? {}) as NodeJS.ErrnoException;
  return errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
}

/** Runs file operations, and words a failure as "cannot VERB PATH: cause". */
export function attempt<T>(verb: string, path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const cause = systemCause(error);
    throw cause ? new InputError(`cannot ${verb} ${path}: ${cause}`) : error;
  }
}

export function displayName(path: string): string {
  return path === STANDARD_INPUT ? '(standard input)' : path;
}

/** Reads in chunks because a pipe has no size to refuse it by. */
export function readBytes(path: string): Uint8Array {
  const tooLarge = (): Error => new InputError(`${displayName(path)}: the file is larger than the limit of 64 MB`);
  return attempt('read', displayName(path), () => {
    const size = path === STANDARD_INPUT ? 0 : statSync(path).size;
    if (size > MAX_FILE_BYTES) throw tooLarge();
    const descriptor = path === STANDARD_INPUT ? 0 : openSync(path, 'r');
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

/** Reads a text file and parses it. A parser's `SyntaxError` gains the file's name. */
export function parseFile<T>(path: string, parse: (text: string) => T, encoding?: string): T {
  const bytes = readBytes(path);
  return inFile(displayName(path), () => parse(decodeText(bytes, encoding)));
}

/** Node's recursive `mkdir` never returns on a file system that refuses new folders with "no such file", as /proc does. */
function makeFolder(path: string): void {
  if (existsSync(path)) return;
  makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // Another thread may have just made it.
    if (!existsSync(path)) throw error;
  }
}

/** The packages for this either miss a short write on a full disk, or catch Ctrl-C where a busy loop never sees it. */
function replace(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = join(dirname(path), `.keyreel-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    writeFileSync(draft, content, { mode, flag: 'wx' });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Replaces the file whole or not at all, and makes its folder. A device or a pipe can only be written to. */
export function writeFile(path: string, content: string | Uint8Array): void {
  attempt('write', path, () => {
    makeFolder(dirname(resolve(path)));
    const old = statSync(path, { throwIfNoEntry: false });
    if (old?.isFile() === false) writeFileSync(path, content);
    else replace(old ? realpathSync(path) : path, content, old?.mode);
  });
}

/** Where a name in a reel points. A reel written on Windows may use backslashes. */
export function besideReel(reelPath: string, name: string): string {
  const portable = name.replaceAll('\\', '/');
  return isAbsolute(portable) ? portable : join(dirname(reelPath), portable);
}

/** The name by which a reel at `reelPath` finds `file`. */
export function nameFromReel(reelPath: string, file: string): string {
  return relative(dirname(resolve(reelPath)), resolve(file)).replaceAll('\\', '/');
}
