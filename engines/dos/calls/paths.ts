// Folders, searches, and files by name.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, readUntil, writeLong, writeText } from '../bytes';
import type { Call, Calls } from '../dos';
import { Attribute, CLUSTER_BYTES, CLUSTERS, lengthOf, SECTOR_BYTES } from '../drive';
import { Code, fail } from '../errors';
import { DRIVE_C, DRIVE_LETTERS, deviceIn, isOurDrive } from '../names';
import { answer, byAl, fallible } from './kinds';

/** The offsets in the record that `findFirst` puts in the DTA. The first three are in the part reserved for DOS. */
const FIND_DATA = { pathId: 0, wanted: 2, last: 3, attributes: 0x15, stamp: 0x16, size: 0x1a, name: 0x1e };
const NAME_BYTES = 13;
const CHANGEABLE: number = Attribute.ReadOnly | Attribute.Hidden | Attribute.System | Attribute.Archive;

const findNext: Call = ({ computer, folders, memory, registers, dta }) => {
  const pattern = folders.pathWithId(memory.word(dta + FIND_DATA.pathId)) ?? fail(Code.NoMoreFiles);
  const last = readUntil(memory, dta + FIND_DATA.last, 0, NAME_BYTES);
  computer.charge(SECTOR_BYTES);
  const { name, entry } = folders.search(pattern, memory.byte(dta + FIND_DATA.wanted), last) ?? fail(Code.NoMoreFiles);
  for (const offset of [FIND_DATA.last, FIND_DATA.name]) writeText(memory, dta + offset, name.padEnd(NAME_BYTES, '\0'));
  memory.setByte(dta + FIND_DATA.attributes, entry.attributes);
  writeLong(memory, dta + FIND_DATA.stamp, entry.stamp);
  writeLong(memory, dta + FIND_DATA.size, lengthOf(entry));
  registers.ax = 0;
};

const findFirst: Call = (dos) => {
  const { memory, registers, dta } = dos;
  if (/[\\/]$/.test(dos.textAt(dos.argument))) fail(Code.NoMoreFiles);
  memory.setWord(dta + FIND_DATA.pathId, dos.folders.idOf(dos.pathAt(dos.argument, true)));
  memory.setByte(dta + FIND_DATA.wanted, registers.cl);
  memory.setByte(dta + FIND_DATA.last, 0);
  findNext(dos);
};

const getAttributes: Call = (dos) => {
  dos.registers.ax = dos.registers.cx = dos.drive.get(dos.pathAt()).attributes;
};

const setAttributes: Call = (dos) => {
  const path = dos.pathAt();
  const { cx } = dos.registers;
  const { attributes } = dos.drive.get(path);
  if (path === '' || cx & ~CHANGEABLE & ~attributes) fail(Code.AccessDenied);
  dos.drive.change(path, { attributes: (attributes & ~CHANGEABLE) | cx });
};

const rename: Call = (dos) => {
  const from = dos.pathAt();
  const to = dos.pathAt(at(dos.registers.es, dos.registers.di));
  dos.folders.rename(from, to);
  dos.files.noteRenamed(from, to);
};

const getCurrentDirectory: Call = ({ folders, memory, registers }) => {
  if (!isOurDrive(registers.dl)) fail(Code.InvalidDrive);
  writeText(memory, at(registers.ds, registers.si), `${folders.state.current}\0`);
  registers.ax = 0x0100;
};

const getTrueName: Call = (dos) => {
  const { ds, si, es, di } = dos.registers;
  const path = dos.pathAt(at(ds, si), true);
  writeText(dos.memory, at(es, di), `C:${deviceIn(path) ? '/' : '\\'}${path}\0`);
};

const getFreeSpace: Call = (dos) => {
  const free = CLUSTERS - dos.drive.state.clusters;
  if (isOurDrive(dos.registers.dl))
    answer(dos, { ax: CLUSTER_BYTES / SECTOR_BYTES, bx: free, cx: SECTOR_BYTES, dx: CLUSTERS });
  else answer(dos, { ax: 0xffff });
};

const selectDrive: Call = (dos) => answer(dos, { al: DRIVE_LETTERS });
/** Quirk: here drives count from 0. */
const getCurrentDrive: Call = (dos) => answer(dos, { al: DRIVE_C - 1 });
const mkdir: Call = (dos) => dos.folders.make(dos.pathAt());
const rmdir: Call = (dos) => dos.folders.removeFolder(dos.pathAt());
const chdir: Call = (dos) => dos.folders.enter(dos.pathAt());
const unlink: Call = (dos) => dos.folders.removeFile(dos.pathAt());

export const PATH_CALLS: Calls = {
  0x0e: selectDrive,
  0x19: getCurrentDrive,
  0x36: getFreeSpace,
  0x39: fallible(mkdir),
  0x3a: fallible(rmdir),
  0x3b: fallible(chdir),
  0x41: fallible(unlink),
  0x43: byAl({ 0x00: getAttributes, 0x01: setAttributes }),
  0x47: fallible(getCurrentDirectory),
  0x4e: fallible(findFirst),
  0x4f: fallible(findNext),
  0x56: fallible(rename),
  0x60: fallible(getTrueName),
};
