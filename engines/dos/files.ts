// Open files. A handle is an index into its program's table, in the PSP, which gives an index into DOS's own.
import { at, follow, writeWords } from './bytes';
import type { Computer } from './computer';
import type { Console, Stream } from './console';
import { type Drive, isFolder, lengthOf } from './drive';
import { Code, fail } from './errors';
import { type Folders, stampOf } from './folders';
import { deviceIn, folderOf } from './names';
import { PSP, USUAL_HANDLES } from './psp';

export enum Access {
  Read,
  Write,
  Both,
}

export const STDIN = 0;
export const STDOUT = 1;
const STREAMS: readonly (Stream | undefined)[] = [undefined, 'output', 'error'];
export const CLOSED = 0xff;
const ACCESS_BITS = 0x07;
const NOT_INHERITED = 0x80;

export interface OpenFile {
  path: string;
  /** Every device but CON is like NUL. */
  readonly device?: string;
  /** For the console as standard output or standard error. */
  readonly stream?: Stream;
  readonly mode: number;
  position: number;
  handles: number;
  isRaw: boolean;
  isWritten: boolean;
  /** A time that the program has set, which later writes keep. */
  stamp?: number;
}

const opened = (path: string, mode: number): OpenFile => {
  return { path, device: deviceIn(path), mode, position: 0, handles: 0, isRaw: false, isWritten: false };
};

export class Files {
  /** `psp` is the running program. The first five files are the standard ones. */
  readonly state: { psp: number; open: (OpenFile | null)[] } = {
    psp: 0,
    open: ['CON', 'CON', 'CON', 'AUX', 'PRN'].map((name, index) => ({
      ...opened(name, Access.Both),
      stream: STREAMS[index],
      handles: 1,
    })),
  };

  constructor(
    private readonly computer: Computer,
    private readonly drive: Drive,
    private readonly folders: Folders,
    private readonly console: Console,
  ) {}

  /** A program's table. */
  tableOf(psp: number = this.state.psp): Uint8Array {
    const { memory } = this.computer;
    return memory.read(follow(memory, at(psp, PSP.handleTable)), memory.word(at(psp, PSP.handleCount)));
  }

  find(handle: number): OpenFile | undefined {
    return this.state.open[this.tableOf()[handle]] ?? undefined;
  }

  get(handle: number): OpenFile {
    return this.find(handle) ?? fail(Code.InvalidHandle);
  }

  open(path: string, mode: number): number {
    const access = mode & ACCESS_BITS;
    if (access > Access.Both) fail(Code.InvalidAccess);
    if (deviceIn(path)) {
      if (!isFolder(this.drive.find(folderOf(path)))) fail(Code.PathNotFound);
    } else if (access !== Access.Read) this.folders.checkWritable(path);
    else if (isFolder(this.drive.get(path))) fail(Code.AccessDenied);
    return this.add(opened(path, mode));
  }

  create(path: string, attributes = 0): number {
    if (deviceIn(path)) return this.open(path, Access.Both);
    this.freeHandle();
    this.folders.createFile(path, attributes);
    return this.add(opened(path, Access.Both));
  }

  close(handle: number): void {
    const file = this.get(handle);
    const { open } = this.state;
    if (--file.handles <= 0) open[open.indexOf(file)] = null;
    if (!open.some((other) => other?.path === file.path && (other.mode & ACCESS_BITS) !== Access.Read))
      this.drive.close(file.path);
    this.setHandle(handle, CLOSED);
  }

  /** Gives the running program a table of this size, at this address. */
  moveTable(segment: number, offset: number, size: number): void {
    const { memory } = this.computer;
    const table = new Uint8Array(size).fill(CLOSED);
    table.set(this.tableOf().subarray(0, size));
    memory.write(at(segment, offset), table);
    writeWords(memory, at(this.state.psp, PSP.handleCount), size, offset, segment);
  }

  closeAll(): void {
    for (const [handle, index] of this.tableOf().slice().entries())
      if (this.state.open[index] && this.find(handle)) this.close(handle);
  }

  duplicate(handle: number, onto?: number): number {
    const file = this.get(handle);
    const copy = onto ?? this.freeHandle();
    if (copy >= this.tableOf().length) fail(Code.InvalidHandle);
    const index = this.state.open.indexOf(file);
    file.handles++;
    if (this.find(copy)) this.close(copy);
    this.setHandle(copy, index);
    return copy;
  }

  /** A second handle for a file, beyond those that a child inherits. The table must be that long. */
  keep(handle: number): number {
    return this.duplicate(handle, this.freeHandle(USUAL_HANDLES));
  }

  /** The entry that a child's table gets for one of this program's handles. */
  inherit(handle: number): number {
    const file = this.find(handle);
    if (!file || file.mode & NOT_INHERITED) return CLOSED;
    file.handles++;
    return this.state.open.indexOf(file);
  }

  noteRenamed(from: string, to: string): void {
    for (const file of this.state.open) if (file?.path === from) file.path = to;
  }

  sizeOf({ path, device }: OpenFile): number {
    const entry = device ? undefined : this.drive.find(path);
    return entry ? lengthOf(entry) : 0;
  }

  /** Not for the console, whose reader may have to wait. */
  read(file: OpenFile, length: number): Uint8Array {
    if ((file.mode & ACCESS_BITS) === Access.Write) fail(Code.AccessDenied);
    if (file.position >= this.sizeOf(file)) return new Uint8Array();
    const bytes = this.drive.read(this.drive.get(file.path), file.position, length);
    file.position += bytes.length;
    this.computer.charge(bytes.length);
    return bytes;
  }

  write(file: OpenFile, bytes: Uint8Array): number {
    if ((file.mode & ACCESS_BITS) === Access.Read) fail(Code.AccessDenied);
    if (file.device === 'CON') this.console.write(bytes, file.stream);
    if (file.device) return bytes.length;
    const size = this.sizeOf(file);
    const count = this.drive.write(file.path, file.position, bytes, file.stamp ?? stampOf(this.computer.clock));
    this.computer.charge(Math.max(count, (this.sizeOf(file) - size) >> 6));
    file.position += count;
    file.isWritten = true;
    return count;
  }

  private freeHandle(least = 0): number {
    const handle = this.tableOf().indexOf(CLOSED, least);
    const isFull = this.state.open.length === CLOSED && !this.state.open.includes(null);
    return handle < 0 || isFull ? fail(Code.TooManyOpenFiles) : handle;
  }

  private add(file: OpenFile): number {
    const { open } = this.state;
    const handle = this.freeHandle();
    const index = open.includes(null) ? open.indexOf(null) : open.length;
    open[index] = { ...file, handles: 1 };
    this.setHandle(handle, index);
    return handle;
  }

  private setHandle(handle: number, index: number): void {
    const { memory } = this.computer;
    memory.setByte(follow(memory, at(this.state.psp, PSP.handleTable)) + handle, index);
  }
}
