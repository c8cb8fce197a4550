// The FCB functions that read and write records, through the disk transfer area (DTA).
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { writeLong } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { isFolder, lengthOf } from '../drive';
import { attempt } from '../errors';
import { stampOf } from '../folders';
import { deviceIn } from '../names';
import { FCB, Fcb } from './fcb';
import { answer } from './kinds';

/** The status that a transfer returns in AL. `NO_MORE` is the end of the file, or a full disk. */
const DONE = 0;
const NO_MORE = 1;
const DTA_WRAPS = 2;
const PARTIAL = 3;

/** Sets AL, and gives the count of records that were moved. */
type Transfer = (dos: Dos, fcb: Fcb, path: string, start: number, length: number) => number;

const read: Transfer = ({ drive, memory, registers, dta }, { recordSize }, path, start, length) => {
  const entry = drive.find(path);
  const bytes = entry && !isFolder(entry) ? drive.read(entry, start, length) : new Uint8Array();
  const records = new Uint8Array(recordSize * Math.ceil(bytes.length / recordSize));
  records.set(bytes);
  memory.write(dta, records);
  if (bytes.length === length) registers.al = DONE;
  else registers.al = bytes.length < records.length ? PARTIAL : NO_MORE;
  return records.length / recordSize;
};

const write: Transfer = ({ computer, console, drive, folders, memory, registers, dta }, fcb, path, start, length) => {
  const bytes = memory.read(dta, length);
  let written = deviceIn(path) ? length : 0;
  if (deviceIn(path) === 'CON') console.write(bytes);
  attempt(() => {
    folders.checkWritable(path);
    written = drive.write(path, start, bytes, stampOf(computer.clock));
    writeLong(memory, fcb.address + FCB.size, lengthOf(drive.get(path)));
  });
  registers.al = written === length ? DONE : NO_MORE;
  return Math.floor(written / fcb.recordSize);
};

function move(dos: Dos, fcb: Fcb, transfer: Transfer, first: number, count: number): number {
  const { openPath, recordSize } = fcb;
  const wraps = dos.processes.state.dta.offset + count * recordSize > 0x10000;
  dos.registers.al = wraps ? DTA_WRAPS : NO_MORE;
  if (wraps || openPath === undefined) return 0;
  dos.computer.charge(count * recordSize);
  return transfer(dos, fcb, openPath, first * recordSize, count * recordSize);
}

const sequential =
  (transfer: Transfer): Call =>
  (dos) => {
    const fcb = new Fcb(dos);
    fcb.next += move(dos, fcb, transfer, fcb.next, 1);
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
    dos.registers.cx = move(dos, fcb, transfer, fcb.random, dos.registers.cx);
    fcb.random += dos.registers.cx;
    fcb.next = fcb.random;
  };

const setRandomRecord: Call = (dos) => {
  const fcb = new Fcb(dos);
  fcb.random = fcb.next;
};

const setDta: Call = ({ processes, registers }) => {
  processes.state.dta = { segment: registers.ds, offset: registers.dx };
};

const getDta: Call = (dos) => {
  const { segment, offset } = dos.processes.state.dta;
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
