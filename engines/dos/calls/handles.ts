// Files by handle.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { hex } from '../../hex';
import { at, bytesOf, writeText } from '../bytes';
import type { Call, Calls } from '../dos';
import { Code, fail } from '../errors';
import { stampOf } from '../folders';
import { deviceIn } from '../names';
import { DEFAULT_JFT_SIZE } from '../psp';
import { byAl, fallible } from './kinds';

const create: Call = (dos) => {
  dos.registers.ax = dos.files.create(dos.pathAt(), dos.registers.cx);
};

const createNew: Call = (dos) => (dos.drive.find(dos.pathAt()) ? fail(Code.FileExists) : create(dos));

const createTemporary: Call = (dos) => {
  const folder = dos.textAt(dos.argument).replace(/[^\\/:]$/, '$&\\');
  const nameFor = (number: number): string => folder + hex(number, 8);
  let number = 0;
  while (dos.drive.find(dos.folders.resolve(nameFor(number)))) number++;
  dos.computer.charge(256 * number);
  writeText(dos.memory, dos.argument, `${nameFor(number)}\0`);
  create(dos);
};

const open: Call = (dos) => {
  dos.registers.ax = dos.files.open(dos.pathAt(), dos.registers.al);
};

/** What extended open reports in CX. */
const OPENED = 1;
const CREATED = 2;
const REPLACED = 3;

/**
 * DL's low nibble says what to do if the file exists: 0 fail, 1 open, 2 replace. Its high nibble allows creating it.
 */
const extendedOpen: Call = (dos) => {
  const { registers, files } = dos;
  const path = dos.pathAt(at(registers.ds, registers.si));
  const ifThere = registers.dl & 0xf;
  const creates = registers.dl >> 4;
  const isThere = deviceIn(path) !== undefined || dos.drive.find(path) !== undefined;
  if (isThere && ifThere === 0) fail(Code.FileExists);
  let outcome = OPENED;
  if (isThere && ifThere !== 1) outcome = REPLACED;
  if (!isThere && creates) outcome = CREATED;
  registers.ax = outcome === OPENED ? files.open(path, registers.bl) : files.create(path, registers.cx);
  registers.cx = outcome;
};

const close: Call = ({ files, registers }) => files.close(registers.bx);

const read: Call = ({ files, io, memory, registers, argument }) => {
  const file = files.get(registers.bx);
  const typed = file.device === 'CON' ? io.readConsole(file, registers.cx) : files.read(file, registers.cx);
  if (typed === undefined) return;
  memory.write(argument, typeof typed === 'string' ? bytesOf(typed) : typed);
  registers.ax = typed.length;
};

const write: Call = ({ computer, console, files, memory, registers, argument }) => {
  const file = files.get(registers.bx);
  if (file.device === 'CON' && !file.isRaw && computer.takeBreak()) console.interrupt();
  else registers.ax = files.write(file, memory.read(argument, registers.cx));
};

/** Quirk: a position before the start is no error, but wraps round. */
const seek: Call = ({ files, registers }) => {
  const file = files.get(registers.bx);
  const origin = [0, file.position, files.sizeOf(file)][registers.al] ?? fail(Code.InvalidFunction);
  file.position = file.device ? 0 : (origin + 0x10000 * registers.cx + registers.dx) >>> 0;
  registers.dx = file.position >>> 16;
  registers.ax = file.position;
};

const duplicate: Call = ({ files, registers }) => {
  registers.ax = files.duplicate(registers.bx);
};

const forceDuplicate: Call = ({ files, registers }) => files.duplicate(registers.bx, registers.cx);

const getDateAndTime: Call = ({ computer, drive, files, registers }) => {
  const stamp = drive.find(files.get(registers.bx).path)?.stamp ?? stampOf(computer.clock);
  registers.dx = stamp >>> 16;
  registers.cx = stamp;
};

const setDateAndTime: Call = ({ drive, files, registers }) => {
  const file = files.get(registers.bx);
  file.stamp = 0x10000 * registers.dx + registers.cx;
  if (!file.device) drive.change(file.path, { stamp: file.stamp, isDated: true });
};

const setHandleCount: Call = ({ arena, files, processes, registers: { bx } }) => {
  if (bx <= Math.max(DEFAULT_JFT_SIZE, files.jftOf().length)) return;
  files.moveJft(arena.allocate(Math.ceil(bx / 16), processes.current), 0, bx);
};

const commit: Call = ({ drive, files, registers }) => drive.close(files.get(registers.bx).path);

/** Nothing shares the drive, so locking only checks the handle. */
const lockRegion: Call = ({ files, registers }) => files.get(registers.bx);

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
  0x5c: fallible(lockRegion),
  0x67: fallible(setHandleCount),
  0x68: fallible(commit),
  0x6a: fallible(commit),
  0x6c: fallible(extendedOpen),
};
