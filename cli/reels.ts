// Reels on disk: finding, loading and rewriting them, and the host that gives the rig their files.
import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Host } from '../hardware/rig/host';
import { InputError } from '../hardware/rig/input-error';
import { parseReel, type Reel } from '../hardware/rig/reel/parse';
import type { Rom } from '../hardware/rig/rom';
import { decodeText } from '../hardware/rig/text';
import { attempt, besideReel, displayName, readBytes, STANDARD_INPUT, writeFile } from './files';
import { decodePng } from './images/png';

export interface ReelFile {
  readonly path: string;
  readonly reel: Reel;
  readonly host: Host;
}

const BYTE_ORDER_MARK = '\ufeff';
const MARK_STARTS: readonly number[] = [0xef, 0xfe, 0xff];
const REMEMBERED_FILES = 16;

/** Many reels name one level file. The same bytes let its option skip the parsing too. */
const remembered = new Map<string, { version: string; bytes: Uint8Array }>();

function readNamedFile(path: string): Uint8Array | undefined {
  const stats = attempt('read', path, () => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(`cannot read ${path}: it is not a regular file`);
  const version = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
  const known = remembered.get(path);
  const bytes = known?.version === version ? known.bytes : readBytes(path);
  remembered.delete(path);
  remembered.set(path, { version, bytes });
  if (remembered.size > REMEMBERED_FILES) remembered.delete([...remembered.keys()][0]);
  return bytes;
}

export function hostBeside(reelPath: string): Host {
  const read: Host['read'] = (name) => {
    if (name.includes('\0')) throw new SyntaxError('a file name cannot hold a NUL character');
    const path = besideReel(reelPath, name);
    try {
      return { path, bytes: readNamedFile(path === STANDARD_INPUT ? `./${path}` : path) };
    } catch (error) {
      throw error instanceof InputError ? new SyntaxError(error.message) : error;
    }
  };
  return { read, decodePng };
}

export function loadReel(path: string, roms: readonly Rom[], maxTicks?: number): ReelFile {
  const reel = parseReel(decodeText(readBytes(path)), displayName(path), roms, maxTicks);
  return { path, reel, host: hostBeside(path) };
}

/** Replaces a reel's text, in UTF-8. One that began with a byte-order mark still does. */
export function rewriteReel(path: string, text: string): void {
  writeFile(path, (MARK_STARTS.includes(readBytes(path)[0]) ? BYTE_ORDER_MARK : '') + text);
}

/** Every file below a folder, except in hidden folders and installed packages. Links to folders are not followed. */
export function filesBelow(folder: string): string[] {
  const entries = attempt('read', folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return path;
      return entry.name.startsWith('.') || entry.name === 'node_modules' ? [] : filesBelow(path);
    });
}

export function isFolder(path: string): boolean {
  return path !== STANDARD_INPUT && attempt('read', path, () => statSync(path)).isDirectory();
}

/** The files named, and the reels below the folders named, each once. */
export function findReels(paths: readonly string[]): string[] {
  const found = paths.flatMap((path) =>
    isFolder(path) ? filesBelow(path).filter((file) => /\.reel$/i.test(file)) : path,
  );
  if (found.length === 0) throw new InputError(`there is no .reel file in ${paths.join(', ')}`);
  return [...new Map(found.map((path) => [resolve(path), path])).values()];
}
