// Memory, a field at a time. Whatever is not plain storage from end to end is left to the plain core.

import { crcAfter } from '../chip/crc';
import { lowNibbles } from '../chip/fields';
import { ADDRESS_MASK, addressIn, cpu, merge, pointer, setPointer } from '../chip/state';
import { shiftOf } from '../chip/storage';
import { isWatched, pageOf, placeFor } from './cache';
import { CRC_BYTE, CRC_HIGH, CRC_LOW, CRC_SLICE_BITS } from './layout';
import { after, DECLINED, Slot, skip, slotAt, sourceIn } from './slot';
import { MASK_A, spanOf, useSpan } from './spans';

const SLICE_VALUES: u32 = 1 << CRC_SLICE_BITS;

function crcOf(value: u32, nibbles: u32): u32 {
  let crc: u32 = 0;
  for (let at: u32 = 0; at < nibbles; at++) crc = crcAfter(crc, (value >> (4 * at)) & 0xf);
  return crc;
}

/** The CRC is linear, so its step over several nibbles is the XOR of its steps over their parts. */
export function prepareCrc(): void {
  for (let slice: u32 = 0; slice < SLICE_VALUES; slice++) {
    store<u16>(slice << 1, crcOf(slice, 5), CRC_LOW);
    store<u16>(slice << 1, crcOf(slice << CRC_SLICE_BITS, 5), CRC_HIGH);
  }
  for (let byte: u32 = 0; byte < 256; byte++) store<u16>(byte << 1, crcOf(byte, 2), CRC_BYTE);
}

function crcAfterFive(crc: u32, nibbles: u32): u32 {
  const mixed = crc ^ nibbles;
  return (
    u32(load<u16>((mixed & (SLICE_VALUES - 1)) << 1, CRC_LOW)) ^ load<u16>((mixed >> CRC_SLICE_BITS) << 1, CRC_HIGH)
  );
}

function updateCrc(value: u64, width: u32): void {
  let crc = cpu.crc;
  let rest = value;
  let left = width;
  for (; left >= 5; left -= 5, rest >>= 20) crc = crcAfterFive(crc, u32(rest) & ADDRESS_MASK);
  for (; left >= 2; left -= 2, rest >>= 8) crc = (crc >> 8) ^ load<u16>(((crc ^ u32(rest)) & 0xff) << 1, CRC_BYTE);
  cpu.crc = left === 0 ? crc : crcAfter(crc, u32(rest));
}

function canRead(address: u32): bool {
  return address < pageOf(address).readLimit;
}

function canWrite(address: u32): bool {
  return address < pageOf(address).writeLimit && !isWatched(placeFor(address));
}

function readAddress(address: u32): u32 {
  const place = placeFor(address);
  const value = (load<u32>(place >> 1) >> shiftOf(place)) & ADDRESS_MASK;
  cpu.crc = crcAfterFive(cpu.crc, value);
  return value;
}

export function loadA(it: Slot): Slot {
  const address = pointer(it.source);
  if (!canRead(address)) return DECLINED;
  merge(it.target, inline.always(readAddress(address)), MASK_A);
  return skip(it, 3);
}

export function storeA(it: Slot): Slot {
  const address = pointer(it.target);
  if (!canWrite(address)) return DECLINED;
  const place = placeFor(address);
  const others = load<u32>(place >> 1) & ~(ADDRESS_MASK << shiftOf(place));
  store<u32>(place >> 1, others | (addressIn(it.source) << shiftOf(place)));
  return skip(it, 3);
}

/** Nibbles beyond the width come too. From an odd place, the sixteenth is in a ninth byte. */
export function readPlace(place: u32, width: u32): u64 {
  let value = load<u64>(place >> 1);
  if ((place & 1) !== 0) value = (value >> 4) | (u64(load<u8>(place >> 1, 8)) << 60);
  inline.always(updateCrc(value, width));
  return value;
}

export function writePlace(place: u32, width: u32, value: u64): void {
  const shift = u64(shiftOf(place));
  const mask = lowNibbles(width) << shift;
  store<u64>(place >> 1, (load<u64>(place >> 1) & ~mask) | ((value << shift) & mask));
  if (shift !== 0 && width === 16) store<u8>(place >> 1, (load<u8>(place >> 1, 8) & 0xf0) | u8(value >> 60), 8);
}

export function loadSpan(it: Slot): Slot {
  const address = pointer(it.source);
  if (!canRead(address)) return DECLINED;
  const span = spanOf(it);
  const width = span.width;
  merge(it.target, inline.always(readPlace(placeFor(address), width)) << u64(span.shift), useSpan(it));
  return after(it);
}

export function storeSpan(it: Slot): Slot {
  const address = pointer(it.target);
  if (!canWrite(address)) return DECLINED;
  const span = spanOf(it);
  const width = span.width;
  const value = sourceIn(it) >> u64(span.shift);
  inline.always(writePlace(placeFor(address), width, value));
  cpu.budget -= span.delay;
  return after(it);
}

export function jumpThrough(it: Slot): Slot {
  const address = addressIn(it.target);
  return canRead(address) ? slotAt(inline.always(readAddress(address))) : DECLINED;
}

export function copyToPointer(it: Slot): Slot {
  setPointer(it.target, addressIn(it.source));
  return skip(it, 3);
}

export function exchangePointer(it: Slot): Slot {
  const before = pointer(it.target);
  setPointer(it.target, addressIn(it.source));
  merge(it.source, before, MASK_A);
  return skip(it, 3);
}

export function loadPointer(it: Slot): Slot {
  setPointer(it.target, (pointer(it.target) & ~u32(spanOf(it).mask)) | it.constant);
  return after(it);
}

export function stepPointer(it: Slot, amount: i32): Slot {
  const sum = pointer(it.target) + amount;
  setPointer(it.target, sum & ADDRESS_MASK);
  cpu.carry = u32(sum > ADDRESS_MASK);
  return skip(it, 3);
}
