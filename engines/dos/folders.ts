// The rules for names on the drive: the current folder, searches, and what may be made, removed or renamed.
import { writeText } from './bytes';
import type { Clock, Computer } from './computer';
import { Attribute, CHANGEABLE, type Drive, type Entry, isFolder } from './drive';
import { Code, fail, Locus } from './errors';
import { cdsOf, DATA, inData } from './layout';
import { DRIVE_C, deviceIn, folderOf, joined, LONGEST_FOLDER, matches, nameIn, toFcbName } from './names';
import { resolve } from './paths';
import { timeOn } from './time-of-day';

const SHOWN_ON_REQUEST: number = Attribute.Hidden | Attribute.System | Attribute.Folder;
const IGNORED_BY_SEARCHES: number = Attribute.ReadOnly | Attribute.Archive | Attribute.Device;
const MOST_PATH_IDS = 0xffff;
/** Where the label is in the media ID. */
const LABEL_OFFSET = 4;

const isLabelSearch = (attributes: number): boolean => (attributes & ~IGNORED_BY_SEARCHES) === Attribute.Label;
export const isMatchedBy = ({ attributes }: Entry, wanted: number): boolean =>
  (attributes & SHOWN_ON_REQUEST & ~wanted) === 0;

/** What a path becomes when a file or a folder is renamed. */
export const afterRename = (path: string, from: string, to: string): string =>
  `${path}\\`.startsWith(`${from}\\`) ? to + path.slice(from.length) : path;

export interface Found {
  readonly name: string;
  readonly entry: Entry;
}

/** `date << 16 | time`, each packed as in a directory entry. */
export function stampOf(clock: Clock): number {
  const { year, month, day } = clock.date;
  const { hours, minutes, seconds } = timeOn(clock);
  const time = (hours << 11) | (minutes << 5) | (seconds >> 1);
  return 0x10000 * (((year - 1980) << 9) | (month << 5) | day) + time;
}

export class Folders {
  readonly state: { current: string; pathsById: string[]; nextId: number; label?: Found } = {
    current: '',
    pathsById: [],
    nextId: 0,
  };

  constructor(
    private readonly drive: Drive,
    private readonly computer: Computer,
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
    let index = state.pathsById.indexOf(path);
    if (index < 0) {
      index = state.nextId++ % MOST_PATH_IDS;
      state.pathsById[index] = path;
    }
    return index + 1;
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
    if (isLabelSearch(attributes)) return undefined;
    const device = attributes & Attribute.Label ? undefined : deviceIn(pattern);
    if (device) return last ? undefined : this.madeNow(device, Attribute.Device);
    // Every folder but the root starts with these two. Leave out those that the search has passed.
    const dots = folder ? ['.', '..'].slice(['', '.', '..', last].indexOf(last)) : [];
    for (const names of [dots, drive.namesIn(folder)]) {
      for (const name of names) {
        if ((names !== dots && name <= last && !last.startsWith('.')) || !matches(nameIn(pattern), name)) continue;
        const entry =
          names === dots ? { ...home, attributes: Attribute.Folder } : (drive.find(joined(folder, name)) as Entry);
        if (isMatchedBy(entry, attributes)) return { name, entry };
      }
    }
    return undefined;
  }

  searchAll(pattern: string, attributes: number): Found[] {
    const all: Found[] = [];
    const next = (): Found | undefined => this.search(pattern, attributes, all.at(-1)?.name);
    for (let found = next(); found; found = next()) all.push(found);
    return all;
  }

  /** The volume label is in the root. A search for nothing else finds it from any folder. */
  findLabel(pattern: string, attributes: number): Found | undefined {
    const { label } = this.state;
    const isSought = isLabelSearch(attributes) || (attributes & Attribute.Label && folderOf(pattern) === '');
    return label && isSought && matches(nameIn(pattern), label.name) ? label : undefined;
  }

  setLabel(name: string | undefined): void {
    this.state.label = name === undefined ? undefined : this.madeNow(name, Attribute.Label | Attribute.Archive);
    writeText(this.computer.memory, inData(DATA.mediaId + LABEL_OFFSET), toFcbName(name ?? 'NO NAME'));
  }

  enter(path: string): void {
    if (!isFolder(this.drive.find(path)) || path.length > LONGEST_FOLDER) fail(Code.PathNotFound);
    this.setCurrent(path);
  }

  make(path: string): void {
    if (path.length > LONGEST_FOLDER || this.isTaken(path)) fail(Code.AccessDenied);
    this.drive.create(path, Attribute.Folder, stampOf(this.computer.clock));
  }

  removeFolder(path: string): void {
    if (path === this.state.current) fail(Code.CurrentFolder);
    if (!this.isTaken(path)) fail(Code.PathNotFound);
    if (path === '' || !isFolder(this.drive.find(path)) || this.drive.namesIn(path).length > 0) fail(Code.AccessDenied);
    this.drive.remove(path);
  }

  /** Empties the file if it is there. A hidden or system file must be given that attribute again. */
  createFile(path: string, attributes = 0): void {
    if (attributes & ~(CHANGEABLE | Attribute.Label)) fail(Code.AccessDenied, Locus.Unknown);
    if (attributes & Attribute.Label) {
      if (this.state.label) fail(Code.AccessDenied);
      this.setLabel(nameIn(path));
      return;
    }
    const old = this.drive.find(path);
    if (old) this.checkWritable(path);
    if (old && !isMatchedBy(old, attributes)) fail(Code.AccessDenied);
    this.drive.create(path, attributes | Attribute.Archive, stampOf(this.computer.clock));
  }

  checkWritable(path: string): void {
    const isDevice = deviceIn(path) && this.isTaken(path);
    if (isDevice || this.drive.get(path).attributes & (Attribute.ReadOnly | Attribute.Folder)) fail(Code.AccessDenied);
  }

  /** A folder can be renamed, but not moved. */
  rename(from: string, to: string): void {
    const { drive, state } = this;
    if (from === state.current) fail(Code.CurrentFolder);
    if (from === '' || !this.isTaken(from)) fail(Code.FileNotFound);
    if (deviceIn(from) || this.isTaken(to)) fail(Code.AccessDenied);
    const current = afterRename(state.current, from, to);
    const isTooLong = Math.max(to.length, current.length) > LONGEST_FOLDER;
    if (isFolder(drive.get(from)) && (isTooLong || folderOf(from) !== folderOf(to))) fail(Code.AccessDenied);
    drive.move(from, to);
    this.setCurrent(current);
    state.pathsById = state.pathsById.map((path) => afterRename(path, from, to));
  }

  /** Whether a file, a folder or a device has this name. Its folder must exist. */
  isTaken(path: string): boolean {
    if (!isFolder(this.drive.find(folderOf(path)))) fail(Code.PathNotFound);
    return deviceIn(path) !== undefined || this.drive.find(path) !== undefined;
  }

  private setCurrent(path: string): void {
    this.state.current = path;
    writeText(this.computer.memory, cdsOf(DRIVE_C), `C:\\${path}\0`);
  }

  private madeNow(name: string, attributes: number): Found {
    return { name, entry: { attributes, stamp: stampOf(this.computer.clock), size: 0 } };
  }
}
