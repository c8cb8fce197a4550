// What is open on the page. It is plain data, so that it can be stored.

/** The reel as it was before a change. */
export interface Revision {
  readonly text: string;
  readonly tick: number;
  /** What the change was, as in "the cut at tick 12". */
  readonly change: string;
}

export interface ReelDocument {
  id: string;
  /** The reel's file name, or that of the file or game that it was begun from. */
  readonly name: string;
  readonly rom: string;
  /** A game was begun on the page, and keeps its progress. Anything else was opened as a reel. */
  readonly isGame: boolean;
  /** The options that were chosen, by name. */
  readonly chosen: Readonly<Record<string, string>>;
  /** The folder among its files that the reel is in. */
  readonly home: string;
  /** The digest of each of its files, by path. */
  files: Readonly<Record<string, string>>;
  text: string;
  tick: number;
  history: Revision[];
  /** What has been undone, and can be done again. */
  undone: Revision[];
  /** Whether it holds work that has not been downloaded. */
  isChanged: boolean;
  /** When it was last stored, in milliseconds. */
  storedAt: number;
}

/** By path, with `/` between folders. */
export type Files = ReadonlyMap<string, Uint8Array>;

export const newId = (): string => Math.random().toString(36).slice(2);

export function newDocument(
  parts: Pick<ReelDocument, 'name' | 'rom' | 'isGame' | 'chosen' | 'home' | 'text'>,
): ReelDocument {
  return { ...parts, id: newId(), files: {}, tick: 0, history: [], undone: [], isChanged: false, storedAt: 0 };
}
