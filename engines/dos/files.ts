// Open files. A handle is an index into the program's job file table (JFT), which its PSP points to. Each byte of the
// JFT is an index into DOS's system file table (SFT), or `CLOSED`.
import { at, follow, writeWords } from './bytes';
import type { Computer } from './computer';
import type { Console, Stream } from './console';
import { type Drive, isFolder, lengthOf } from './drive';
import { Code, fail } from './errors';
import { type Folders, stampOf } from './folders';
import { deviceIn, folderOf } from './names';
import { DEFAULT_JFT_SIZE, PSP } from './psp';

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

/** An entry of the SFT. */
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
  /** `psp` is the running program's. The SFT starts with the five standard files. */
  readonly state: { psp: number; sft: (OpenFile | null)[] } = {
    psp: 0,
    sft: ['CON', 'CON', 'CON', 'AUX', 'PRN'].map((name, index) => ({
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

  /** A view of memory, and not a copy. */
  jftOf(psp: number = this.state.psp): Uint8Array {
    const { memory } = this.computer;
    return memory.read(follow(memory, at(psp, PSP.jftPointer)), memory.word(at(psp, PSP.jftSize)));
  }

  find(handle: number): OpenFile | undefined {
    return this.state.sft[this.jftOf()[handle]] ?? undefined;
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
    const { sft } = this.state;
    if (--file.handles <= 0) sft[sft.indexOf(file)] = null;
    if (!sft.some((other) => other?.path === file.path && (other.mode & ACCESS_BITS) !== Access.Read))
      this.drive.close(file.path);
    this.setHandle(handle, CLOSED);
  }

  /** Moves the running program's JFT to this address, and resizes it. */
  moveJft(segment: number, offset: number, size: number): void {
    const { memory } = this.computer;
    const table = new Uint8Array(size).fill(CLOSED);
    table.set(this.jftOf().subarray(0, size));
    memory.write(at(segment, offset), table);
    writeWords(memory, at(this.state.psp, PSP.jftSize), size, offset, segment);
  }

  closeAll(): void {
    for (const [handle, index] of this.jftOf().slice().entries())
      if (this.state.sft[index] && this.find(handle)) this.close(handle);
  }

  duplicate(handle: number, onto?: number): number {
    const file = this.get(handle);
    const copy = onto ?? this.freeHandle();
    if (copy >= this.jftOf().length) fail(Code.InvalidHandle);
    const index = this.state.sft.indexOf(file);
    file.handles++;
    if (this.find(copy)) this.close(copy);
    this.setHandle(copy, index);
    return copy;
  }

  /** Duplicates a handle into a slot beyond those that a child inherits. The JFT must have been enlarged for it. */
  keep(handle: number): number {
    return this.duplicate(handle, this.freeHandle(DEFAULT_JFT_SIZE));
  }

  /** The entry that a child's JFT gets for one of this program's handles. */
  inherit(handle: number): number {
    const file = this.find(handle);
    if (!file || file.mode & NOT_INHERITED) return CLOSED;
    file.handles++;
    return this.state.sft.indexOf(file);
  }

  noteRenamed(from: string, to: string): void {
    for (const file of this.state.sft) if (file?.path === from) file.path = to;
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
    const handle = this.jftOf().indexOf(CLOSED, least);
    const isFull = this.state.sft.length === CLOSED && !this.state.sft.includes(null);
    return handle < 0 || isFull ? fail(Code.TooManyOpenFiles) : handle;
  }

  private add(file: OpenFile): number {
    const { sft } = this.state;
    const handle = this.freeHandle();
    const index = sft.includes(null) ? sft.indexOf(null) : sft.length;
    sft[index] = { ...file, handles: 1 };
    this.setHandle(handle, index);
    return handle;
  }

  private setHandle(handle: number, index: number): void {
    const { memory } = this.computer;
    memory.setByte(follow(memory, at(this.state.psp, PSP.jftPointer)) + handle, index);
  }
}
