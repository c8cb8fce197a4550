// What the page needs of a browser's storage. A user may have forbidden any of it, and any of it may be full.

export interface Transaction {
  get<T>(key: string): Promise<T | undefined>;
  /** The keys that start so. */
  keys(prefix: string): Promise<string[]>;
  put(key: string, value: unknown): void;
  delete(key: string): void;
}

export interface Database {
  /** All of the work is stored or none of it, and no other tab's comes between. It may await only the transaction. */
  transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
}

/** Small texts, written at once. Without a text, `set` removes. It says whether it was allowed. */
export interface Notes {
  get(key: string): string | undefined;
  set(key: string, text: string | undefined): boolean;
  keys(prefix: string): string[];
}

/** Gives a function that lets the name go, or nothing if another tab has it. A page that closes lets all go. */
export type Lock = (name: string, waits?: boolean) => Promise<(() => void) | undefined>;

/** The files of format 1, by their digests. */
export interface OldFiles {
  get(digest: string): Promise<Uint8Array | undefined>;
  clear(): Promise<void>;
}

export interface Stores {
  readonly database: Database;
  readonly notes: Notes;
  /** What lasts across a reload of this tab alone. */
  readonly tab: Notes;
  readonly lock: Lock;
  readonly oldFiles: OldFiles;
}

export async function valuesUnder<T>(transaction: Transaction, prefix: string): Promise<T[]> {
  const keys = await transaction.keys(prefix);
  return Promise.all(keys.map((key) => transaction.get<T>(key) as Promise<T>));
}
