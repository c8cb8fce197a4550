// The tables of DOS's own that programs look into. Left out: the chains of drives, buffers, devices and open files, which
// are all empty.
import { FIRST_HEADER } from './arena';
import { at, writeText, writeWords } from './bytes';
import type { Memory } from './computer';
import { DRIVE_C, DRIVE_LETTERS } from './names';

export const DATA_SEGMENT = 0x0070;
/** Every call is over before a program can look, so the flag that DOS is busy stays 0. No characters have two bytes. */
export const DATA = {
  lists: 0x26,
  driveCounts: 0x46,
  nul: 0x48,
  fileTable: 0x80,
  mediaByte: 0x90,
  busyFlag: 0x101,
  leadBytes: 0x110,
  countryTables: 0x120,
} as const;

const END_OF_CHAIN = [0xffff, 0xffff];
const NUL_ATTRIBUTES = 0x8004;
const DEVICE_NAME = 0x0a;
const FIXED_DISK = 0xf8;

export function writeTables(memory: Memory): void {
  writeWords(memory, at(DATA_SEGMENT, DATA.lists - 2), FIRST_HEADER, ...END_OF_CHAIN, DATA.fileTable, DATA_SEGMENT);
  memory.write(at(DATA_SEGMENT, DATA.driveCounts), Uint8Array.of(DRIVE_C, DRIVE_LETTERS));
  writeWords(memory, at(DATA_SEGMENT, DATA.nul), ...END_OF_CHAIN, NUL_ATTRIBUTES);
  writeText(memory, at(DATA_SEGMENT, DATA.nul + DEVICE_NAME), 'NUL     ');
  writeWords(memory, at(DATA_SEGMENT, DATA.fileTable), ...END_OF_CHAIN);
  memory.setByte(at(DATA_SEGMENT, DATA.mediaByte), FIXED_DISK);
}
