// Data reads and writes, a nibble at a time, and the CRC register that listens to the reads.

import { chipAt } from '../chip/controller';
import { crcAfter } from '../chip/crc';
import * as pins from '../chip/pins';
import { ADDRESS_MASK, cpu, IO_NIBBLES, wiring } from '../chip/state';
import { DA19_OFFSET, nibbleAt, placeOf, setLatch, setNibbleAt, storageAt, storageOf } from '../chip/storage';
import { Chip, RunEnd, Storage } from '../chip/terms';
import { forgetCodeOver, remap } from '../quick/cache';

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
    if (offset === DA19_OFFSET) remap();
    cpu.stop = RunEnd.Look;
  }
}

function noteStray(address: u32): void {
  if (storageAt(cpu.pc) === Storage.Ram) pins.stray(address);
}

function readNibble(address: u32): u32 {
  const chip = chipAt(address);
  if (chip === Chip.Io) return readRegister(address & (IO_NIBBLES - 1));
  const place = placeOf(chip, address);
  if (chip === wiring.latch) {
    setLatch(address);
    remap();
  } else if (storageOf(place) === Storage.Nothing) noteStray(address);
  cpu.crc = crcAfter(cpu.crc, nibbleAt(place));
  return nibbleAt(place);
}

function writeNibble(address: u32, nibble: u32): void {
  const chip = chipAt(address);
  const place = placeOf(chip, address);
  if (chip === Chip.Io) writeRegister(address & (IO_NIBBLES - 1), nibble);
  else if (storageOf(place) === Storage.Ram) {
    setNibbleAt(place, nibble);
    forgetCodeOver(address, place);
  } else if (chip !== wiring.latch) noteStray(address);
}

export function read(address: u32, count: u32): u64 {
  let value: u64 = 0;
  for (let at: u32 = 0; at < count; at++) value |= u64(readNibble((address + at) & ADDRESS_MASK)) << u64(4 * at);
  return value;
}

export function write(address: u32, count: u32, value: u64): void {
  for (let at: u32 = 0; at < count; at++) writeNibble((address + at) & ADDRESS_MASK, u32(value >> u64(4 * at)) & 0xf);
}
