// DOS's internal tables that programs look into: the list of lists (SYSVARS), the NUL device and the InDOS flag. Left
// out: the chains of DPBs, buffers, devices and SFTs, which are all empty.
import { FIRST_MCB } from './arena';
import { at, writeText, writeWords } from './bytes';
import type { Memory } from './computer';
import { DRIVE_C, DRIVE_LETTERS } from './names';

export const DATA_SEGMENT = 0x0070;
/**
 * Offsets in `DATA_SEGMENT`. InDOS stays 0, as a call is over before a program can look. The DBCS lead bytes are empty.
 */
export const DATA = {
  listOfLists: 0x26,
  driveCounts: 0x46,
  nul: 0x48,
  sft: 0x80,
  mediaByte: 0x90,
  inDos: 0x101,
  leadBytes: 0x110,
  countryTables: 0x120,
} as const;

const END_OF_CHAIN = [0xffff, 0xffff];
const NUL_ATTRIBUTES = 0x8004;
const DEVICE_NAME = 0x0a;
const FIXED_DISK = 0xf8;

export function writeTables(memory: Memory): void {
  writeWords(memory, at(DATA_SEGMENT, DATA.listOfLists - 2), FIRST_MCB, ...END_OF_CHAIN, DATA.sft, DATA_SEGMENT);
  memory.write(at(DATA_SEGMENT, DATA.driveCounts), Uint8Array.of(DRIVE_C, DRIVE_LETTERS));
  writeWords(memory, at(DATA_SEGMENT, DATA.nul), ...END_OF_CHAIN, NUL_ATTRIBUTES);
  writeText(memory, at(DATA_SEGMENT, DATA.nul + DEVICE_NAME), 'NUL     ');
  writeWords(memory, at(DATA_SEGMENT, DATA.sft), ...END_OF_CHAIN);
  memory.setByte(at(DATA_SEGMENT, DATA.mediaByte), FIXED_DISK);
}
