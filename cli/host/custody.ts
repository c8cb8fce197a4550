// The one place that decides whether a path may be written or deleted. Every command goes through it.

import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../hardware/rig/input-error';
import { MAX_FILE_BYTES } from '../../hardware/rig/limits';
import { decodeText } from '../../hardware/rig/text';
import { peekBytes, roleOf, versionOf } from './files';
import { writeData } from './output';
import { STANDARD_STREAM } from './paths';
import { attempt } from './system';

/** What gives a command the right to whatever is at a path. */
export type Claim =
  /** The user has named the path for an output. */
  | { readonly as: 'output' | 'reel' }
  /** A reel that was read at this version, with changes. */
  | { readonly as: 'revision'; readonly version: string }
  /** A path that the user did not name. What is there must be recognisably ours: `what`, in words. */
  | { readonly as: 'golden' | 'own'; readonly what: string; isOurs(old: Uint8Array): boolean }
  /** An entry of our data folder, or of our cache folder. */
  | { readonly as: 'save' | 'cache' };

/** Pieces let a long file be written without being held whole. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

export const OUTPUT: Claim = { as: 'output' };
export const REEL: Claim = { as: 'reel' };

const WRITE_BITS = 0o222;
const BYTES_A_WRITE: number = 256 * 1024;

/** What we keep of a user's may have been private where it came from. */
const modeFor = ({ as }: Claim): number | undefined => (as === 'save' || as === 'cache' ? 0o600 : undefined);

function isReel(path: string, { size }: Stats): boolean {
  if (/\.reel$/i.test(path)) return size > 0;
  return (
    size <= MAX_FILE_BYTES &&
    /^[ \t]*rom[ \t]+[a-z][\w-]*[ \t]*(#.*)?$/im.test(decodeText(peekBytes(path).subarray(0, BYTES_A_WRITE)))
  );
}

function objection(path: string, old: Stats, claim: Claim): string | undefined {
  if ((old.mode & WRITE_BITS) === 0) return 'it is read-only';
  accessSync(path, constants.W_OK);
  if (claim.as === 'save' || claim.as === 'cache') return undefined;
  if (claim.as === 'revision')
    return versionOf(path) === claim.version ? undefined : 'it has changed since it was read';
  const role = roleOf(old);
  if (role === 'input' || (role === 'golden' && claim.as !== 'golden')) return 'this command also reads it';
  if ('isOurs' in claim)
    return old.size <= MAX_FILE_BYTES && claim.isOurs(peekBytes(path)) ? undefined : `it is not ${claim.what}`;
  if (claim.as === 'output') return isReel(path, old) ? 'it is a reel' : undefined;
  return old.size === 0 || isReel(path, old) ? undefined : 'it is not a reel';
}

/** Throws an `InputError` unless the path may be touched. Gives what is there. Call it early, too, so that no work is wasted. */
export function checkClaim(path: string, claim: Claim, verb = 'write'): Stats | undefined {
  if (path === STANDARD_STREAM) return undefined;
  return attempt(verb, path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe loses nothing by being written to.
    const isStream = old && !old.isFile() && !old.isDirectory() && (claim.as === 'output' || claim.as === 'reel');
    const absence = claim.as === 'revision' ? 'it has gone since it was read' : undefined;
    const cause = !old
      ? absence
      : old.isFile()
        ? objection(path, old, claim)
        : isStream
          ? undefined
          : 'it is not a regular file';
    if (cause) throw new InputError(`cannot ${verb} ${path}: ${cause}, so it is left alone`);
    return old;
  });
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

/** Gathers pieces into large writes, and refuses a reel that nothing would read. */
function* blocksOf(path: string, content: Content, claim: Claim): Generator<Uint8Array> {
  const limit = claim.as === 'reel' || claim.as === 'revision' ? MAX_FILE_BYTES : Number.POSITIVE_INFINITY;
  const waiting: Uint8Array[] = [];
  let [total, sent] = [0, 0];
  for (const piece of typeof content === 'string' || content instanceof Uint8Array ? [content] : content) {
    const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
    waiting.push(bytes);
    total += bytes.length;
    if (total > limit) throw new InputError(`cannot write ${path}: the reel would be larger than the limit of 64 MB`);
    if (total - sent < BYTES_A_WRITE) continue;
    yield Buffer.concat(waiting.splice(0));
    sent = total;
  }
  yield Buffer.concat(waiting);
}

/** Replaces the file whole or not at all, with its mode and owner, and makes its folder. `like` gives a mode and times. */
export function writeFile(path: string, content: Content, claim: Claim = OUTPUT, like?: Stats): void {
  const old = checkClaim(path, claim);
  const blocks = blocksOf(path, content, claim);
  attempt('write', path, () => {
    if (path === STANDARD_STREAM) for (const block of blocks) writeData(block);
    else if (old?.isFile() === false) writeFileSync(path, Buffer.concat([...blocks]));
    else {
      makeFolder(dirname(resolve(path)));
      // The package's own write takes a short count on a full disk for success, so the draft is filled here.
      const tmpfileCreated = (draft: string): void => {
        for (const block of blocks) writeFileSync(draft, block, { flag: 'a' });
        if (like) utimesSync(draft, like.atime, like.mtime);
        if (claim.as === 'revision') checkClaim(path, claim);
      };
      const fsync = claim.as === 'revision' || claim.as === 'save';
      writeFileAtomic.sync(path, '', { tmpfileCreated, fsync, mode: like?.mode ?? modeFor(claim) });
    }
  });
}

/** For a long series: where there is no file yet, there is nothing to replace atomically. */
export function addFile(path: string, bytes: Uint8Array, claim: Claim): void {
  try {
    writeFileSync(path, bytes, { flag: 'wx', mode: modeFor(claim) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === 'write') rmSync(path, { force: true });
    writeFile(path, bytes, claim);
  }
}

export function removeFile(path: string, claim: Claim): void {
  if (checkClaim(path, claim, 'remove')) attempt('remove', path, () => rmSync(path));
}

/** For a small entry of our cache folder and bytes of its size. One write in place needs no room, and no flush. */
export function overwriteCached(path: string, bytes: Uint8Array): void {
  attempt('write', path, () => writeFileSync(path, bytes, { flag: 'r+' }));
}

/** An entry of our cache folder, which is named by a digest, with all that is in it. */
export function removeCached(path: string): void {
  if (/^[\da-f]{16}(\.json)?$/.test(basename(path)))
    attempt('remove', path, () => rmSync(path, { recursive: true, force: true }));
}

/** Moves a file to the first free name of `PATH.SUFFIX-1`, `PATH.SUFFIX-2` and so on, and gives that name. */
export function setAside(path: string, suffix: string): string {
  let count = 1;
  while (existsSync(`${path}.${suffix}-${count}`)) count++;
  attempt('move', path, () => renameSync(path, `${path}.${suffix}-${count}`));
  return `${path}.${suffix}-${count}`;
}
