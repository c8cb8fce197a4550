// Files by handle.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { hex } from '../../hex';
import { at, bytesOf, readText, writeText } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { Attribute, CHANGEABLE, isFolder } from '../drive';
import { attempt, Code, fail } from '../errors';
import { CLOSED, FLAG } from '../files';
import { stampOf } from '../folders';
import { DEFAULT_JFT_SIZE, PSP } from '../psp';
import { isWritableConsole } from '../standard-io';
import { byAl, fallible } from './kinds';

/** A device may be created anew, and a folder is denied as to any other call that creates. */
function checkIsNew({ drive }: Dos, path: string): void {
  const entry = drive.find(path);
  if (entry && !isFolder(entry)) fail(Code.FileExists);
}

const create: Call = (dos) => {
  dos.registers.ax = dos.files.create(dos.pathToOpen(), dos.registers.cl);
};

const createNew: Call = (dos) => {
  checkIsNew(dos, dos.pathToOpen());
  create(dos);
};

const createTemporary: Call = (dos) => {
  if (dos.registers.cx & ~CHANGEABLE) fail(Code.AccessDenied);
  const folder = dos.textAt(dos.argument).replace(/(?<![\\/])$/, '\\');
  const nameFor = (number: number): string => folder + hex(number, 8);
  let number = 0;
  while (dos.drive.find(dos.pathToOpen(nameFor(number)))) number++;
  dos.computer.charge(256 * number);
  writeText(dos.memory, dos.argument, `${nameFor(number)}\0`);
  dos.registers.ax = dos.files.create(dos.pathToOpen(nameFor(number)), dos.registers.cl);
};

const open: Call = (dos) => {
  dos.registers.ax = dos.files.open(dos.pathToOpen(), dos.registers.al);
};

/** What extended open is to do, in DX: one of the first two if the file exists, and the third if it does not. */
const OPENS = 0x01;
const REPLACES = 0x02;
const CREATES = 0x10;
const ACTIONS = [OPENS, REPLACES, CREATES, OPENS | CREATES, REPLACES | CREATES];
/** A bit of DX that is allowed, and changes nothing here. */
const IGNORES_CODE_PAGE = 0x100;
/** What it reports in CX. */
const OPENED = 1;
const CREATED = 2;
const REPLACED = 3;

const extendedOpen: Call = (dos) => {
  const { registers, files, folders } = dos;
  const action = registers.dx & ~IGNORES_CODE_PAGE;
  if (!ACTIONS.includes(action)) fail(Code.InvalidFunction);
  const path = dos.pathToOpen(dos.textAt(at(registers.ds, registers.si)));
  if (action === CREATES) checkIsNew(dos, path);
  let outcome = CREATED;
  if (action !== CREATES && folders.isTaken(path)) outcome = action & OPENS ? OPENED : REPLACED;
  else if (!(action & CREATES)) fail(Code.FileNotFound);
  registers.ax = outcome === OPENED ? files.open(path, registers.bx) : files.create(path, registers.cl, registers.bx);
  registers.cx = outcome;
};

const close: Call = ({ files, registers }) => files.close(registers.bx);

const read: Call = ({ files, io, memory, registers, argument }) => {
  const file = files.entryOf(registers.bx);
  const typed = file.device === 'CON' ? io.readConsole(file, registers.cx) : files.read(file, registers.cx);
  if (typed === undefined) return;
  memory.write(argument, typeof typed === 'string' ? bytesOf(typed) : typed);
  registers.ax = typed.length;
};

const write: Call = ({ files, io, memory, registers, argument }) => {
  const file = files.get(registers.bx);
  const text = readText(memory, argument, registers.cx);
  registers.ax = isWritableConsole(file) ? (io.writeConsole(file, text) ?? registers.ax) : files.write(file, text);
};

/** Quirk: a position before the start is no error, but wraps round. */
const seek: Call = ({ files, registers }) => {
  const file = files.entryOf(registers.bx);
  const origin = [0, file.position, files.sizeOf(file)][registers.al] ?? fail(Code.InvalidFunction);
  file.position = (origin + 0x10000 * registers.cx + registers.dx) >>> 0;
  registers.dx = file.position >>> 16;
  registers.ax = file.position;
};

const duplicate: Call = ({ files, registers }) => {
  registers.ax = files.duplicate(registers.bx);
};

/** Quirk: CX is closed first, even if it is BX itself or the call then fails. */
const forceDuplicate: Call = ({ files, registers }) => {
  attempt(() => files.close(registers.cx));
  registers.ax = files.duplicate(registers.bx, registers.cx);
};

const getDateAndTime: Call = ({ computer, files, registers }) => {
  const stamp = files.get(registers.bx).stamp ?? stampOf(computer.clock);
  registers.dx = stamp >>> 16;
  registers.cx = stamp;
};

/** It counts as a write, and so sets the archive bit. A write that follows undoes it. */
const setDateAndTime: Call = ({ drive, files, registers }) => {
  const file = files.entryOf(registers.bx);
  const entry = drive.find(file.path);
  file.stamp = 0x10000 * registers.dx + registers.cx;
  if (!entry) return;
  file.flags = (file.flags & ~FLAG.unwritten) | FLAG.dated;
  drive.change(file.path, { stamp: file.stamp, isDated: true, attributes: entry.attributes | Attribute.Archive });
};

/** A table of more than 20 handles is a block of its own, and so starts at offset 0. */
const setHandleCount: Call = ({ arena, files, memory, processes: { current }, registers }) => {
  const size = Math.max(DEFAULT_JFT_SIZE, registers.bx);
  const [offset, segment] = [0, 2].map((part) => memory.word(at(current, PSP.jftPointer + part)));
  const table = files.jftOf();
  if (size === table.length) return;
  if (table.subarray(size).some((index) => index !== CLOSED)) fail(Code.TooManyOpenFiles);
  if (size === 0xffff) fail(Code.InvalidFunction);
  if (size === DEFAULT_JFT_SIZE) files.moveJft(current, PSP.jft, size);
  else files.moveJft(arena.allocate(Math.ceil(size / 16), current), 0, size);
  if (offset === 0) attempt(() => arena.free(segment));
};

const commit: Call = ({ files, registers }) => files.commit(files.entryOf(registers.bx));

/** Locks are SHARE's work, and that is not loaded. */
const lockRegion: Call = ({ files, registers }) =>
  fail(files.find(registers.bx) ? Code.InvalidFunction : Code.InvalidHandle);

export const HANDLE_CALLS: Calls = {
  0x3c: fallible(create),
  0x3d: fallible(open),
  0x3e: fallible(close),
  0x3f: fallible(read),
  0x40: fallible(write),
  0x42: fallible(seek),
  0x45: fallible(duplicate),
  0x46: fallible(forceDuplicate),
  0x57: byAl({ 0x00: getDateAndTime, 0x01: setDateAndTime }),
  0x5a: fallible(createTemporary),
  0x5b: fallible(createNew),
  0x5c: byAl({ 0x00: lockRegion, 0x01: lockRegion }),
  0x67: fallible(setHandleCount),
  0x68: fallible(commit),
  0x6a: fallible(commit),
  0x6c: fallible(extendedOpen),
};
