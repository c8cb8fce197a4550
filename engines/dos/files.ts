// Open files. A handle is an index into the program's job file table (JFT), which its PSP points to. Each byte of the
// JFT is an index into DOS's system file table (SFT), or `CLOSED`.
import { at, bytesOf, follow, writeWords } from './bytes';
import { readClock, writeClock } from './clock-device';
import type { Computer } from './computer';
import { type Console, type Stream, upToEndMark } from './console';
import { attributesOfDevice } from './devices';
import { Attribute, DELETED, type Drive, isFolder, LABEL_PATH, lengthOf } from './drive';
import { Code, fail, Locus } from './errors';
import { afterRename, type Folders, stampOf } from './folders';
import { deviceIn, joined, nameIn } from './names';
import { DEFAULT_JFT_SIZE, PSP } from './psp';
import type { SwappableArea } from './swappable-area';

export enum Access {
  Read,
  Write,
  Both,
}

export const STDIN = 0;
export const STDOUT = 1;
export const CLOSED = 0xff;
/** The first program's JFT. The SFT starts with AUX, CON and PRN, and the first three handles share CON. */
export const STANDARD_JFT: readonly number[] = [1, 1, 1, 0, 2];
const STREAMS: readonly (Stream | undefined)[] = [undefined, 'output', 'error'];

/** The bits of an open mode. The highest sharing mode is to deny nothing. */
const MODE = { access: 0x0f, sharing: 0x70, denyNone: 0x40, notInherited: 0x80, commitsWrites: 0x4000 } as const;
/** The bits of an SFT entry's flags, whose low byte is the device information word's. A file's lowest are its drive. */
export const FLAG = {
  driveC: 0x02,
  raw: 0x20,
  /** Of a device, that its input has not ended. */
  unwritten: 0x40,
  device: 0x80,
  notInherited: 0x1000,
  /** The program has set the time, and has not written since. */
  dated: 0x4000,
} as const;

/** An entry of the SFT. */
export interface OpenFile {
  path: string;
  /** Nothing is attached to the ports, so they are like NUL. */
  readonly device?: string;
  /** Whether it is the CON that the first program starts with. */
  readonly isStandard?: boolean;
  /** For that CON, as `find` gives it for a handle that is standard output or standard error, or a copy of one. */
  readonly stream?: Stream;
  readonly mode: number;
  position: number;
  handles: number;
  isRaw: boolean;
  /** All but `FLAG.raw`. */
  flags: number;
  /** As function 57h gives it: the file's when it was opened or last committed, unless the program has set it. */
  stamp?: number;
}

export function opened(path: string, mode: number, device: string | undefined = deviceIn(path)): OpenFile {
  const kind = device ? FLAG.device | (attributesOfDevice(device) & 0xff) : FLAG.driveC;
  const flags = kind | FLAG.unwritten | (mode & MODE.notInherited ? FLAG.notInherited : 0);
  return { path, device, mode, position: 0, handles: 1, isRaw: false, flags };
}

export const accessOf = ({ mode }: OpenFile): number => mode & MODE.access;

const slotOf = (psp: number, handle: number): number => 0x10000 * handle + psp;

export class Files {
  /**
   * DOS cannot tell standard output from standard error, as both are one entry of the SFT. `origins` does: for each
   * duplicate, by its PSP and number, it has the handle that it came from.
   */
  readonly state: { sft: (OpenFile | null)[]; origins: Record<number, number>; deletions: number } = {
    sft: [
      opened('AUX', Access.Both),
      { ...opened('CON', Access.Both), isStandard: true, handles: 3 },
      opened('PRN', Access.Both),
    ],
    origins: {},
    deletions: 0,
  };

  constructor(
    private readonly computer: Computer,
    private readonly sda: SwappableArea,
    private readonly drive: Drive,
    private readonly folders: Folders,
    private readonly console: Console,
  ) {}

  /** A view of memory, and not a copy. */
  jftOf(psp: number = this.sda.psp): Uint8Array {
    const { memory } = this.computer;
    return memory.read(follow(memory, at(psp, PSP.jftPointer)), memory.word(at(psp, PSP.jftSize)));
  }

  /** For standard output or standard error it gives a copy, with the stream. To change the entry itself, use `entryOf`. */
  find(handle: number): OpenFile | undefined {
    const file = this.findEntry(handle);
    const stream = file?.isStandard ? STREAMS[this.originOf(handle)] : undefined;
    if (!file || !stream) return file;
    // This is done for each call that prints, and a spread slows a program that prints much by more than half.
    const { path, device, isStandard, mode, position, handles, isRaw, flags, stamp } = file;
    return { path, device, isStandard, stream, mode, position, handles, isRaw, flags, stamp } satisfies Record<
      keyof OpenFile,
      unknown
    >;
  }

  get(handle: number): OpenFile {
    return this.find(handle) ?? fail(Code.InvalidHandle);
  }

  findEntry(handle: number): OpenFile | undefined {
    return this.state.sft[this.indexOf(handle)] ?? undefined;
  }

  entryOf(handle: number): OpenFile {
    return this.findEntry(handle) ?? fail(Code.InvalidHandle);
  }

  open(path: string, mode: number): number {
    const access = mode & MODE.access;
    if (access > Access.Both || (mode & MODE.sharing) > MODE.denyNone) fail(Code.InvalidAccess);
    if (this.computer.drivers.includes(nameIn(path))) return this.add(path, mode, nameIn(path));
    if (!this.folders.isTaken(path)) fail(Code.FileNotFound);
    if (deviceIn(path)) return this.add(path, mode);
    if (access !== Access.Read) this.folders.checkWritable(path);
    else if (isFolder(this.drive.get(path))) fail(Code.AccessDenied);
    return this.add(path, mode);
  }

  create(path: string, attributes = 0, mode: number = Access.Both): number {
    const isLabel = attributes & Attribute.Label;
    if (deviceIn(path) && !isLabel) return this.open(path, mode);
    this.freeHandle();
    this.folders.createFile(path, attributes);
    return isLabel ? this.add(LABEL_PATH, Access.Read) : this.add(path, mode);
  }

  close(handle: number): void {
    const file = this.entryOf(handle);
    const { sft } = this.state;
    if (--file.handles <= 0) sft[sft.indexOf(file)] = null;
    const others = sft.filter((other) => other?.path === file.path) as OpenFile[];
    if (others.every((other) => accessOf(other) === Access.Read)) this.drive.close(file.path);
    if (others.length === 0 && file.path.startsWith(DELETED)) this.drive.remove(file.path);
    this.setHandle(handle, CLOSED);
  }

  commit(file: OpenFile): void {
    this.drive.close(file.path);
    if (!(file.flags & FLAG.unwritten)) file.stamp = this.drive.find(file.path)?.stamp ?? file.stamp;
  }

  /** Deletes a file. If it is open, its handles go on working until the last is closed. */
  remove(path: string, ignoresReadOnly = false): void {
    if (!ignoresReadOnly) this.folders.checkWritable(path);
    if (!this.state.sft.some((file) => file?.path === path)) {
      this.drive.remove(path);
      return;
    }
    const hidden = joined(DELETED, `${this.state.deletions++}`);
    this.drive.move(path, hidden);
    this.noteRenamed(path, hidden);
  }

  rename(from: string, to: string): void {
    this.folders.rename(from, to);
    this.noteRenamed(from, to);
  }

  /** Moves the running program's JFT to this address, and resizes it. */
  moveJft(segment: number, offset: number, size: number): void {
    const { memory } = this.computer;
    const table = new Uint8Array(size).fill(CLOSED);
    table.set(this.jftOf().subarray(0, size));
    memory.write(at(segment, offset), table);
    writeWords(memory, at(this.sda.psp, PSP.jftSize), size, offset, segment);
  }

  closeAll(): void {
    for (const [handle, index] of this.jftOf().slice().entries())
      if (this.state.sft[index] && this.find(handle)) this.close(handle);
  }

  duplicate(handle: number, copy: number = this.freeHandle()): number {
    const file = this.entryOf(handle);
    if (copy >= this.jftOf().length) fail(Code.InvalidHandle);
    const index = this.indexOf(handle);
    const origin = this.originOf(handle);
    file.handles++;
    if (this.find(copy)) this.close(copy);
    this.setHandle(copy, index);
    this.setOrigin(this.sda.psp, copy, origin);
    return copy;
  }

  /** Duplicates a handle into a slot beyond those that a child inherits. The JFT must have been enlarged for it. */
  keep(handle: number): number {
    return this.duplicate(handle, this.freeHandle(DEFAULT_JFT_SIZE));
  }

  /** The entry that a child's JFT gets for one of this program's handles. */
  inherit(handle: number, child: number): number {
    const file = this.state.sft[this.indexOf(handle)];
    if (!file || file.flags & FLAG.notInherited) return CLOSED;
    file.handles++;
    this.setOrigin(child, handle, this.originOf(handle));
    return this.indexOf(handle);
  }

  sizeOf({ path, device }: OpenFile): number {
    const entry = device ? undefined : this.drive.find(path);
    return entry ? lengthOf(entry) : 0;
  }

  /** Not for the console, whose reader may have to wait. */
  read(file: OpenFile, length: number): Uint8Array {
    if (accessOf(file) === Access.Write) fail(Code.AccessDenied, Locus.Unknown);
    if (file.device) return this.readDevice(file, length);
    if (file.position >= this.sizeOf(file)) return new Uint8Array();
    const bytes = this.drive.read(this.drive.get(file.path), file.position, length);
    file.position += bytes.length;
    this.computer.charge(bytes.length);
    return bytes;
  }

  write(file: OpenFile, text: string): number {
    if (accessOf(file) === Access.Read) fail(Code.AccessDenied, Locus.Unknown);
    if (file.device) return this.writeDevice(file, text);
    const size = this.sizeOf(file);
    const count = this.drive.write(file.path, file.position, text, stampOf(this.computer.clock));
    this.computer.charge(Math.max(count, (this.sizeOf(file) - size) >> 6));
    file.position += count;
    file.flags &= ~(FLAG.unwritten | FLAG.dated);
    if (file.mode & MODE.commitsWrites) this.commit(file);
    return count;
  }

  /** The lowest handle that is free, if the SFT has room as well. */
  freeHandle(least = 0): number {
    const handle = this.jftOf().indexOf(CLOSED, least);
    const isFull = this.state.sft.length === CLOSED && !this.state.sft.includes(null);
    return handle < 0 || isFull ? fail(Code.TooManyOpenFiles) : handle;
  }

  private readDevice(file: OpenFile, length: number): Uint8Array {
    if (file.device === 'NUL' && length > 0) file.flags &= ~FLAG.unwritten;
    return file.device === 'CLOCK$' ? readClock(this.computer.clock, length) : new Uint8Array();
  }

  /** Unless it is raw, a port takes only what comes before Ctrl+Z. */
  private writeDevice(file: OpenFile, text: string): number {
    file.flags |= FLAG.unwritten;
    if (file.device === 'CON') return this.console.write(text, file.stream, file.isRaw);
    if (file.device === 'CLOCK$') writeClock(this.computer.clock, bytesOf(text));
    const takesAll = file.isRaw || file.device === 'NUL' || file.device === 'CLOCK$';
    return (takesAll ? text : upToEndMark(text)).length;
  }

  private add(path: string, mode: number, device?: string): number {
    const { sft } = this.state;
    const handle = this.freeHandle();
    const index = sft.includes(null) ? sft.indexOf(null) : sft.length;
    sft[index] = { ...opened(path, mode, device), stamp: this.drive.find(path)?.stamp };
    this.setHandle(handle, index);
    return handle;
  }

  private noteRenamed(from: string, to: string): void {
    for (const file of this.state.sft) if (file) file.path = afterRename(file.path, from, to);
  }

  private indexOf(handle: number): number {
    const { memory } = this.computer;
    const psp = at(this.sda.psp);
    return handle < memory.word(psp + PSP.jftSize)
      ? memory.byte(follow(memory, psp + PSP.jftPointer) + handle)
      : CLOSED;
  }

  private setHandle(handle: number, index: number): void {
    const { memory } = this.computer;
    memory.setByte(follow(memory, at(this.sda.psp, PSP.jftPointer)) + handle, index);
    this.setOrigin(this.sda.psp, handle, handle);
  }

  private originOf(handle: number): number {
    return this.state.origins[slotOf(this.sda.psp, handle)] ?? handle;
  }

  private setOrigin(psp: number, handle: number, origin: number): void {
    if (origin === handle) delete this.state.origins[slotOf(psp, handle)];
    else this.state.origins[slotOf(psp, handle)] = origin;
  }
}
