// The FCB functions that open, find, delete, rename and parse file names.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, readText, writeLong, writeText, writeWords } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { Attribute, isFolder, lengthOf, SECTOR_BYTES } from '../drive';
import { attempt, Code, fail } from '../errors';
import {
  DRIVE_C,
  deviceIn,
  folderOf,
  fromFcbName,
  hasWildcards,
  isOurDrive,
  joined,
  parseFcbName,
  toFcbName,
} from '../names';
import { DEFAULT_RECORD_SIZE, EXTENSION_BYTES, FCB, Fcb, IS_EXTENDED } from './fcb';
import { cpmStyle } from './kinds';

/** The offsets in a directory entry. */
const ENTRY = { attributes: 0x0b, stamp: 0x16, size: 0x1c, bytes: 0x20 };
/** The bits of AL for parsing a name. */
const SKIPS_SEPARATOR = 1;
const KEEPS_DRIVE = 2;
const KEEPS_STEM = 4;
const KEEPS_EXTENSION = 8;

const open: Call = (dos) => {
  const fcb = new Fcb(dos);
  const path = fcb.path();
  const entry = deviceIn(path) ? { attributes: 0, stamp: 0, size: 0 } : dos.drive.get(path);
  if (isFolder(entry)) fail(Code.AccessDenied);
  dos.memory.setByte(fcb.address, DRIVE_C);
  writeWords(dos.memory, fcb.address + FCB.block, 0, DEFAULT_RECORD_SIZE);
  writeLong(dos.memory, fcb.address + FCB.size, lengthOf(entry));
  writeWords(dos.memory, fcb.address + FCB.date, entry.stamp >>> 16, entry.stamp, dos.folders.idOf(path));
};

const create: Call = (dos) => {
  const fcb = new Fcb(dos);
  if (!deviceIn(fcb.path())) dos.folders.createFile(fcb.path(), fcb.attributes);
  open(dos);
};

const close: Call = (dos) => dos.drive.close(new Fcb(dos).openPath ?? fail(Code.InvalidHandle));

/**
 * Puts the next match in the DTA. Its name is also kept in the FCB, after the pattern, for `findNext` to resume from.
 */
function search(dos: Dos, last: (fcb: Fcb) => string): void {
  const { memory } = dos;
  const fcb = new Fcb(dos);
  const { name, entry } = dos.folders.search(fcb.path(true), fcb.attributes, last(fcb)) ?? fail(Code.NoMoreFiles);
  writeText(memory, fcb.address + FCB.block, toFcbName(name));
  const extension = fcb.isExtended ? [IS_EXTENDED, 0, 0, 0, 0, 0, fcb.attributes] : [];
  const start = dos.dta + (fcb.isExtended ? EXTENSION_BYTES : 0) + 1;
  memory.write(dos.dta, Uint8Array.of(...extension, DRIVE_C, ...new Uint8Array(ENTRY.bytes)));
  writeText(memory, start, toFcbName(name));
  memory.setByte(start + ENTRY.attributes, entry.attributes);
  writeLong(memory, start + ENTRY.stamp, entry.stamp);
  writeLong(memory, start + ENTRY.size, lengthOf(entry));
}

const findFirst: Call = (dos) => search(dos, () => '');
const findNext: Call = (dos) => search(dos, (fcb) => fromFcbName(fcb.letters(FCB.block)));

function matchesOf({ folders, computer }: Dos, fcb: Fcb): string[] {
  const pattern = fcb.path(true);
  const names: string[] = [];
  const next = (): string | undefined =>
    folders.search(pattern, fcb.attributes & ~Attribute.Folder, names.at(-1))?.name;
  for (let name = next(); name; name = next()) names.push(name);
  computer.charge(SECTOR_BYTES * names.length);
  return names.length > 0 ? names : fail(Code.FileNotFound);
}

const remove: Call = (dos) => {
  const { folders } = dos;
  const errors = matchesOf(dos, new Fcb(dos)).map((name) => attempt(() => folders.removeFile(folders.resolve(name))));
  if (errors.every(Boolean)) fail(Code.AccessDenied);
};

/** A question mark in the new name keeps the old letter. */
const rename: Call = (dos) => {
  const fcb = new Fcb(dos);
  const wanted = toFcbName(fromFcbName(fcb.letters(FCB.newName)));
  for (const name of matchesOf(dos, fcb)) {
    const to = fcb.path(
      false,
      wanted.replace(/\?/g, (_, index) => toFcbName(name)[index]),
    );
    dos.folders.rename(joined(folderOf(to), name), to);
  }
};

const getFileSize: Call = (dos) => {
  const fcb = new Fcb(dos);
  fcb.random = Math.ceil(lengthOf(dos.drive.get(fcb.path())) / fcb.recordSize);
};

const parseName: Call = ({ memory, registers }) => {
  const { al, ds, si, es, di } = registers;
  const { drive, stem, extension, length } = parseFcbName(
    readText(memory, at(ds, si), 128),
    (al & SKIPS_SEPARATOR) !== 0,
  );
  const old = readText(memory, at(es, di), 12);
  const letters =
    (stem ?? (al & KEEPS_STEM ? old.slice(1, 9) : ' '.repeat(8))) +
    (extension ?? (al & KEEPS_EXTENSION ? old.slice(9) : '   '));
  if (drive || !(al & KEEPS_DRIVE)) memory.setByte(at(es, di), drive);
  writeText(memory, at(es, di + FCB.name), `${letters}\0\0\0\0`);
  registers.si += length;
  registers.al = isOurDrive(drive) ? Number(hasWildcards(letters)) : 0xff;
};

export const FCB_NAME_CALLS: Calls = {
  0x0f: cpmStyle(open),
  0x10: cpmStyle(close),
  0x11: cpmStyle(findFirst),
  0x12: cpmStyle(findNext),
  0x13: cpmStyle(remove),
  0x16: cpmStyle(create),
  0x17: cpmStyle(rename),
  0x23: cpmStyle(getFileSize),
  0x29: parseName,
};
