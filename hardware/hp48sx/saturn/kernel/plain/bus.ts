// Data reads and writes, a nibble at a time, and the CRC register that listens to the reads.

import { Chip, chipAt } from '../chip/controller';
import { crcAfter } from '../chip/crc';
import * as pins from '../chip/pins';
import { ADDRESS_MASK, cpu, IO_NIBBLES } from '../chip/state';
import { nibbleAt, placeOf, setNibbleAt } from '../chip/storage';
import { RunEnd } from '../chip/terms';
import { forgetCodeOver } from '../quick/cache';

const CRC_OFFSET: u32 = 4;
const CRC_NIBBLES: u32 = 4;

export function isCrc(offset: u32): bool {
  return offset - CRC_OFFSET < CRC_NIBBLES;
}

export function readRegister(offset: u32): u32 {
  return isCrc(offset) ? (cpu.crc >> (4 * (offset - CRC_OFFSET))) & 0xf : pins.readIo(offset);
}

function writeRegister(offset: u32, nibble: u32): void {
  const digit = offset - CRC_OFFSET;
  if (isCrc(offset)) cpu.crc = (cpu.crc & ~(0xf << (4 * digit))) | (nibble << (4 * digit));
  else {
    pins.writeIo(offset, nibble);
    cpu.stop = RunEnd.Look;
  }
}

function readNibble(address: u32): u32 {
  const chip = chipAt(address);
  if (chip === Chip.Io) return readRegister(address & (IO_NIBBLES - 1));
  const nibble = nibbleAt(placeOf(chip, address));
  cpu.crc = crcAfter(cpu.crc, nibble);
  return nibble;
}

function writeNibble(address: u32, nibble: u32): void {
  const chip = chipAt(address);
  if (chip === Chip.Io) writeRegister(address & (IO_NIBBLES - 1), nibble);
  if (chip !== Chip.Ram) return;
  setNibbleAt(placeOf(chip, address), nibble);
  forgetCodeOver(address);
}

export function read(address: u32, count: u32): u64 {
  let value: u64 = 0;
  for (let at: u32 = 0; at < count; at++) value |= u64(readNibble((address + at) & ADDRESS_MASK)) << u64(4 * at);
  return value;
}

export function write(address: u32, count: u32, value: u64): void {
  for (let at: u32 = 0; at < count; at++) writeNibble((address + at) & ADDRESS_MASK, u32(value >> u64(4 * at)) & 0xf);
}
