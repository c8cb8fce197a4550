// The FCB functions that read and write records, through the disk transfer area (DTA).
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { bytesOf, readText } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { isFolder, lengthOf } from '../drive';
import { attempt, Code, fail } from '../errors';
import { Access, opened } from '../files';
import { stampOf } from '../folders';
import { deviceIn } from '../names';
import { FCB, Fcb } from './fcb';
import { answer } from './kinds';

/** The status that a transfer returns in AL. `NO_MORE` is the end of the file, or a full disk. */
const DONE = 0;
const NO_MORE = 1;
const DTA_WRAPS = 2;
const PARTIAL = 3;
const SEGMENT_BYTES = 0x10000;

/** Gives the count of bytes that were moved, or `undefined` if it has asked for the call to be retried. */
type Transfer = (dos: Dos, fcb: Fcb, path: string, start: number, length: number) => number | undefined;

/** The file ends where the FCB says. A last record that is short is filled out with zeros. */
const read: Transfer = ({ drive, io, memory, dta }, fcb, path, start, length) => {
  const entry = drive.find(path);
  let bytes: Uint8Array = new Uint8Array();
  if (deviceIn(path) === 'CON') {
    const typed = io.readConsole(opened(path, Access.Both), length);
    if (typed === undefined) return undefined;
    bytes = bytesOf(typed);
  } else if (entry && !isFolder(entry))
    bytes = drive.read(entry, start, Math.max(0, Math.min(length, fcb.size - start)));
  const records = new Uint8Array(fcb.recordSize * Math.ceil(bytes.length / fcb.recordSize));
  records.set(bytes);
  memory.write(dta, records);
  return bytes.length;
};

const write: Transfer = ({ computer, drive, files, folders, memory, dta }, fcb, path, start, length) => {
  const text = readText(memory, dta, length);
  if (deviceIn(path)) {
    files.write(opened(path, Access.Both), text);
    return length;
  }
  folders.checkWritable(path);
  const stamp = stampOf(computer.clock);
  const count = drive.write(path, start, text, stamp);
  if (length === 0) fcb.size = lengthOf(drive.get(path));
  else if (count > 0) fcb.size = Math.max(fcb.size, start + count);
  fcb.stamp = stamp;
  fcb.isWritten = true;
  return count;
};

/** `records` is the count to report, and `passed` how far the position has moved. */
interface Moved {
  readonly records: number;
  readonly passed: number;
}

/** Moves as many of the records as fit the DTA's segment, and sets AL. */
function move(dos: Dos, fcb: Fcb, transfer: Transfer, first: number, wanted: number): Moved | undefined {
  const { openPath, recordSize } = fcb;
  const room = Math.min(SEGMENT_BYTES - 1, SEGMENT_BYTES - dos.sda.dta.offset);
  const count = Math.min(wanted, Math.floor(room / recordSize));
  let length: number | undefined = 0;
  fcb.setWord(FCB.recordSize, recordSize);
  const error = attempt(() => {
    if (count === 0 && wanted > 0) return;
    const path = openPath ?? fail(Code.InvalidHandle);
    dos.computer.charge(count * recordSize);
    length = transfer(dos, fcb, path, first * recordSize, count * recordSize);
  });
  if (length === undefined) return undefined;
  if (error) dos.sda.noteError(error);
  const whole = Math.floor(length / recordSize);
  const passed = Math.ceil(length / recordSize);
  const records = transfer === read ? passed : whole;
  if (records > whole) dos.registers.al = PARTIAL;
  else if (error || whole < count) dos.registers.al = NO_MORE;
  else dos.registers.al = count < wanted ? DTA_WRAPS : DONE;
  return { records, passed };
}

const sequential =
  (transfer: Transfer): Call =>
  (dos) => {
    const fcb = new Fcb(dos);
    fcb.next += move(dos, fcb, transfer, fcb.next, 1)?.passed ?? 0;
  };

const random =
  (transfer: Transfer): Call =>
  (dos) => {
    const fcb = new Fcb(dos);
    fcb.next = fcb.random;
    move(dos, fcb, transfer, fcb.random, 1);
  };

const randomBlock =
  (transfer: Transfer): Call =>
  (dos) => {
    const fcb = new Fcb(dos);
    const moved = move(dos, fcb, transfer, fcb.random, dos.registers.cx);
    if (!moved) return;
    dos.registers.cx = moved.records;
    fcb.random += moved.passed;
    fcb.next = fcb.random;
  };

const setRandomRecord: Call = (dos) => {
  const fcb = new Fcb(dos);
  fcb.random = fcb.next;
  dos.registers.al = DONE;
};

const setDta: Call = ({ sda, registers }) => {
  sda.dta = { segment: registers.ds, offset: registers.dx };
};

const getDta: Call = (dos) => {
  const { segment, offset } = dos.sda.dta;
  answer(dos, { es: segment, bx: offset });
};

export const FCB_RECORD_CALLS: Calls = {
  0x14: sequential(read),
  0x15: sequential(write),
  0x1a: setDta,
  0x21: random(read),
  0x22: random(write),
  0x24: setRandomRecord,
  0x27: randomBlock(read),
  0x28: randomBlock(write),
  0x2f: getDta,
};
