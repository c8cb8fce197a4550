// The documents in the database. Each has a `summary/ID` for lists and a `document/ID`, and shares `file/DIGEST` with others.
import { isUnsaved, type ReelDocument } from '../documents/document';
import { type DocumentRecord, pack, unpack } from './records';
import { type Transaction, valuesUnder } from './stores';

export const FORMAT = 2;

/** Each opening of a document is a new writer, which counts its versions. */
export interface Stamp {
  readonly writer: string;
  readonly count: number;
}

/** One state of a document, on its way into the database. */
export interface Version {
  readonly id: string;
  readonly stamp: Stamp;
  /** The versions that this writer went on from. */
  readonly ancestors: readonly Stamp[];
  /** When it was last used, in milliseconds. */
  readonly usedAt: number;
  /** What tells it from others of its name. */
  readonly detail: string;
  readonly document: ReelDocument;
}

export interface Summary extends Pick<Version, 'id' | 'stamp' | 'usedAt' | 'detail'> {
  readonly name: string;
  readonly rom: string;
  readonly isGame: boolean;
  readonly holdsWork: boolean;
  readonly isUnsaved: boolean;
}

export interface StoredSummary extends Summary {
  readonly format: number;
  readonly digests: readonly string[];
}

export function summaryOf({ id, stamp, usedAt, detail, document }: Version): Summary {
  const { name, rom, isGame, holdsWork } = document;
  return { id, stamp, usedAt, detail, name, rom, isGame, holdsWork, isUnsaved: isUnsaved(document) };
}

/** Whether a version has all that was in the one with this stamp. */
export function includes({ stamp, ancestors }: Version, { writer, count }: Stamp): boolean {
  return [stamp, ...ancestors].some((own) => own.writer === writer && own.count >= count);
}

export async function readSummaries(transaction: Transaction): Promise<StoredSummary[]> {
  return (await valuesUnder<StoredSummary>(transaction, 'summary/')).filter(({ format }) => format === FORMAT);
}

export async function readFiles(
  transaction: Transaction,
  digests: readonly string[],
): Promise<Map<string, Uint8Array>> {
  const found = await Promise.all(digests.map((key) => transaction.get<Uint8Array>(`file/${key}`)));
  return new Map(digests.flatMap((key, at) => (found[at] ? [[key, found[at]]] : [])));
}

export async function readVersion(transaction: Transaction, id: string): Promise<Version | undefined> {
  const summary = await transaction.get<StoredSummary>(`summary/${id}`);
  const record = await transaction.get<DocumentRecord>(`document/${id}`);
  if (!summary || !record) return undefined;
  const { stamp, usedAt, detail, digests } = summary;
  const document = unpack({ record, files: await readFiles(transaction, digests) });
  return { id, stamp, ancestors: [], usedAt, detail, document };
}

async function deleteUnused(transaction: Transaction, digests: readonly string[]): Promise<void> {
  if (digests.length === 0) return;
  const summaries = await valuesUnder<StoredSummary>(transaction, 'summary/');
  const used = new Set(summaries.flatMap((summary) => summary.digests));
  for (const key of digests) if (!used.has(key)) transaction.delete(`file/${key}`);
}

/**
 * Stores a version, and gives the id that it is under. It replaces only a version that it includes: beside any other it
 * takes a new id. Storing it twice does no harm.
 */
export async function writeVersion(transaction: Transaction, version: Version): Promise<string> {
  const { id, stamp } = version;
  const old = await transaction.get<StoredSummary>(`summary/${id}`);
  if (old?.stamp.writer === stamp.writer && old.stamp.count >= stamp.count) return id;
  if (old && !includes(version, old.stamp))
    return writeVersion(transaction, { ...version, id: `${id}-${stamp.writer}` });
  const { record, files } = pack(version.document);
  const present = new Set(await transaction.keys('file/'));
  // A view would be stored with the whole of its buffer.
  for (const [key, bytes] of files)
    if (!present.has(`file/${key}`)) transaction.put(`file/${key}`, new Uint8Array(bytes));
  transaction.put(`document/${id}`, record);
  transaction.put(`summary/${id}`, { ...summaryOf(version), format: FORMAT, digests: [...files.keys()] });
  await deleteUnused(transaction, old?.digests.filter((key) => !files.has(key)) ?? []);
  return id;
}

/** It stays if it has changed since the summary was read. */
export async function deleteVersion(transaction: Transaction, { id, stamp }: Summary): Promise<void> {
  const old = await transaction.get<StoredSummary>(`summary/${id}`);
  if (old?.stamp.writer !== stamp.writer || old.stamp.count > stamp.count) return;
  transaction.delete(`summary/${id}`);
  transaction.delete(`document/${id}`);
  await deleteUnused(transaction, old.digests);
}
