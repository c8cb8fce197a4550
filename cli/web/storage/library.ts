// The page's documents, as one tab sees them. The tab writes the one that it has open. What cannot be stored stays in
// memory, and in the list, until it can.
import { InputError } from '../../../hardware/rig/base/input-error';
import type { ReelDocument } from '../documents/document';
import { FirmwareShelf } from './firmware-shelf';
import { clearOldFiles, readOldStorage } from './format-1';
import { leaveNote, type Pending, readNotes } from './rescue';
import type { Lock, Stores } from './stores';
import {
  deleteVersion,
  includes,
  readSummaries,
  readVersion,
  type StoredSummary,
  type Summary,
  summaryOf,
  type Version,
  writeVersion,
} from './tables';

/** A stored document that is ready to be opened. */
export interface Checkout {
  readonly version: Version;
  /** Lets its lock go. Without one, another tab is its writer, and this is a copy. */
  readonly release?: () => void;
}

interface Open {
  version: Version;
  isUnchangedCopy: boolean;
  lock: ReturnType<Lock>;
}

/** Of documents that hold no work, only this many are kept. */
const MOST_WITHOUT_WORK = 12;

const newName = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');

export class Library {
  readonly firmware: FirmwareShelf;
  /** Why something is not stored, while it is not. */
  trouble?: 'full' | 'refused';
  private stored: readonly StoredSummary[] = [];
  /** By writer. */
  private readonly pending = new Map<string, Pending>();
  private open?: Open;
  private working: Promise<unknown> = Promise.resolve();

  constructor(private readonly stores: Stores) {
    this.firmware = new FirmwareShelf(stores.database);
  }

  /** Takes up what format 1 and closing pages have left in notes. */
  async start(): Promise<void> {
    const { stores } = this;
    await this.firmware.read();
    const old = await readOldStorage(stores);
    const hasImages = await this.firmware.add(old.images);
    if (hasImages) for (const key of old.imageNotes) stores.notes.set(key, undefined);
    for (const pending of [...old.documents, ...(await readNotes(stores))]) this.enqueue(pending);
    await this.flush();
    if (hasImages && old.documents.length + old.imageNotes.length > 0) await clearOldFiles(stores);
  }

  /** The last used first. */
  list(): Summary[] {
    const waiting = Array.from(this.pending.values(), ({ version }) => version);
    const isOutdated = ({ id, stamp }: Summary): boolean =>
      waiting.some((each) => each.id === id && includes(each, stamp));
    const all = [...this.stored.filter((summary) => !isOutdated(summary)), ...waiting.map(summaryOf)];
    return all.sort((a, b) => b.usedAt - a.usedAt);
  }

  /** Whether this is the open document, or the one that this tab had open before a reload. */
  isOwn(summary: Summary): boolean {
    const { open } = this;
    if (open) return summary.id === open.version.id && includes(open.version, summary.stamp);
    const { tab } = this.stores;
    const isMoved = this.list().some(({ stamp }) => stamp.writer === tab.get('writer'));
    return isMoved ? summary.stamp.writer === tab.get('writer') : summary.id === tab.get('open');
  }

  async checkOut(summary: Summary): Promise<Checkout> {
    const { database, lock } = this.stores;
    const release = await lock(summary.id, !this.open && this.isOwn(summary));
    const waiting = this.pending.get(summary.stamp.writer)?.version;
    const moved = this.stored.find(({ stamp }) => stamp.writer === summary.stamp.writer) ?? summary;
    const reading = waiting ?? database.transact((transaction) => readVersion(transaction, moved.id));
    const version = await Promise.resolve(reading).catch(() => undefined);
    if (version) return { version, release };
    release?.();
    throw new InputError(`${summary.name}: the browser no longer has it, or cannot read it`);
  }

  /** Makes a document the open one: a new one, or one that was checked out. */
  begin(document: ReelDocument, detail: string, checkout?: Checkout): void {
    this.open?.lock.then((release) => release?.());
    const stamp = { writer: newName(), count: 0 };
    const from = checkout?.version;
    const ancestors = from ? [from.stamp, ...from.ancestors] : [];
    const version = { id: from?.id ?? stamp.writer, stamp, ancestors, usedAt: 0, detail, document };
    const lock = checkout ? Promise.resolve(checkout.release) : this.stores.lock(version.id);
    this.open = { version, isUnchangedCopy: checkout !== undefined && !checkout.release, lock };
    this.noteOpen(version);
    if (this.open.isUnchangedCopy) return;
    this.store(this.open, document, detail);
    this.inTurn(() => this.tidy());
  }

  /** Stores the open document, if it has changed. A copy takes an id of its own once more than its tick has. */
  keep(document: ReelDocument, detail: string): void {
    const { open } = this;
    if (!open || document === open.version.document) return;
    if (open.isUnchangedCopy) {
      if (document.history === open.version.document.history) return;
      open.version = { ...open.version, ancestors: [] };
      open.isUnchangedCopy = false;
      this.moveTo(open, open.version.stamp.writer);
    }
    this.store(open, document, detail);
  }

  /** Call when the page may be about to close. Says whether all work that was not downloaded is safe. */
  rescue(): boolean {
    for (const [writer, { version, notes, isNoted }] of this.pending) {
      const stored = this.storedUnder(version);
      // A stored version without work may be tidied away, and its files with it.
      const key = isNoted ? undefined : leaveNote(this.stores, version, stored?.holdsWork ? stored.digests : []);
      if (!key) continue;
      this.dropNotes(notes);
      this.pending.set(writer, { version, notes: [key], isNoted: true });
    }
    return [...this.pending.values()].every(({ version, isNoted }) => isNoted || !summaryOf(version).isUnsaved);
  }

  /** The only way in which work is ever removed. */
  async forget(summary: Summary): Promise<void> {
    const isGone = await this.inTurn(() => this.remove(summary));
    if (!isGone) throw new InputError(`${summary.name} is open in another tab`);
    await this.flush();
  }

  /** Stores what waits, and learns what other tabs have done. */
  flush(): Promise<void> {
    return this.inTurn(async () => {
      const writers = [...this.pending.keys()];
      let trouble: Library['trouble'];
      for (const writer of writers) {
        await this.write(writer).catch((error: Error | null) => {
          trouble = error?.name === 'QuotaExceededError' ? 'full' : 'refused';
        });
      }
      this.trouble = trouble;
      // A write has read them already.
      if (writers.length > 0 && !trouble) return;
      this.stored = await this.stores.database.transact(readSummaries).catch(() => this.stored);
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.working.then(work);
    this.working = result.catch(() => {});
    return result;
  }

  private store(open: Open, document: ReelDocument, detail: string): void {
    const { stamp } = open.version;
    const usedAt = Math.max(Date.now(), (this.list()[0]?.usedAt ?? 0) + 1);
    open.version = { ...open.version, stamp: { ...stamp, count: stamp.count + 1 }, usedAt, detail, document };
    this.enqueue({ version: open.version, notes: [], isNoted: false });
    this.flush();
  }

  /** It takes the place of the waiting versions that it includes, and their notes stay until it is stored. */
  private enqueue(pending: Pending): void {
    const outdated = [...this.pending.values()].filter(({ version }) => includes(pending.version, version.stamp));
    for (const { version } of outdated) this.pending.delete(version.stamp.writer);
    const notes = [pending, ...outdated].flatMap((each) => each.notes);
    this.pending.set(pending.version.stamp.writer, { ...pending, notes });
  }

  private async write(writer: string): Promise<void> {
    const version = this.pending.get(writer)?.version;
    if (!version) return;
    const { id, stored } = await this.stores.database.transact(async (transaction) => ({
      id: await writeVersion(transaction, version),
      stored: await readSummaries(transaction),
    }));
    this.stored = stored;
    const latest = this.pending.get(writer);
    if (latest?.version === version) this.dequeue(latest);
    const { open } = this;
    if (open?.version.stamp.writer === writer && open.version.id !== id) this.moveTo(open, id);
  }

  private moveTo(open: Open, id: string): void {
    open.lock.then((release) => release?.());
    open.lock = this.stores.lock(id);
    open.version = { ...open.version, id };
    this.noteOpen(open.version);
  }

  private noteOpen({ id, stamp }: Version): void {
    this.stores.tab.set('open', id);
    this.stores.tab.set('writer', stamp.writer);
  }

  private storedUnder(version: Version): StoredSummary | undefined {
    return this.stored.find(({ id, stamp }) => id === version.id && includes(version, stamp));
  }

  private dequeue({ version, notes }: Pending): void {
    this.pending.delete(version.stamp.writer);
    this.dropNotes(notes);
  }

  private dropNotes(keys: readonly string[]): void {
    for (const key of keys) this.stores.notes.set(key, undefined);
  }

  /** Says whether it could, which it cannot while a tab has the document open. */
  private async remove(summary: Summary): Promise<boolean> {
    const { database, lock } = this.stores;
    const release = await lock(summary.id);
    if (!release) return false;
    const waiting = this.pending.get(summary.stamp.writer);
    const stored = waiting ? this.storedUnder(waiting.version) : summary;
    if (waiting) this.dequeue(waiting);
    try {
      if (stored) await database.transact((transaction) => deleteVersion(transaction, stored));
      this.stored = this.stored.filter(({ id }) => id !== stored?.id);
    } finally {
      release();
    }
    return true;
  }

  /** Removes documents that hold no work, if a later one has their name or there are many. */
  private async tidy(): Promise<void> {
    const names = new Set<string>();
    let withoutWork = 0;
    for (const summary of this.list()) {
      const name = JSON.stringify([summary.rom, summary.isGame, summary.name]);
      const isSpare = !summary.holdsWork && (names.has(name) || ++withoutWork > MOST_WITHOUT_WORK);
      const isCurrent = this.list().some(({ stamp }) => stamp === summary.stamp);
      if (isSpare && isCurrent && !this.isOwn(summary)) await this.remove(summary).catch(() => {});
      names.add(name);
    }
  }
}
