// The one record of what a run has read. It is plain data, so it comes back from any thread. What may be pruned or
// overwritten, what is watched, what the last pass keeps and what the page is served all follow from it.

import { resolve } from 'node:path';
import type { FileRole, FolderEntry } from '../../hardware/rig/contract/host';
import type { Context } from '../host/context';

export interface FileReading {
  readonly role: FileRole;
  /** As it was when the run asked for it, there or not. Nothing if the reel only names it, further on. */
  readonly version?: string;
  /** The variable of the environment that named it. */
  readonly variable?: string;
}

/** A look into a folder, for one name or for many. */
export interface Listing {
  /** The drive, and the place in it. */
  readonly root: string;
  readonly place: readonly string[];
  /** A regular expression's source and flags. */
  readonly pattern: readonly [string, string];
  readonly entries: readonly FolderEntry[];
}

/** Paths are absolute. */
export interface Readings {
  readonly files: Map<string, FileReading>;
  /** By `keyOf`. */
  readonly listings: Map<string, Listing>;
  /** The folders that were drives. */
  readonly drives: Set<string>;
}

export const newReadings = (): Readings => ({ files: new Map(), listings: new Map(), drives: new Set() });

export function keyOf({ root, place, pattern }: Omit<Listing, 'entries'>): string {
  return JSON.stringify([root, place, pattern]);
}

/** The first version counts, and a file that is an input anywhere is never merely golden. */
export function noteFile({ files }: Readings, path: string, reading: FileReading): void {
  const known = files.get(resolve(path));
  files.set(resolve(path), { ...reading, ...known, role: known?.role === 'input' ? 'input' : reading.role });
}

/** Each entry that a run has seen in a folder, by its path. */
export function entriesSeen({ listings }: Readings): Map<string, FolderEntry> {
  return new Map(
    [...listings.values()].flatMap(({ root, place, entries }) =>
      entries.map((entry) => [resolve(root, ...place, entry.name), entry] as const),
    ),
  );
}

/** From now on, this thread writes to none of these files but to update a golden one. */
export function protect(context: Context, all: Iterable<Readings>): void {
  const joined = newReadings();
  for (const { files } of all) for (const [path, reading] of files) noteFile(joined, path, reading);
  for (const [path, { role }] of joined.files) context.inputs.note(path, role);
}
