// The FCB functions that open, find, delete, rename and parse file names.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { at, readText, writeLong, writeText, writeWords } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { Attribute, type Entry, isFolder, LABEL_PATH, lengthOf } from '../drive';
import { Code, fail } from '../errors';
import { type Found, isMatchedBy } from '../folders';
import { DRIVE_C, deviceIn, folderOf, hasWildcards, isOurDrive, joined, parseFcbName, toFcbName } from '../names';
import { DEFAULT_RECORD_SIZE, EXTENSION_BYTES, FCB, Fcb, IS_EXTENDED } from './fcb';
import { cpmStyle } from './kinds';
import { advance, searchAt } from './search';
import { removeAll, renameAll } from './wildcards';

/** The offsets in a directory entry. */
const ENTRY = { attributes: 0x0b, stamp: 0x16, size: 0x1c, bytes: 0x20 };
/** The bits of AL for parsing a name. */
const SKIPS_SEPARATOR = 1;
const KEEPS_DRIVE = 2;
const KEEPS_STEM = 4;
const KEEPS_EXTENSION = 8;

/** Quirk: a name with wildcards means its first match. A hidden or system file takes an extended FCB. */
function firstMatch({ drive, folders }: Dos, fcb: Fcb): { path: string; entry: Entry } {
  const pattern = fcb.pattern();
  const attributes = fcb.attributes & ~Attribute.Label;
  // A plain name is not searched for, so that a run does not come to depend on the rest of the host's folder.
  if (!hasWildcards(pattern) && !deviceIn(pattern)) {
    const entry = drive.get(pattern);
    return isMatchedBy(entry, attributes) ? { path: pattern, entry } : fail(Code.FileNotFound);
  }
  const { name, entry } = folders.search(pattern, attributes) ?? fail(Code.FileNotFound);
  return { path: joined(folderOf(pattern), name), entry };
}

function fill({ folders, memory }: Dos, fcb: Fcb, path: string, entry: Entry): void {
  if (!deviceIn(path)) memory.setByte(fcb.address, DRIVE_C);
  writeWords(memory, fcb.address + FCB.block, 0, DEFAULT_RECORD_SIZE);
  fcb.setWord(FCB.pathId, folders.idOf(path));
  fcb.size = lengthOf(entry);
  fcb.stamp = entry.stamp;
  fcb.isWritten = false;
}

const open: Call = (dos) => {
  const fcb = new Fcb(dos);
  const { path, entry } = firstMatch(dos, fcb);
  if (isFolder(entry)) fail(Code.AccessDenied);
  fill(dos, fcb, path, entry);
};

const create: Call = (dos) => {
  const { folders } = dos;
  const fcb = new Fcb(dos);
  const path = fcb.pattern();
  if (hasWildcards(path)) fail(Code.PathNotFound);
  if (!deviceIn(path) || fcb.attributes & Attribute.Label) folders.createFile(path, fcb.attributes);
  const label = folders.findLabel(path, fcb.attributes & Attribute.Label);
  if (label) fill(dos, fcb, LABEL_PATH, label.entry);
  else open(dos);
};

/** A file that was written gets the size and the time that the FCB has now, which the program may have changed. */
const close: Call = (dos) => {
  const { drive } = dos;
  const fcb = new Fcb(dos);
  const path = fcb.openPath ?? fail(Code.FileNotFound);
  if (fcb.isWritten) {
    const entry = drive.find(path) ?? fail(Code.FileNotFound);
    if (fcb.size !== lengthOf(entry)) drive.write(path, fcb.size, '', entry.stamp);
    if (fcb.stamp !== entry.stamp) drive.change(path, { stamp: fcb.stamp, isDated: true });
    fcb.isWritten = false;
  }
  drive.close(path);
};

/** Puts an unopened FCB in the DTA: the drive, and then the match's directory entry. */
function report({ memory, dta }: Dos, fcb: Fcb, { name, entry }: Found): void {
  const extension = fcb.isExtended ? [IS_EXTENDED, 0, 0, 0, 0, 0, fcb.attributes] : [];
  const start = dta + (fcb.isExtended ? EXTENSION_BYTES : 0) + 1;
  memory.write(dta, Uint8Array.of(...extension, DRIVE_C, ...new Uint8Array(ENTRY.bytes)));
  writeText(memory, start, toFcbName(name));
  memory.setByte(start + ENTRY.attributes, entry.attributes);
  writeLong(memory, start + ENTRY.stamp, entry.stamp);
  writeLong(memory, start + ENTRY.size, lengthOf(entry));
}

const findFirst: Call = (dos) => {
  const fcb = new Fcb(dos);
  report(dos, fcb, advance(dos, fcb.address, { pattern: fcb.pattern(), attributes: fcb.attributes }));
};

const findNext: Call = (dos) => {
  const fcb = new Fcb(dos);
  report(dos, fcb, advance(dos, fcb.address, searchAt(dos, fcb.address)));
};

const remove: Call = (dos) => {
  const fcb = new Fcb(dos);
  removeAll(dos, fcb.pattern(), fcb.attributes);
};

const rename: Call = (dos) => {
  const fcb = new Fcb(dos);
  renameAll(dos, fcb.pattern(), fcb.pattern(FCB.newName), fcb.attributes);
};

/** Quirk: the fourth byte of the count is written only if it is not 0. */
const getFileSize: Call = (dos) => {
  const fcb = new Fcb(dos);
  const { path, entry } = firstMatch(dos, fcb);
  if (deviceIn(path)) fail(Code.FileNotFound);
  const records = Math.ceil(lengthOf(entry) / fcb.recordSize);
  const bytes = Uint8Array.of(records, records >> 8, records >> 16, records >> 24);
  dos.memory.write(fcb.address + FCB.random, bytes.subarray(0, bytes[3] === 0 ? 3 : 4));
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
  registers.al = isOurDrive(drive) ? Number(hasWildcards(`${stem}${extension}`)) : 0xff;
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
