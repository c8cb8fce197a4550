// Drive C: is the host's folder, read-only, with an overlay in memory (`layer`) that takes every change. Left out:
// sectors and sharing.
import { textOf } from './bytes';
import { type Content, readContent, resize, sizeOf, writeContent } from './content';
import { Code, fail } from './errors';
import { HostFiles, type HostFolder, type Origin } from './host-files';
import { folderOf, joined, nameIn } from './names';

export enum Attribute {
  ReadOnly = 0x01,
  Hidden = 0x02,
  System = 0x04,
  Label = 0x08,
  Folder = 0x10,
  Archive = 0x20,
  Device = 0x40,
}

export const CHANGEABLE: number = Attribute.ReadOnly | Attribute.Hidden | Attribute.System | Attribute.Archive;
/** The folder, which no program can name, of the files that were deleted while they were open. */
export const DELETED = '|';
/** What a program has open when it has made a volume label. Nothing is there. */
export const LABEL_PATH: string = joined(DELETED, 'LABEL');

export const SECTOR_BYTES = 512;
export const CLUSTER_BYTES = 2048;
export const CLUSTERS: number = (64 * 1024 * 1024) / CLUSTER_BYTES;
/** Of files and folders in the layer. */
const MOST_ENTRIES = 8192;
/** The timestamp of the host's files: midnight on 1 January 1990, as `date << 16 | time`. */
const HOST_STAMP: number = ((10 << 9) | (1 << 5) | 1) << 16;

/** A directory entry. A file has an `origin` on the host until it is written, and `content` from then on. */
export interface Entry {
  attributes: number;
  stamp: number;
  readonly size: number;
  readonly origin?: Origin;
  readonly content?: Content;
  /** Whether it has been made or written since it was last closed, and so may be half done. */
  readonly isUnclosed?: boolean;
  /** Whether the program chose its stamp. */
  readonly isDated?: boolean;
  /** The host's names, if there are two that differ only by case. */
  readonly clash?: string;
}

export const isFolder = (entry: Entry | undefined): boolean => ((entry?.attributes ?? 0) & Attribute.Folder) !== 0;
export const lengthOf = ({ content, size }: Entry): number => (content ? sizeOf(content) : size);
const clustersFor = (bytes: number): number => Math.ceil(bytes / CLUSTER_BYTES);
const clustersOf = (entry?: Entry | null): number => (entry?.content ? clustersFor(lengthOf(entry)) : 0);

const ROOT: Entry = Object.freeze({ attributes: Attribute.Folder, stamp: HOST_STAMP, size: 0, origin: '' });

export class Drive {
  /** In the layer, `null` hides a file of the host's. `listed` saves sorting a folder again at each step of a search. */
  readonly state: {
    layer: Record<string, Entry | null>;
    entries: number;
    clusters: number;
    listed?: { readonly folder: string; readonly names: readonly string[] };
  } = { layer: {}, entries: 0, clusters: 0 };
  readonly host: HostFiles;
  private readonly unlisted = new Map<string, Entry>();

  constructor(
    folder: HostFolder | undefined,
    private readonly refuse: (message: string) => never,
  ) {
    this.host = new HostFiles(folder);
  }

  /** A file that can be opened where the host has none, but that no search finds. */
  addUnlisted(path: string, bytes: Uint8Array): void {
    const origin = this.host.adopt(bytes);
    this.unlisted.set(path, { attributes: Attribute.Archive, stamp: HOST_STAMP, size: bytes.length, origin });
  }

  /** The caller must not change the entry. */
  find(path: string): Entry | undefined {
    if (path === '') return ROOT;
    return Object.hasOwn(this.state.layer, path) ? (this.state.layer[path] ?? undefined) : this.beneath(path);
  }

  /** Like `find`, but fails if there is no entry. */
  get(path: string): Entry {
    const entry = this.find(path) ?? fail(isFolder(this.find(folderOf(path))) ? Code.FileNotFound : Code.PathNotFound);
    return entry.clash ? this.refuseClash(entry.clash) : entry;
  }

  /** Sorted. */
  namesIn(folder: string): readonly string[] {
    const { state } = this;
    if (state.listed?.folder === folder) return state.listed.names;
    const origin = this.find(folder)?.origin;
    const made = Object.keys(state.layer).filter((path) => folderOf(path) === folder);
    const all = new Set([...(origin === undefined ? [] : this.host.entriesIn(origin).keys()), ...made.map(nameIn)]);
    const names = [...all].filter((name) => state.layer[joined(folder, name)] !== null).sort();
    state.listed = Object.freeze({ folder, names });
    return names;
  }

  read(entry: Entry, start = 0, length: number = lengthOf(entry)): Uint8Array {
    if (entry.content) return readContent(entry.content, start, length);
    return this.host.read(entry.origin as Origin).subarray(start, start + length);
  }

  /** Makes an empty file or folder, in place of any that is there. */
  create(path: string, attributes: number, stamp: number): void {
    if (!isFolder(this.find(folderOf(path)))) fail(Code.PathNotFound);
    const file = attributes & Attribute.Folder ? undefined : { content: [], isUnclosed: true };
    this.put(path, { attributes, stamp, size: 0, ...file });
  }

  /** Whether any file could grow by so much. */
  hasRoom(bytes: number): boolean {
    return this.state.clusters + clustersFor(bytes) <= CLUSTERS;
  }

  /** Gives the count of bytes that there was room for. Quirk: writing nothing makes the file end there. */
  write(path: string, start: number, text: string, stamp: number): number {
    const { state } = this;
    const entry = this.find(path) ?? fail(Code.AccessDenied);
    const room = CLUSTER_BYTES * (CLUSTERS - state.clusters + clustersOf(entry));
    const fitting = start + text.length <= room ? text : text.slice(0, Math.max(0, room - start));
    if (isFolder(entry) || start > room || lengthOf(entry) > room || (fitting === '' && text !== '')) return 0;
    const content = entry.content ?? [];
    if (!entry.content) writeContent(content, 0, textOf(this.read(entry)));
    const attributes = entry.attributes | Attribute.Archive;
    const isNoted = entry.isUnclosed && !entry.isDated && entry.stamp === stamp && entry.attributes === attributes;
    if (!isNoted) this.put(path, { attributes, stamp, size: 0, content, isUnclosed: true });
    state.clusters -= clustersFor(sizeOf(content));
    if (text === '') resize(content, start);
    else writeContent(content, start, fitting);
    state.clusters += clustersFor(sizeOf(content));
    return fitting.length;
  }

  change(path: string, changes: Partial<Pick<Entry, 'attributes' | 'stamp' | 'isDated'>>): void {
    this.put(path, { ...this.get(path), ...changes });
  }

  close(path: string): void {
    const entry = this.state.layer[path];
    if (entry?.isUnclosed) this.put(path, { ...entry, isUnclosed: false });
  }

  remove(path: string): void {
    for (const inner of this.layerBelow(path)) this.put(inner, undefined);
    this.put(path, this.beneath(path) ? null : undefined);
  }

  move(from: string, to: string): void {
    const moved = this.layerBelow(from).map((path) => [to + path.slice(from.length), this.state.layer[path]] as const);
    const entry = this.get(from);
    // A moved file counts as written, so read it now: if the host cannot supply it, the run must stop here.
    if (!isFolder(entry)) this.read(entry, 0, 0);
    this.put(to, entry);
    this.remove(from);
    for (const [path, inner] of moved) this.put(path, inner);
  }

  /** What the host has at a path, whatever the layer has there. */
  beneath(path: string): Entry | undefined {
    const folder = this.find(folderOf(path));
    if (folder?.origin === undefined || !isFolder(folder)) return undefined;
    if (folder.clash) this.refuseClash(folder.clash);
    const found = this.host.named(folder.origin, nameIn(path));
    if (found.length === 0) return this.unlisted.get(path);
    const [{ hostName, isFolder: isAFolder, size }] = found;
    const clash = found.length > 1 ? found.map((entry) => entry.hostName).join(' and ') : undefined;
    const attributes = isAFolder ? Attribute.Folder : Attribute.Archive;
    return { attributes, stamp: HOST_STAMP, size, origin: `${folder.origin}/${hostName}`, clash };
  }

  private layerBelow(folder: string): string[] {
    return Object.keys(this.state.layer).filter((path) => path.startsWith(`${folder}\\`));
  }

  private put(path: string, entry: Entry | null | undefined): void {
    const { state } = this;
    const old = state.layer[path];
    const growth = Number(entry !== undefined) - Number(old !== undefined);
    if (state.entries + growth > MOST_ENTRIES && growth > 0) fail(Code.AccessDenied);
    state.entries += growth;
    state.clusters += clustersOf(entry) - clustersOf(old);
    if (!old || !entry) state.listed = undefined;
    if (entry === undefined) delete state.layer[path];
    else state.layer[path] = entry;
  }

  private refuseClash(names: string): never {
    this.refuse(`${names} on the drive differ only by case, so DOS cannot tell them apart; rename one`);
  }
}
