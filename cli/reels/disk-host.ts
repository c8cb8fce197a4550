// The host that gives the rig its files from disk, within a reel's reach, and records what it asks for.

import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../../hardware/rig/base/input-error';
import type { FileRole, Folder, FolderEntry, Host } from '../../hardware/rig/contract/host';
import type { Context } from '../host/context';
import { peekBytes, statsOf, versionOf } from '../host/files';
import { besideReel, STANDARD_STREAM } from '../host/paths';
import { decodePng } from '../host/png';
import { attempt } from '../host/system';
import { DiskFolder } from './disk-folder';
import type { Reach } from './reach';
import { keyOf, type Listing, newReadings, noteFile, type Readings } from './readings';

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

function readRegularFile(context: Context, path: string, version: string): Uint8Array | undefined {
  const stats = attempt('read', path, () => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(`cannot read ${path}: it is not a regular file`);
  return context.inputs.contentOf(path, version);
}

export function hostBeside(
  context: Context,
  reelPath: string,
  { reach, readings = newReadings(), past }: HostSettings = {},
): Host {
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
    context.inputs.note(path, role);
    try {
      return readRegularFile(context, path, version);
    } catch (error) {
      throw error instanceof InputError ? new SyntaxError(error.message) : error;
    }
  };

  const openFolder = (path: string): Folder | undefined => {
    const root = resolve(path);
    const disk = new DiskFolder(path);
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
