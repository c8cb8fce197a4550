// Format 1 had each document in a note, with whole texts for its history, and files in a database of their own.
import type { FirmwareImage } from '../../../hardware/hp48sx/image';
import { digest } from '../../../hardware/rig/base/digest';
import { counted } from '../../../hardware/rig/base/text';
import { linesIn } from '../../../hardware/rig/reel/words';
import { asDownloaded, atTick, type Identity, newDocument, revised, undone } from '../documents/document';
import { filesWithoutFirmware, textWithoutFirmware } from '../documents/firmware';
import type { Files } from '../documents/paths';
import type { Pending } from './rescue';
import type { Stores } from './stores';

/** The reel on the far side of a change. */
interface Revision {
  readonly text: string;
  readonly tick: number;
  readonly change: string;
}

interface OldDocument extends Identity {
  readonly id: string;
  readonly files: Readonly<Record<string, string>>;
  readonly text: string;
  readonly tick: number;
  readonly history: readonly Revision[];
  /** The next to redo is the last. */
  readonly undone: readonly Revision[];
  readonly isChanged: boolean;
  readonly storedAt: number;
}

export interface OldStorage {
  readonly documents: readonly Pending[];
  /** The one that was in use is the last. */
  readonly images: readonly FirmwareImage[];
  /** The notes that name nothing but an image. */
  readonly imageNotes: readonly string[];
}

const DOCUMENTS = 'document/';
const VARIABLES = 'variable/';

async function readFiles({ oldFiles }: Stores, digests: OldDocument['files']): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  for (const [path, key] of Object.entries(digests)) {
    const bytes = await oldFiles.get(key);
    if (bytes) files.set(path, bytes);
  }
  return files;
}

async function readDocument(stores: Stores, key: string, images: FirmwareImage[]): Promise<Pending> {
  const note = stores.notes.get(key) ?? '';
  const old: OldDocument = JSON.parse(note).document;
  const { id, name, rom, isGame, home } = old;
  const { firmware: _, ...chosen } = old.chosen;
  const { files, images: beside } = filesWithoutFirmware(await readFiles(stores, old.files));
  const redos = old.undone.toReversed();
  const [first, ...later] = [...old.history, old, ...redos].map(({ text, tick }) => ({
    ...textWithoutFirmware(text, name),
    tick,
  }));
  images.push(...beside, ...[first, ...later].flatMap((state) => state.images));
  const labels = [...old.history, ...redos].map(({ change }) => change.replace(/^the /, ''));
  // Format 1 forgot that a document held work once it was downloaded, so every one is taken to.
  let document = atTick(newDocument({ name, rom, isGame, chosen, home }, first.text, files, true), first.tick);
  for (const [at, { text, tick }] of later.entries()) document = revised(document, labels[at], { text, tick });
  for (const _redo of redos) document = undone(document);
  if (!old.isChanged) document = asDownloaded(document);
  const stamp = { writer: digest(note), count: 1 };
  const detail = counted(linesIn(document.text).length, 'line');
  return { version: { id, stamp, ancestors: [], usedAt: old.storedAt, detail, document }, notes: [key], isNoted: true };
}

/** What cannot be read now stays for another time. */
export async function readOldStorage(stores: Stores): Promise<OldStorage> {
  const { notes } = stores;
  const documents: Pending[] = [];
  const images: FirmwareImage[] = [];
  const imageNotes: string[] = [];
  for (const key of notes.keys(DOCUMENTS))
    await readDocument(stores, key, images).then(
      (pending) => documents.push(pending),
      () => {},
    );
  for (const key of notes.keys(VARIABLES)) {
    const files = await readFiles(stores, { [key]: notes.get(key) ?? '' }).catch(() => undefined);
    if (!files) continue;
    images.push(...filesWithoutFirmware(files).images);
    imageNotes.push(key);
  }
  return { documents, images, imageNotes };
}

/** The old files go once no note names them. */
export async function clearOldFiles({ notes, oldFiles }: Stores): Promise<void> {
  if (notes.keys(DOCUMENTS).length + notes.keys(VARIABLES).length === 0) await oldFiles.clear().catch(() => {});
}
