// A document as plain data, in which a digest stands for each file: those beside the reel, and those that its text carries.

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { digest } from '../../../hardware/rig/base/digest';
import { unlessItThrows } from '../../../hardware/rig/base/unless-it-throws';
import { carriedIn } from '../documents/carried';
import type { Change, ReelDocument } from '../documents/document';
import type { Files } from '../documents/paths';

/** Text and the digests of files by turns, with text first. */
type PackedText = readonly string[];

interface PackedEntry {
  readonly label: string;
  readonly at: number;
  readonly before: PackedText;
  readonly after: PackedText;
  readonly ticks: Change['ticks'];
  readonly folders?: readonly number[];
}

export interface DocumentRecord extends Omit<ReelDocument, 'text' | 'files' | 'history'> {
  readonly text: PackedText;
  /** Each set of files that it has had, as paths with digests. The first is the present one. */
  readonly folders: readonly (readonly (readonly [path: string, digest: string])[])[];
  readonly entries: readonly PackedEntry[];
  readonly done: number;
}

export interface Packed {
  readonly record: DocumentRecord;
  /** By their digests. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** A shorter file stays in the text. */
const SHORTEST_BASE64 = 256;

const digests = new WeakMap<Uint8Array, string>();

/** Nothing unless writing the bytes again gives this very text. */
function bytesOf(base64: string): Uint8Array | undefined {
  const isPlain = base64.length >= SHORTEST_BASE64 && base64.length % 4 === 0;
  return isPlain ? unlessItThrows(() => fromBase64(base64)) : undefined;
}

export function pack({ text, files: present, history, ...rest }: ReelDocument): Packed {
  const files = new Map<string, Uint8Array>();
  const keep = (bytes: Uint8Array): string => {
    const key = digests.get(bytes) ?? digest(bytes);
    digests.set(bytes, key);
    files.set(key, bytes);
    return key;
  };
  const packText = (whole: string): PackedText => {
    const parts: string[] = [];
    let from = 0;
    for (const { at, base64 } of whole.length < SHORTEST_BASE64 ? [] : carriedIn(whole)) {
      const bytes = bytesOf(base64);
      if (!bytes) continue;
      parts.push(whole.slice(from, at), keep(bytes));
      from = at + base64.length;
    }
    return [...parts, whole.slice(from)];
  };
  const sets = [...new Set([present, ...history.entries.flatMap(({ change }) => change.files ?? [])])];
  const entries = history.entries.map(({ label, change: { patch, ticks, files: both } }) => ({
    label,
    at: patch.at,
    before: packText(patch.before),
    after: packText(patch.after),
    ticks,
    folders: both?.map((set) => sets.indexOf(set)),
  }));
  const folders = sets.map((set) => Array.from(set, ([path, bytes]) => [path, keep(bytes)] as const));
  return { record: { ...rest, text: packText(text), folders, entries, done: history.done }, files };
}

/** A file that the browser has lost is left out, and the reel then asks for it. */
export function unpack({ record: { text, folders, entries, done, ...rest }, files }: Packed): ReelDocument {
  const unpackText = (parts: PackedText): string =>
    parts.map((part, at) => (at % 2 === 0 ? part : toBase64(files.get(part) ?? new Uint8Array()))).join('');
  const sets = folders.map(
    (folder): Files =>
      new Map(folder.flatMap(([path, key]) => (files.has(key) ? [[path, files.get(key) as Uint8Array]] : []))),
  );
  const unpacked = entries.map(({ label, at, before, after, ticks, folders: both }) => {
    const change: Change = { patch: { at, before: unpackText(before), after: unpackText(after) }, ticks };
    return { label, change: both ? { ...change, files: [sets[both[0]], sets[both[1]]] as const } : change };
  });
  return { ...rest, text: unpackText(text), files: sets[0], history: { entries: unpacked, done } };
}
