// Folders, searches, and files by name.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, readUntil, writeLong, writeText } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { Attribute, CLUSTER_BYTES, CLUSTERS, lengthOf, SECTOR_BYTES } from '../drive';
import { Code, fail } from '../errors';
import { DRIVE_C, DRIVE_LETTERS, deviceIn, isOurDrive } from '../names';
import { byAl, fallible, telling } from './kinds';

/** The offsets in a search's record. The first three are DOS's own. */
const SEARCH = { mark: 0, wanted: 2, last: 3, attributes: 0x15, stamp: 0x16, size: 0x1a, name: 0x1e };
const NAME_BYTES = 13;
const CHANGEABLE: number = Attribute.ReadOnly | Attribute.Hidden | Attribute.System | Attribute.Archive;

const findNext: Call = ({ computer, folders, memory, registers, dta }) => {
  const pattern = folders.marked(memory.word(dta + SEARCH.mark)) ?? fail(Code.NoMoreFiles);
  const last = readUntil(memory, dta + SEARCH.last, 0, NAME_BYTES);
  computer.charge(SECTOR_BYTES);
  const { name, entry } = folders.search(pattern, memory.byte(dta + SEARCH.wanted), last) ?? fail(Code.NoMoreFiles);
  for (const offset of [SEARCH.last, SEARCH.name]) writeText(memory, dta + offset, name.padEnd(NAME_BYTES, '\0'));
  memory.setByte(dta + SEARCH.attributes, entry.attributes);
  writeLong(memory, dta + SEARCH.stamp, entry.stamp);
  writeLong(memory, dta + SEARCH.size, lengthOf(entry));
  registers.ax = 0;
};

const findFirst: Call = (dos) => {
  const { memory, registers, dta } = dos;
  if (/[\\/]$/.test(dos.textAt(dos.argument))) fail(Code.NoMoreFiles);
  memory.setWord(dta + SEARCH.mark, dos.folders.markOf(dos.pathAt(dos.argument, true)));
  memory.setByte(dta + SEARCH.wanted, registers.cl);
  memory.setByte(dta + SEARCH.last, 0);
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

const getFolder: Call = ({ folders, memory, registers }) => {
  if (!isOurDrive(registers.dl)) fail(Code.InvalidDrive);
  writeText(memory, at(registers.ds, registers.si), `${folders.state.current}\0`);
  registers.ax = 0x0100;
};

const getTrueName: Call = (dos) => {
  const { ds, si, es, di } = dos.registers;
  const path = dos.pathAt(at(ds, si), true);
  writeText(dos.memory, at(es, di), `C:${deviceIn(path) ? '/' : '\\'}${path}\0`);
};

const freeSpaceOf = ({ drive, registers }: Dos): object =>
  isOurDrive(registers.dl)
    ? { ax: CLUSTER_BYTES / SECTOR_BYTES, bx: CLUSTERS - drive.state.clusters, cx: SECTOR_BYTES, dx: CLUSTERS }
    : { ax: 0xffff };

export const PATH_CALLS: Calls = {
  0x0e: telling(() => ({ al: DRIVE_LETTERS })),
  // Quirk: here drives count from 0.
  0x19: telling(() => ({ al: DRIVE_C - 1 })),
  0x36: telling(freeSpaceOf),
  0x39: fallible((dos) => dos.folders.make(dos.pathAt())),
  0x3a: fallible((dos) => dos.folders.removeFolder(dos.pathAt())),
  0x3b: fallible((dos) => dos.folders.enter(dos.pathAt())),
  0x41: fallible((dos) => dos.folders.removeFile(dos.pathAt())),
  0x43: byAl([getAttributes, setAttributes]),
  0x47: fallible(getFolder),
  0x4e: fallible(findFirst),
  0x4f: fallible(findNext),
  0x56: fallible(rename),
  0x60: fallible(getTrueName),
};
