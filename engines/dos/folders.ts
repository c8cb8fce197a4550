// The rules for names on the drive: the current folder, searches, and what may be made, removed or renamed.
import type { Clock } from './computer';
import { Attribute, type Drive, type Entry, isFolder } from './drive';
import { Code, fail } from './errors';
import { deviceIn, folderOf, joined, LONGEST_FOLDER, matches, nameIn, resolve } from './names';

const SHOWN_ON_REQUEST: number = Attribute.Hidden | Attribute.System | Attribute.Folder;
const MOST_PATH_IDS = 4096;

export interface Found {
  readonly name: string;
  readonly entry: Entry;
}

/** `date << 16 | time`, each packed as in a directory entry. */
export function stampOf({ date: { year, month, day }, hundredths }: Clock): number {
  const seconds = Math.floor(hundredths / 100);
  const time = ((seconds / 3600) << 11) | (((seconds / 60) % 60) << 5) | ((seconds % 60) >> 1);
  return 0x10000 * (((year - 1980) << 9) | (month << 5) | day) + time;
}

export class Folders {
  readonly state: { current: string; pathsById: string[]; nextId: number } = { current: '', pathsById: [], nextId: 0 };

  constructor(
    private readonly drive: Drive,
    private readonly clock: Clock,
  ) {}

  resolve(text: string, allowsWildcards = false): string {
    return resolve(text, this.state.current, allowsWildcards);
  }

  /**
   * A 16-bit ID for a path, which fits the reserved bytes of an FCB or a DTA. Programs never release one, so the oldest
   * is reused when they run out.
   */
  idOf(path: string): number {
    const { state } = this;
    if (!state.pathsById.includes(path)) state.pathsById[state.nextId++ % MOST_PATH_IDS] = path;
    return state.pathsById.indexOf(path) + 1;
  }

  pathWithId(id: number): string | undefined {
    return this.state.pathsById[id - 1];
  }

  /** The first match after the name `last`, so that files which come and go meanwhile upset nothing. */
  search(pattern: string, attributes: number, last = ''): Found | undefined {
    const { drive } = this;
    const folder = folderOf(pattern);
    const home = drive.find(folder);
    if (!home || !isFolder(home)) fail(Code.PathNotFound);
    const device = deviceIn(pattern);
    if (device) return last ? undefined : { name: device, entry: { ...home, attributes: Attribute.Device } };
    if (attributes === Attribute.Label) return undefined;
    // Every folder but the root starts with these two. Leave out those that the search has passed.
    const dots = folder ? ['.', '..'].slice(['', '.', '..', last].indexOf(last)) : [];
    for (const names of [dots, drive.namesIn(folder)]) {
      for (const name of names) {
        if ((names !== dots && name <= last && !last.startsWith('.')) || !matches(nameIn(pattern), name)) continue;
        const entry = names === dots ? home : (drive.find(joined(folder, name)) as Entry);
        if ((entry.attributes & SHOWN_ON_REQUEST & ~attributes) === 0) return { name, entry };
      }
    }
    return undefined;
  }

  enter(path: string): void {
    if (!isFolder(this.drive.find(path)) || path.length > LONGEST_FOLDER) fail(Code.PathNotFound);
    this.state.current = path;
  }

  make(path: string): void {
    if (this.drive.find(path) || deviceIn(path)) fail(Code.AccessDenied);
    if (path.length > LONGEST_FOLDER) fail(Code.PathNotFound);
    this.drive.create(path, Attribute.Folder, stampOf(this.clock));
  }

  removeFolder(path: string): void {
    if (!isFolder(this.drive.find(path))) fail(Code.PathNotFound);
    if (path === this.state.current) fail(Code.CurrentFolder);
    if (path === '' || this.drive.namesIn(path).length > 0) fail(Code.AccessDenied);
    this.drive.remove(path);
  }

  /** Empties the file if it is there. */
  createFile(path: string, attributes = 0): void {
    const forbidden = Attribute.Folder | Attribute.Label;
    if (this.drive.find(path)) this.checkWritable(path);
    if (attributes & forbidden) fail(Code.AccessDenied);
    this.drive.create(path, (attributes & 0x07) | Attribute.Archive, stampOf(this.clock));
  }

  checkWritable(path: string): void {
    if (this.drive.get(path).attributes & (Attribute.ReadOnly | Attribute.Folder)) fail(Code.AccessDenied);
  }

  removeFile(path: string): void {
    this.checkWritable(path);
    this.drive.remove(path);
  }

  /** A folder can be renamed, but not moved. */
  rename(from: string, to: string): void {
    const { drive } = this;
    const isInUse = from === '' || `${this.state.current}\\`.startsWith(`${from}\\`);
    if (isFolder(drive.get(from)) && (isInUse || folderOf(from) !== folderOf(to))) fail(Code.AccessDenied);
    if (!isFolder(drive.find(folderOf(to)))) fail(Code.PathNotFound);
    if (drive.find(to) || deviceIn(to)) fail(Code.AccessDenied);
    drive.move(from, to);
  }
}
