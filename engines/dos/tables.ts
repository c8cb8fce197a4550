// DOS's internal tables that programs look into: the list of lists (SYSVARS) with what it leads to, and the country's.
// Left out: disk buffers, and the entries of the SFT.
import { FIRST_MCB } from './arena';
import { wordsOf, writeText, writeWords } from './bytes';
import { COLLATING_TABLE, FILE_CHARACTER_TABLE, UPPERCASE_TABLE } from './country';
import { DEVICE_ATTRIBUTES, DISK_ATTRIBUTES } from './devices';
import { DPB, DRIVE_BPB, writeDpb } from './disk-parameters';
import { SECTOR_BYTES } from './drive';
import { CDS, cdsOf, DATA, DATA_SEGMENT, inData } from './layout';
import type { Memory } from './memory';
import { DRIVE_C, DRIVE_LETTERS } from './names';
import { inSda, SDA } from './swappable-area';

// biome-ignore format: in order
const LIST = {
  firstMcb: -2, dpb: 0, sft: 4, clock: 8, console: 0x0c, sectorBytes: 0x10, buffers: 0x12, cds: 0x16, fcbTable: 0x1a,
  driveCounts: 0x20, bootDrive: 0x43, firstUmb: 0x66,
} as const;
const HEADER = { name: 0x0a, bytes: 0x12 } as const;
const END_OF_CHAIN = [0xffff, 0xffff];
const PHYSICAL_DRIVE = 0x4000;
const RETF = 0xcb;
/** The serial number, the label and the type of file system, as a boot sector has them. */
const MEDIA_ID = '\x01\x01\x90\x19NO NAME    FAT16   ';
const PRINTER_RETRIES = 0x50;

const pointerTo = (offset: number): number[] => [offset, DATA_SEGMENT];

/** The drivers in the order of their chain. The disk's has the count of its units where the others have a name. */
const DRIVERS: readonly (readonly [name: string, attributes: number])[] = Object.entries(DEVICE_ATTRIBUTES).toSpliced(
  Object.keys(DEVICE_ATTRIBUTES).indexOf('COM1'),
  0,
  [String.fromCharCode(DRIVE_C), DISK_ATTRIBUTES],
);
const headerAt = (index: number): number => (index === 0 ? DATA.nul : DATA.devices + HEADER.bytes * index);
const headerOf = (attributes: number): number[] => pointerTo(headerAt(DRIVERS.findIndex(([, a]) => a === attributes)));

function writeDrivers(memory: Memory): void {
  memory.write(inData(DATA.farReturn), Uint8Array.of(RETF));
  for (const [index, [name, attributes]] of DRIVERS.entries()) {
    const next = index + 1 < DRIVERS.length ? pointerTo(headerAt(index + 1)) : END_OF_CHAIN;
    writeWords(memory, inData(headerAt(index)), ...next, attributes, DATA.farReturn, DATA.farReturn);
    writeText(memory, inData(headerAt(index) + HEADER.name), name.padEnd(8));
  }
  memory.setWord(inData(DATA.iterationCount), PRINTER_RETRIES);
}

function writeDrives(memory: Memory): void {
  const dpb = inData(DATA.dpb);
  memory.write(dpb + DPB.drive, Uint8Array.of(DRIVE_C - 1, DRIVE_C - 1));
  writeDpb(memory, dpb, DRIVE_BPB);
  writeWords(memory, dpb + DPB.driver, ...headerOf(DISK_ATTRIBUTES));
  writeWords(memory, dpb + DPB.next, ...END_OF_CHAIN);
  for (let drive = 1; drive <= DRIVE_LETTERS; drive++) {
    writeText(memory, cdsOf(drive), `${String.fromCharCode(0x40 + drive)}:\\`);
    memory.setWord(cdsOf(drive) + CDS.cluster, 0xffff);
    memory.setWord(cdsOf(drive) + CDS.rootLength, 'C:'.length);
  }
  writeWords(memory, cdsOf(DRIVE_C) + CDS.flags, PHYSICAL_DRIVE, ...pointerTo(DATA.dpb));
  writeText(memory, inData(DATA.mediaId), MEDIA_ID);
  memory.setByte(inData(DATA.accessFlag), 1);
}

function writeListOfLists(memory: Memory): void {
  const put = (field: number, ...words: number[]): void =>
    writeWords(memory, inData(DATA.listOfLists + field), ...words);
  put(LIST.firstMcb, FIRST_MCB);
  put(LIST.dpb, ...pointerTo(DATA.dpb));
  put(LIST.sft, ...pointerTo(DATA.sft));
  put(LIST.clock, ...headerOf(DEVICE_ATTRIBUTES.CLOCK$));
  put(LIST.console, ...headerOf(DEVICE_ATTRIBUTES.CON));
  put(LIST.sectorBytes, SECTOR_BYTES);
  put(LIST.buffers, ...END_OF_CHAIN);
  put(LIST.cds, ...pointerTo(DATA.cds));
  put(LIST.fcbTable, ...pointerTo(DATA.fcbTable));
  put(LIST.driveCounts, (DRIVE_LETTERS << 8) | DRIVE_C);
  put(LIST.bootDrive, DRIVE_C);
  put(LIST.firstUmb, 0xffff);
  for (const table of [DATA.sft, DATA.fcbTable]) writeWords(memory, inData(table), ...END_OF_CHAIN);
}

// biome-ignore format: a line an instruction
const CASE_MAP = Uint8Array.of(
  0x3c, 0x80, //                                        cmp al, 80h
  0x72, 0x07, //                                        jb done
  0x53, //                                              push bx
  0xbb, ...wordsOf(DATA.uppercaseTable + 2 - 0x80), //  mov bx, table - 80h
  0x2e, 0xd7, //                                        cs xlat
  0x5b, //                                              pop bx
  RETF, //                                              done: retf
);

function writeCountryTables(memory: Memory): void {
  const put = (offset: number, table: string): void => {
    memory.setWord(inData(offset), table.length);
    writeText(memory, inData(offset + 2), table);
  };
  put(DATA.uppercaseTable, UPPERCASE_TABLE);
  put(DATA.fileCharacterTable, FILE_CHARACTER_TABLE);
  put(DATA.collatingTable, COLLATING_TABLE);
  memory.write(inData(DATA.caseMap), CASE_MAP);
}

export function writeTables(memory: Memory): void {
  writeListOfLists(memory);
  writeDrivers(memory);
  writeDrives(memory);
  writeCountryTables(memory);
  memory.setByte(inData(DATA.areaFormat), 1);
  memory.setByte(inSda(SDA.errorDrive), 0xff);
  memory.setByte(inSda(SDA.drive), DRIVE_C - 1);
  writeText(memory, inData(DATA.machineName), ' '.repeat(15));
}
