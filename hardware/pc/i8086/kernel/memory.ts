// The megabyte and the stack. Addresses wrap at the end of memory, and the two bytes of a word at the end of a segment.
import { Area, Guard, Past, Width } from '../terms';
import { noteInJournal } from './journal';
import * as pins from './pins';
import { cpu } from './state';

export const LAST_ADDRESS = 0xfffff;
const IN_EVERY_BYTE = 0x01010101;

export function addressOf(segment: i32, offset: i32): i32 {
  return ((segment << 4) + (offset & 0xffff)) & LAST_ADDRESS;
}

export function readByte(segment: i32, offset: i32): i32 {
  return load<u8>(addressOf(segment, offset), Area.Ram);
}

function isSplit(address: i32, offset: i32): bool {
  return (offset & 0xffff) === 0xffff || address === LAST_ADDRESS;
}

export function readWord(segment: i32, offset: i32): i32 {
  const address = inline.always(addressOf(segment, offset));
  if (inline.always(isSplit(address, offset))) return readByte(segment, offset) | (readByte(segment, offset + 1) << 8);
  return load<u16>(address, Area.Ram);
}

export function storeByte(address: i32, value: i32): void {
  const old = load<u8>(address, Area.Ram);
  const guards = load<u8>(address, Area.Guards);
  if (old === u8(value) || guards & Guard.ReadOnly) return;
  store<u8>(address, value, Area.Ram);
  if (cpu.isWatched) noteInJournal(address, old);
  if (guards === 0) return;
  store<u8>(address, load<u8>(address, Area.Past) | Past.Patched, Area.Past);
  pins.dropTranslations();
}

export function writeWord(segment: i32, offset: i32, value: i32): void {
  const address = inline.always(addressOf(segment, offset));
  if (inline.always(isSplit(address, offset)) || cpu.isWatched | load<u16>(address, Area.Guards)) {
    storeByte(address, value);
    storeByte(addressOf(segment, offset + 1), value >> 8);
  } else store<u16>(address, value, Area.Ram);
}

export function readMemory(segment: i32, offset: i32, width: i32): i32 {
  return width === Width.Word ? inline.always(readWord(segment, offset)) : readByte(segment, offset);
}

export function writeMemory(segment: i32, offset: i32, width: i32, value: i32): void {
  if (width === Width.Word) inline.always(writeWord(segment, offset, value));
  else storeByte(addressOf(segment, offset), value);
}

/** For a caller that is about to fill this much of memory itself. */
export function prepareToFill(address: i32, length: i32): void {
  cpu.isDisturbed = 1;
  let guards = 0;
  // Looking a little too far does no harm: at worst it drops translations that could have stayed.
  for (let at = address; at < address + length; at += 4) guards |= load<i32>(at, Area.Guards);
  if (guards & (Guard.Translated * IN_EVERY_BYTE)) pins.dropTranslations();
}

export function push(value: i32): void {
  cpu.sp = (cpu.sp - 2) & 0xffff;
  writeWord(cpu.ss, cpu.sp, value);
}

export function pop(): i32 {
  const value = readWord(cpu.ss, cpu.sp);
  cpu.sp = (cpu.sp + 2) & 0xffff;
  return value;
}
