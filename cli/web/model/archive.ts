// What the browser keeps of the page's documents and their files. Where it refuses, they last until the page closes.
import { digest } from '../../../hardware/rig/base/digest';
import { type Files, newId, type ReelDocument } from './document';

/** Small texts, written at once. Without a text, `set` removes. It says whether it was allowed. */
export interface Notes {
  get(key: string): string | undefined;
  set(key: string, text: string | undefined): boolean;
  keys(): string[];
}

/** Large files, by their digests. Any of these may be refused. */
export interface Blobs {
  get(digest: string): Promise<Uint8Array | undefined>;
  set(digest: string, bytes: Uint8Array): Promise<void>;
  remove(digest: string): Promise<void>;
}

const DOCUMENT = 'document/';
const VARIABLE = 'variable/';
const FORMAT = 1;
/** Beyond these, the oldest that hold no work of the user's are forgotten. */
const MOST_DOCUMENTS = 12;
/** The stored history is cut to this many characters, since a browser allows a page only a few million. */
const HISTORY_ROOM = 500_000;

function withShortHistory(document: ReelDocument): ReelDocument {
  let room = HISTORY_ROOM;
  const fits = ({ text }: { text: string }, at: number): boolean => {
    room -= text.length;
    return at === 0 || room > 0;
  };
  const newest = (revisions: ReelDocument['history']): ReelDocument['history'] =>
    revisions.toReversed().filter(fits).reverse();
  return { ...document, history: newest(document.history), undone: newest(document.undone) };
}

function parsed(text: string | undefined): ReelDocument[] {
  try {
    const { format, document } = JSON.parse(text ?? '{}');
    return format === FORMAT && typeof document.text === 'string' && document.files ? [document] : [];
  } catch {
    return [];
  }
}

export class Archive {
  /** Whether something could not be stored. */
  isRefused = false;
  /** The documents that could not be stored, by id. */
  private readonly unstored = new Map<string, ReelDocument>();
  /** What this page last read or wrote, by id. */
  private readonly seen = new Map<string, string>();
  private readonly files = new Map<string, Uint8Array>();
  private writing: Promise<unknown> = Promise.resolve();
  private readonly digests = new WeakMap<Uint8Array, string>();

  constructor(
    readonly notes: Notes,
    private readonly blobs: Blobs,
  ) {}

  note(key: string, text: string | undefined): boolean {
    const isKept = this.notes.set(key, text);
    this.isRefused ||= !isKept;
    return isKept;
  }

  /** Newest first. */
  list(): ReelDocument[] {
    const stored = this.keysUnder(DOCUMENT).flatMap((key) => parsed(this.notes.get(key)));
    const all = [...stored.filter(({ id }) => !this.unstored.has(id)), ...this.unstored.values()];
    return all.sort((a, b) => b.storedAt - a.storedAt);
  }

  /** Call when a document of the list is opened. */
  claim({ id }: ReelDocument): void {
    this.seen.set(id, this.notes.get(DOCUMENT + id) ?? '');
  }

  /** If another tab has changed it meanwhile, it gets a new id, and both are kept. Gives the id. */
  store(document: ReelDocument): string {
    const stored = this.notes.get(DOCUMENT + document.id);
    const isContested = stored !== this.seen.get(document.id) && parsed(stored).some(({ isChanged }) => isChanged);
    const isSame = parsed(stored)[0]?.text === document.text;
    const kept = { ...document, id: isContested && !isSame ? newId() : document.id, storedAt: Date.now() };
    const text = JSON.stringify({ format: FORMAT, document: withShortHistory(kept) });
    this.unstored.delete(document.id);
    if (this.note(DOCUMENT + kept.id, text)) this.seen.set(kept.id, text);
    else this.unstored.set(kept.id, kept);
    return kept.id;
  }

  forget({ id, files }: ReelDocument): void {
    this.unstored.delete(id);
    this.notes.set(DOCUMENT + id, undefined);
    this.release(Object.values(files));
  }

  /** Runs an action once its files are safely stored, since a reload may follow at once. What it does not use is let go. */
  async withFiles(files: Files, action: () => void): Promise<void> {
    const digests = Object.values(this.storeFiles(files));
    await this.writing;
    try {
      action();
    } finally {
      this.release(digests);
    }
  }

  private release(digests: readonly string[]): void {
    const used = new Set(this.list().flatMap((other) => Object.values(other.files)));
    for (const key of this.keysUnder(VARIABLE)) used.add(this.notes.get(key) ?? '');
    for (const unused of digests.filter((file) => !used.has(file))) {
      this.files.delete(unused);
      this.blobs.remove(unused).catch(() => undefined);
    }
  }

  tidy(): void {
    for (const old of this.list().slice(MOST_DOCUMENTS)) if (!old.isChanged) this.forget(old);
  }

  /** Gives their digests. */
  storeFiles(files: Files): Record<string, string> {
    return Object.fromEntries([...files].map(([path, bytes]) => [path, this.storeFile(bytes)]));
  }

  /** Those that the browser has lost are left out. */
  async readFiles(digests: Readonly<Record<string, string>>): Promise<Map<string, Uint8Array>> {
    const files = new Map<string, Uint8Array>();
    for (const [path, key] of Object.entries(digests)) {
      const bytes = this.files.get(key) ?? (await this.blobs.get(key).catch(() => undefined));
      if (!bytes) continue;
      files.set(path, bytes);
      this.files.set(key, bytes);
    }
    return files;
  }

  storeVariable(variable: string, bytes: Uint8Array): void {
    this.note(VARIABLE + variable, this.storeFile(bytes));
  }

  readVariables(): Promise<Map<string, Uint8Array>> {
    const digests = this.keysUnder(VARIABLE).map((key) => [key.slice(VARIABLE.length), this.notes.get(key)]);
    return this.readFiles(Object.fromEntries(digests));
  }

  private storeFile(bytes: Uint8Array): string {
    const key = this.digests.get(bytes) ?? digest(bytes);
    this.digests.set(bytes, key);
    if (!this.files.has(key)) {
      this.files.set(key, bytes);
      const written = this.blobs.set(key, bytes).catch(() => {
        this.isRefused = true;
      });
      this.writing = Promise.all([this.writing, written]);
    }
    return key;
  }

  private keysUnder(prefix: string): string[] {
    return this.notes.keys().filter((key) => key.startsWith(prefix));
  }
}
