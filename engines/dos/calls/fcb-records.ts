// The FCB functions that read and write records, through the disk transfer area.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { writeLong } from '../bytes';
import type { Call, Calls, Dos } from '../dos';
import { isFolder, lengthOf } from '../drive';
import { attempt } from '../errors';
import { stampOf } from '../folders';
import { deviceIn } from '../names';
import { FCB, Fcb } from './fcb';
import { telling } from './kinds';

/** What AL is given. */
const DONE = 0;
const NO_MORE = 1;
const WRAPS = 2;
const PARTIAL = 3;

/** Sets AL, and gives the count of records that were moved. */
type Transfer = (dos: Dos, fcb: Fcb, path: string, start: number, length: number) => number;

const read: Transfer = ({ drive, memory, registers, dta }, { recordSize }, path, start, length) => {
  const entry = drive.find(path);
  const bytes = entry && !isFolder(entry) ? drive.read(entry, start, length) : new Uint8Array();
  const records = new Uint8Array(recordSize * Math.ceil(bytes.length / recordSize));
  records.set(bytes);
  memory.write(dta, records);
  registers.al = bytes.length === length ? DONE : bytes.length < records.length ? PARTIAL : NO_MORE;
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
  dos.registers.al = wraps ? WRAPS : NO_MORE;
  if (wraps || openPath === undefined) return 0;
  dos.computer.charge(count * recordSize);
  return transfer(dos, fcb, openPath, first * recordSize, count * recordSize);
}

const inSequence =
  (transfer: Transfer): Call =>
  (dos) => {
    const fcb = new Fcb(dos);
    fcb.next += move(dos, fcb, transfer, fcb.next, 1);
  };

const atRandom =
  (transfer: Transfer): Call =>
  (dos) => {
    const fcb = new Fcb(dos);
    fcb.next = fcb.random;
    move(dos, fcb, transfer, fcb.random, 1);
  };

const inBlock =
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

export const FCB_RECORD_CALLS: Calls = {
  0x14: inSequence(read),
  0x15: inSequence(write),
  0x1a: setDta,
  0x21: atRandom(read),
  0x22: atRandom(write),
  0x24: setRandomRecord,
  0x27: inBlock(read),
  0x28: inBlock(write),
  0x2f: telling(({ processes: { state } }) => ({ es: state.dta.segment, bx: state.dta.offset })),
};
