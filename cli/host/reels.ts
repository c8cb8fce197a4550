// Reels on disk: loading and revising them, and the host that gives the rig their files.

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileRole, Host } from '../../hardware/rig/host';
import { InputError } from '../../hardware/rig/input-error';
import type { ReelEdits } from '../../hardware/rig/reel/edit';
import { parseReel, type Reel } from '../../hardware/rig/reel/parse';
import type { Rom } from '../../hardware/rig/rom';
import { decodeText } from '../../hardware/rig/text';
import { decodePng } from '../images/png';
import { diskFolder } from './disk-folder';
import { noteInput, peekBytes, readBytes, versionOf } from './files';
import { besideReel, displayName, STANDARD_STREAM } from './paths';
import { attempt } from './system';

export interface ReelFile {
  readonly path: string;
  readonly reel: Reel;
  readonly host: Host;
  /** The file as it was read. */
  readonly bytes: Uint8Array;
  readonly version: string;
}

const REMEMBERED_FILES = 16;
const PIECES_A_BLOCK = 4096;

/** Many reels name one level file. The same bytes let its option skip the parsing too. */
const remembered = new Map<string, { version: string; bytes: Uint8Array }>();

function readNamedFile(path: string, role?: FileRole): Uint8Array | undefined {
  const stats = attempt('read', path, () => statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new InputError(`cannot read ${path}: it is not a regular file`);
  noteInput(path, role);
  const version = versionOf(path);
  const known = remembered.get(path);
  const bytes = known?.version === version ? known.bytes : peekBytes(path);
  remembered.delete(path);
  remembered.set(path, { version, bytes });
  if (remembered.size > REMEMBERED_FILES) remembered.delete([...remembered.keys()][0]);
  return bytes;
}

export function hostBeside(reelPath: string): Host {
  const read: Host['read'] = (name, role) => {
    if (name.includes('\0')) throw new SyntaxError('a file name cannot hold a NUL character');
    const path = besideReel(reelPath, name);
    try {
      return { path, bytes: readNamedFile(path === STANDARD_STREAM ? `./${path}` : path, role) };
    } catch (error) {
      throw error instanceof InputError ? new SyntaxError(error.message) : error;
    }
  };
  return {
    read,
    decodePng,
    folder: (name) => (name.includes('\0') ? undefined : diskFolder(besideReel(reelPath, name))),
    fileIn: (variable) => (process.env[variable] ? resolve(process.env[variable]) : undefined),
  };
}

export function loadReel(path: string, roms: readonly Rom[], maxTicks?: number): ReelFile {
  const version = versionOf(path);
  const bytes = readBytes(path);
  const reel = parseReel(decodeText(bytes), displayName(path), roms, maxTicks);
  return { path, reel, host: hostBeside(path), bytes, version };
}

/** The reel's file with these edits. It is edited as code units and not as text, so that every other byte stays. */
export function* revised({ bytes }: ReelFile, edits: ReelEdits): Generator<Uint8Array> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const [mark = ''] = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/.exec(file.toString('latin1', 0, 3)) ?? [];
  const encoding = mark.length === 2 ? 'utf16le' : 'latin1';
  const ordered = (units: Buffer): Buffer =>
    mark === '\xfe\xff' ? Buffer.from(units.subarray(0, units.length & ~1)).swap16() : units;
  const pieces: string[] = [];
  const block = (): Buffer => ordered(Buffer.from(pieces.splice(0).join(''), encoding));
  yield file.subarray(0, mark.length);
  for (const piece of edits.piecesOf(ordered(file.subarray(mark.length)).toString(encoding))) {
    if (pieces.push(piece) === PIECES_A_BLOCK) yield block();
  }
  yield block();
}
