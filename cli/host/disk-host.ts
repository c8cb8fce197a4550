// The host that gives the rig its files from disk, within a reel's reach, and records what it asks for.
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FileRole, Folder, FolderEntry, Host } from '../../hardware/rig/host';
import { InputError } from '../../hardware/rig/input-error';
import { decodePng } from '../images/png';
import { DiskFolder } from './disk-folder';
import { noteInput, peekBytes, statsOf, versionOf } from './files';
import { besideReel, STANDARD_STREAM } from './paths';
import type { Reach } from './reach';
import { keyOf, type Listing, newReadings, noteFile, type Readings } from './readings';
import { attempt } from './system';

/** Files and listings as they once were, which stand in for those on disk. */
export interface Past {
  /** By absolute path, where its content now is, or `null` if there was no such file. */
  readonly files: Readonly<Record<string, string | null>>;
  readonly listings: Readonly<Record<string, readonly FolderEntry[]>>;
}

export interface HostSettings {
  /** Without it, every name is the user's own. */
  readonly reach?: Reach;
  readonly readings?: Readings;
  readonly past?: Past;
}

const REMEMBERED_FILES = 16;

/** Many reels name one level file. The same bytes let its option skip the parsing too. */
const remembered = new Map<string, { version: string; bytes: Uint8Array }>();

function readRegularFile(path: string, version: string): Uint8Array | undefined {
  const stats = attempt('read', path, () => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(`cannot read ${path}: it is not a regular file`);
  const known = remembered.get(path);
  const bytes = known?.version === version ? known.bytes : peekBytes(path);
  remembered.delete(path);
  remembered.set(path, { version, bytes });
  if (remembered.size > REMEMBERED_FILES) remembered.delete([...remembered.keys()][0]);
  return bytes;
}

export function hostBeside(reelPath: string, { reach, readings = newReadings(), past }: HostSettings = {}): Host {
  const locate = (name: string, kind: 'file' | 'folder'): string => {
    if (name.includes('\0')) throw new SyntaxError('a file name cannot hold a NUL character');
    const path = besideReel(reelPath, name);
    reach?.check(name, path, kind);
    return path;
  };

  const readFile = (path: string, role: FileRole = 'input'): Uint8Array | undefined => {
    const source = past?.files[resolve(path)];
    if (source !== undefined) return source === null ? undefined : peekBytes(source);
    const version = versionOf(path);
    noteFile(readings, path, { role, version });
    noteInput(path, role);
    try {
      return readRegularFile(path, version);
    } catch (error) {
      throw error instanceof InputError ? new SyntaxError(error.message) : error;
    }
  };

  const openFolder = (path: string): Folder | undefined => {
    const [root, disk] = [resolve(path), new DiskFolder(path)];
    readings.drives.add(root);
    if (!statsOf(root)?.isDirectory()) return undefined;
    return {
      path,
      list: (place, pattern) => {
        const asked: Omit<Listing, 'entries'> = { root, place, pattern: [pattern.source, pattern.flags] };
        const entries = past?.listings[keyOf(asked)] ?? disk.list(place, pattern);
        readings.listings.set(keyOf(asked), { ...asked, entries });
        return entries;
      },
      read: (place) => (disk.holds(place) ? readFile(join(path, ...place)) : undefined),
    };
  };

  return {
    read: (name, role) => {
      const path = locate(name, 'file');
      return { path, bytes: readFile(path === STANDARD_STREAM ? `./${path}` : path, role) };
    },
    folder: (name) => openFolder(locate(name, 'folder')),
    fileIn: (variable) => {
      const path = process.env[variable];
      if (!path) return undefined;
      reach?.give(path);
      noteFile(readings, path, { role: 'input', variable });
      return resolve(path);
    },
    decodePng,
  };
}
