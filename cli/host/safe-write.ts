// Writing and deleting files, each with a claim that says what gives the command its right to the path.

import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { extname, join } from 'node:path';
import { InputError } from '../../hardware/rig/base/input-error';
import { MAX_FILE_BYTES } from '../../hardware/rig/base/limits';
import { decodeText } from '../../hardware/rig/base/text';
import type { Context } from './context';
import { peekBytes, versionOf } from './files';
import { STANDARD_STREAM } from './paths';
import { replaceFile } from './replace-file';
import { attempt } from './system';

/** What gives a command the right to whatever is at a path. */
export type Claim =
  /** The user has named the path for an output. */
  | { readonly as: 'output' | 'reel' }
  /** A reel that was read at this version, with changes. */
  | { readonly as: 'revision'; readonly version: string }
  /** A path that the user did not name. What is there must be recognisably ours: `what`, in words. A refusal ends with `remedy`. */
  | { readonly as: 'golden' | 'own'; readonly what: string; readonly remedy?: string; isOurs(old: Uint8Array): boolean }
  /** An entry of our data folder, or of our cache folder. */
  | { readonly as: 'save' | 'cache' };

/** Pieces let a long file be written without being held whole. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

export const OUTPUT: Claim = { as: 'output' };
export const REEL: Claim = { as: 'reel' };

const WRITE_BITS = 0o222;
const BYTES_A_WRITE: number = 256 * 1024;

const isPrivate = ({ as }: Claim): boolean => as === 'save' || as === 'cache';

/** What we keep of a user's may have been private where it came from. */
const modeFor = (claim: Claim): number | undefined => (isPrivate(claim) ? 0o600 : undefined);

function isReel(path: string, { size }: Stats): boolean {
  if (/\.reel$/i.test(path)) return size > 0;
  return (
    size <= MAX_FILE_BYTES &&
    /^[ \t]*rom[ \t]+[a-z][\w-]*[ \t]*(#.*)?$/im.test(decodeText(peekBytes(path).subarray(0, BYTES_A_WRITE)))
  );
}

const notOurs = ({ what }: { readonly what: string }): string => `it is not ${what}`;

function objection(context: Context, path: string, old: Stats | undefined, claim: Claim): string | undefined {
  if (!old && claim.as === 'revision') return 'it has gone since it was read';
  if (!old) return !isPrivate(claim) && lstatSync(path, { throwIfNoEntry: false }) ? 'it is a broken link' : undefined;
  // A device or a pipe loses nothing by being written to.
  const isStream = !old.isDirectory() && (claim.as === 'output' || claim.as === 'reel');
  if (!old.isFile()) return isStream ? undefined : 'it is not a regular file';
  if ((old.mode & WRITE_BITS) === 0) return 'it is read-only';
  accessSync(path, constants.W_OK);
  if (isPrivate(claim)) return undefined;
  if (claim.as === 'revision')
    return versionOf(path) === claim.version ? undefined : 'it has changed since it was read';
  const role = context.inputs.roleOf(old);
  if (role === 'input' || (role === 'golden' && claim.as !== 'golden')) return 'this command also reads it';
  if ('isOurs' in claim)
    return old.size <= MAX_FILE_BYTES && claim.isOurs(peekBytes(path)) ? undefined : notOurs(claim);
  if (claim.as === 'output') return isReel(path, old) ? 'it is a reel' : undefined;
  return old.size === 0 || isReel(path, old) ? undefined : 'it is not a reel';
}

/** Throws an `InputError` unless the path may be touched. Gives what is there. Call it early, too, so that no work is wasted. */
export function checkClaim(context: Context, path: string, claim: Claim, verb = 'write'): Stats | undefined {
  if (path === STANDARD_STREAM) return undefined;
  return attempt(verb, path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    const cause = objection(context, path, old, claim);
    if (!cause) return old;
    const remedy = 'isOurs' in claim && claim.remedy && cause === notOurs(claim) ? `; ${claim.remedy}` : '';
    throw new InputError(`cannot ${verb} ${path}: ${cause}, so it is left alone${remedy}`);
  });
}

/** Gathers pieces into large writes, and refuses a reel that nothing would read. */
function* blocksOf(path: string, content: Content, claim: Claim): Generator<Uint8Array> {
  const limit = claim.as === 'reel' || claim.as === 'revision' ? MAX_FILE_BYTES : Number.POSITIVE_INFINITY;
  const waiting: Uint8Array[] = [];
  let total = 0;
  let sent = 0;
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
export function writeFile(context: Context, path: string, content: Content, claim: Claim = OUTPUT, like?: Stats): void {
  const old = checkClaim(context, path, claim);
  const blocks = blocksOf(path, content, claim);
  attempt('write', path, () => {
    if (path === STANDARD_STREAM) for (const block of blocks) context.output.writeData(block);
    else if (old?.isFile() === false) writeFileSync(path, Buffer.concat([...blocks]));
    else {
      replaceFile(path, blocks, {
        old,
        mode: like?.mode ?? modeFor(claim),
        times: like,
        isFlushed: claim.as === 'revision' || claim.as === 'save',
        lastCheck: () => claim.as === 'revision' && checkClaim(context, path, claim),
      });
    }
  });
}

/** For a long series: where there is no file yet, there is nothing to replace atomically. */
export function addFile(context: Context, path: string, bytes: Uint8Array, claim: Claim): void {
  try {
    writeFileSync(path, bytes, { flag: 'wx', mode: modeFor(claim) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === 'write') rmSync(path, { force: true });
    writeFile(context, path, bytes, claim);
  }
}

export function removeFile(context: Context, path: string, claim: Claim): void {
  if (checkClaim(context, path, claim, 'remove')) attempt('remove', path, () => rmSync(path));
}

/** For a small entry of our cache folder and bytes of its size. One write in place needs no room, and no flush. */
export function overwriteCached(path: string, bytes: Uint8Array): void {
  attempt('write', path, () => writeFileSync(path, bytes, { flag: 'r+' }));
}

/**
 * Removes the entries of our cache folder that are named by a digest and not needed. They are moved aside, and then it asks
 * again: another run that has come to need one has either said so by then, or will find it gone and write it anew.
 */
export function sweepCache(folder: string, findNeeded: () => ReadonlySet<string>): void {
  const names = readdirSync(folder).filter((name) => /^[\da-f]{16}(\.json)?$/.test(name));
  const asideOf = (name: string): string => join(folder, `.keyreel-${process.pid}-${name}`);
  let needed = findNeeded();
  const spare = names.filter((name) => !needed.has(name) && isMoved(join(folder, name), asideOf(name)));
  if (spare.length > 0) needed = findNeeded();
  for (const name of spare) {
    if (needed.has(name) && !existsSync(join(folder, name))) renameSync(asideOf(name), join(folder, name));
    else rmSync(asideOf(name), { recursive: true });
  }
}

/** Another run may have taken it first. */
function isMoved(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}

/** Moves a file to the first free name of `PATH.SUFFIX-1`, `PATH.SUFFIX-2` and so on, and gives that name. */
export function setAside(path: string, suffix: string): string {
  let count = 1;
  while (existsSync(`${path}.${suffix}-${count}`)) count++;
  attempt('move', path, () => renameSync(path, `${path}.${suffix}-${count}`));
  return `${path}.${suffix}-${count}`;
}

export function checkEnding(context: Context, flag: string, path: string | undefined, ...endings: string[]): void {
  const ending = extname(path ?? '').toLowerCase();
  if (ending !== '' && !endings.includes(ending))
    context.output.warnOfMistake(`${flag} writes a ${endings[0]} file, whatever the name ${path} says`);
}
