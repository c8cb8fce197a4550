// A page that is closing cannot wait for the database, so it leaves what is not there yet in a note, for the next to store.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { type DocumentRecord, pack, unpack } from './records';
import type { Stores } from './stores';
import { FORMAT, readFiles, type Version } from './tables';

/** A version that is not in the database yet, and the notes that hold it until it is. */
export interface Pending {
  readonly version: Version;
  readonly notes: readonly string[];
  /** Whether one of them holds this very version, and not an earlier one. */
  readonly isNoted: boolean;
}

interface Note extends Omit<Version, 'document'> {
  readonly format: number;
  readonly record: DocumentRecord;
  /** The digests of the files that the database has. */
  readonly stored: readonly string[];
  /** The others, in base64. */
  readonly files: Readonly<Record<string, string>>;
}

const PREFIX = 'rescue/';
/** No browser has room for more in a note. */
const MOST_BYTES = 4_000_000;

/** Gives the note's key, unless it was refused. */
export function leaveNote({ notes }: Stores, version: Version, storedDigests: readonly string[]): string | undefined {
  const { document, ...rest } = version;
  const { record, files } = pack(document);
  const stored = new Set(storedDigests.filter((key) => files.has(key)));
  const others = [...files].filter(([key]) => !stored.has(key));
  if (others.reduce((sum, [, { length }]) => sum + length, 0) > MOST_BYTES) return undefined;
  const inline = Object.fromEntries(others.map(([key, bytes]) => [key, toBase64(bytes)]));
  const note: Note = { ...rest, format: FORMAT, record, stored: [...stored], files: inline };
  const key = `${PREFIX}${version.stamp.writer}-${version.stamp.count}`;
  return notes.set(key, JSON.stringify(note)) ? key : undefined;
}

async function readNote({ notes, database }: Stores, key: string): Promise<Pending[]> {
  const { format, record, stored, files: inline, ...rest }: Note = JSON.parse(notes.get(key) ?? '{}');
  if (format !== FORMAT) return [];
  const files =
    stored.length > 0 ? await database.transact((transaction) => readFiles(transaction, stored)) : new Map();
  for (const [digest, base64] of Object.entries(inline)) files.set(digest, fromBase64(base64));
  return [{ version: { ...rest, document: unpack({ record, files }) }, notes: [key], isNoted: true }];
}

/** Oldest first. A note that cannot be read now stays for another time. */
export async function readNotes(stores: Stores): Promise<Pending[]> {
  const read = await Promise.all(stores.notes.keys(PREFIX).map((key) => readNote(stores, key).catch(() => [])));
  return read.flat().sort((a, b) => a.version.usedAt - b.version.usedAt);
}
