// Memory, a field at a time. Whatever is not plain storage from end to end is left to the plain core.
import { crcAfter } from '../chip/crc';
import { lowNibbles } from '../chip/fields';
import { ADDRESS_MASK, addressIn, cpu, get, merge, pointer, setPointer } from '../chip/state';
import { shiftOf } from '../chip/storage';
import { isWatched, pageOf } from './cache';
import { CRC_BYTE, CRC_HIGH, CRC_LOW, CRC_SLICE_BITS } from './layout';
import { after, DECLINED, Op, opAt } from './op';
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
  return address < pageOf(address).writeLimit && !isWatched(address);
}

function placeFor(address: u32): u32 {
  return address + pageOf(address).offset;
}

function readAddress(address: u32): u32 {
  const place = placeFor(address);
  const value = (load<u32>(place >> 1) >> shiftOf(place)) & ADDRESS_MASK;
  cpu.crc = crcAfterFive(cpu.crc, value);
  return value;
}

export function loadA(op: Op): Op {
  const address = pointer(op.s);
  if (!canRead(address)) return DECLINED;
  merge(op.r, inline.always(readAddress(address)), MASK_A);
  return after(op, 3);
}

export function storeA(op: Op): Op {
  const address = pointer(op.s);
  if (!canWrite(address)) return DECLINED;
  const place = placeFor(address);
  const others = load<u32>(place >> 1) & ~(ADDRESS_MASK << shiftOf(place));
  store<u32>(place >> 1, others | (addressIn(op.r) << shiftOf(place)));
  return after(op, 3);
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

export function loadSpan(op: Op): Op {
  const address = pointer(op.s);
  if (!canRead(address)) return DECLINED;
  const span = spanOf(op);
  const width = span.width;
  merge(op.r, inline.always(readPlace(placeFor(address), width)) << u64(span.shift), useSpan(op));
  return after(op, op.value);
}

export function storeSpan(op: Op): Op {
  const address = pointer(op.s);
  if (!canWrite(address)) return DECLINED;
  const span = spanOf(op);
  const width = span.width;
  const value = get(op.r) >> u64(span.shift);
  inline.always(writePlace(placeFor(address), width, value));
  cpu.budget -= span.delay;
  return after(op, op.value);
}

export function jumpThrough(op: Op): Op {
  const address = addressIn(op.r);
  return canRead(address) ? opAt(inline.always(readAddress(address))) : DECLINED;
}

export function copyToPointer(op: Op): Op {
  setPointer(op.s, addressIn(op.r));
  return after(op, 3);
}

export function exchangePointer(op: Op): Op {
  const before = pointer(op.s);
  setPointer(op.s, addressIn(op.r));
  merge(op.r, before, MASK_A);
  return after(op, 3);
}

/** The constant is all of the instruction but its first two nibbles. */
export function loadPointer(op: Op): Op {
  const kept = (pointer(op.s) >> (4 * (op.extent - 2))) << (4 * (op.extent - 2));
  setPointer(op.s, kept | op.value);
  return after(op, op.extent);
}

/** The amount is a signed byte. */
export function addToPointer(op: Op): Op {
  const sum = pointer(op.s) + i32(i8(op.r));
  setPointer(op.s, sum & ADDRESS_MASK);
  cpu.carry = u32(sum > ADDRESS_MASK);
  return after(op, 3);
}
