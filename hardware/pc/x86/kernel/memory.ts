// The megabyte and the stack. Addresses wrap at the end of memory, and the two bytes of a word at the end of a segment.

import { peekWindow, readWindow, writeWindow } from '../../vga/kernel/window';
import { noteInJournal } from './journal';
import * as pins from './pins';
import { cpu } from './state';
import { Area, Guard, History, Width, Window } from './terms';
import { noteVideoAccess, storeInWindow } from './video';

export const LAST_ADDRESS = 0xfffff;
export const FRAME_BYTES = 6;
const IN_EVERY_BYTE: u64 = 0x0101010101010101;

export function addressOf(segment: i32, offset: i32): i32 {
  return ((segment << 4) + (offset & 0xffff)) & LAST_ADDRESS;
}

export function isVideo(address: i32): bool {
  return (
    u32(address - Window.Start) < u32(Window.End - Window.Start) && (load<u8>(address, Area.Guards) & Guard.Video) !== 0
  );
}

/** What a read would give, without disturbing the VGA's latches. */
export function peek(address: i32): i32 {
  return isVideo(address) ? peekWindow(address) : load<u8>(address, Area.Ram);
}

export function loadByte(address: i32): i32 {
  return inline.always(isVideo(address)) ? inline.always(readWindow(address)) : load<u8>(address, Area.Ram);
}

export function readByte(segment: i32, offset: i32): i32 {
  const address = inline.always(addressOf(segment, offset));
  if (!inline.always(isVideo(address))) return load<u8>(address, Area.Ram);
  noteVideoAccess();
  return readWindow(address);
}

function isSplit(address: i32, offset: i32): bool {
  return (offset & 0xffff) === 0xffff || address === LAST_ADDRESS;
}

export function readWord(segment: i32, offset: i32): i32 {
  const address = inline.always(addressOf(segment, offset));
  const mayBeVideo = u32(address + 1 - Window.Start) <= u32(Window.End - Window.Start);
  if (!inline.always(isSplit(address, offset)) && !mayBeVideo) return load<u16>(address, Area.Ram);
  return readByte(segment, offset) | (readByte(segment, offset + 1) << 8);
}

/** Stores a byte without clearing `Guard.Blank`, for data such as a vector that the firmware fills in. */
export function storeData(address: i32, value: i32): void {
  const old = load<u8>(address, Area.Ram);
  const guards = load<u8>(address, Area.Guards);
  if (guards & Guard.Video) storeInWindow(address, value);
  if (old === u8(value) || guards & (Guard.ReadOnly | Guard.Video)) return;
  store<u8>(address, value, Area.Ram);
  if (cpu.isWatched) noteInJournal(Area.Ram + address, old);
  if ((guards & Guard.Translated) === 0) return;
  store<u8>(address, load<u8>(address, Area.History) | History.Patched, Area.History);
  pins.dropTranslations();
}

export function storeByte(address: i32, value: i32): void {
  const guards = load<u8>(address, Area.Guards);
  if ((guards & ~Guard.Video) === Guard.Blank) store<u8>(address, guards & Guard.Video, Area.Guards);
  inline.always(storeData(address, value));
}

/** For translated code, which never runs while memory is watched. */
export function storeVideoByte(address: i32, value: i32): void {
  if (load<u8>(address, Area.Guards) === Guard.Video) inline.always(writeWindow(address, value));
  else storeByte(address, value);
}

function writeGuarded(address: i32, value: i32): void {
  if (load<u8>(address, Area.Guards) & Guard.Video) noteVideoAccess();
  inline.always(storeByte(address, value));
}

function writeByte(segment: i32, offset: i32, value: i32): void {
  const address = inline.always(addressOf(segment, offset));
  if (cpu.isWatched | load<u8>(address, Area.Guards)) writeGuarded(address, value);
  else store<u8>(address, value, Area.Ram);
}

export function writeWord(segment: i32, offset: i32, value: i32): void {
  const address = inline.always(addressOf(segment, offset));
  if (inline.always(isSplit(address, offset)) || cpu.isWatched | load<u16>(address, Area.Guards)) {
    writeByte(segment, offset, value);
    writeByte(segment, offset + 1, value >> 8);
  } else store<u16>(address, value, Area.Ram);
}

export function readMemory(segment: i32, offset: i32, width: i32): i32 {
  return width === Width.Word ? inline.always(readWord(segment, offset)) : readByte(segment, offset);
}

export function writeMemory(segment: i32, offset: i32, width: i32, value: i32): void {
  if (width === Width.Word) inline.always(writeWord(segment, offset, value));
  else inline.always(writeByte(segment, offset, value));
}

/** Clears some bits in the guards of a range, and sets others. Says which were set anywhere in it. */
export function changeGuards(address: i32, length: i32, cleared: i32, set: i32): i32 {
  const end = address + length;
  let found: u64 = 0;
  let at = address;
  for (; at + 8 <= end; at += 8) {
    const guards = load<u64>(at, Area.Guards);
    found |= guards;
    store<u64>(at, (guards & ~(cleared * IN_EVERY_BYTE)) | (set * IN_EVERY_BYTE), Area.Guards);
  }
  for (; at < end; at++) {
    found |= load<u8>(at, Area.Guards);
    store<u8>(at, (load<u8>(at, Area.Guards) & ~cleared) | set, Area.Guards);
  }
  found |= found >> 32;
  found |= found >> 16;
  return i32(u8(found | (found >> 8)));
}

/** For a caller that is about to fill this much of memory itself. */
export function prepareToFill(address: i32, length: i32): void {
  cpu.hasSideEffect = 1;
  if (changeGuards(address, length, Guard.Blank, 0) & Guard.Translated) pins.dropTranslations();
}

export function addGuard(address: i32, length: i32, guard: i32): void {
  if (changeGuards(address, length, 0, guard) & Guard.Translated) pins.dropTranslations();
}

/** For guards that come from a snapshot, whose translations are gone. */
export function clearTranslatedGuards(): void {
  changeGuards(0, LAST_ADDRESS + 1, Guard.Translated, 0);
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

/** Where an interrupt's three words are if they lie together in plain memory, and otherwise -1. */
export function plainFrameAt(sp: i32): i32 {
  const address = (cpu.ss << 4) + sp;
  if (u32(sp) > 0x10000 - FRAME_BYTES || address > LAST_ADDRESS + 1 - FRAME_BYTES || cpu.isWatched) return -1;
  return load<u32>(address, Area.Guards) | load<u16>(address, Area.Guards + 4) ? -1 : Area.Ram + address;
}
