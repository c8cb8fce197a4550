// Memory as instructions reach it.

import { isChained, PLANE_PLACES, peekWindow, readWindow, writeWindow } from '../../vga/kernel/window';
import { forgetAnswers } from './answers';
import { addHistory, changeGuards, noteOfInstruction } from './guards';
import { noteInJournal } from './journal';
import * as pins from './pins';
import { addressOf, checkLimit, liesTogether } from './segments';
import { cpu } from './state';
import { Area, Guard, History, Width, Window } from './terms';
import { storeInWindow } from './video';
import { bytesIn } from './widths';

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

function readByte(address: i32): i32 {
  if (!inline.always(isVideo(address))) return load<u8>(address, Area.Ram);
  noteOfInstruction(History.Video);
  return readWindow(address);
}

/** A byte at a time, wrapping on every model. */
export function readWrapping(segment: i32, offset: i32, bytes: i32): i32 {
  let value = 0;
  for (let at = 0; at < bytes; at++) value |= readByte(addressOf(segment, offset + at)) << (8 * at);
  return value;
}

function loadOf(width: i32, place: i32): i32 {
  if (width === Width.Word) return load<u16>(place);
  return width === Width.Byte ? load<u8>(place) : load<i32>(place);
}

export function readMemory(segment: i32, offset: i32, width: i32): i32 {
  const address = inline.always(addressOf(segment, offset));
  const bytes = inline.always(bytesIn(width));
  const mayBeVideo = u32(address + bytes - 1 - Window.Start) < u32(Window.End - Window.Start + bytes - 1);
  if (inline.always(liesTogether(offset, address, bytes)) && !mayBeVideo)
    return inline.always(loadOf(width, Area.Ram + address));
  checkLimit(segment, offset, bytes);
  return readWrapping(segment, offset, bytes);
}

/** Stores a byte without clearing `Guard.Blank`, for data such as a vector that the firmware fills in. */
export function storeData(address: i32, value: i32): void {
  const old = load<u8>(address, Area.Ram);
  const guards = load<u8>(address, Area.Guards);
  if (guards & Guard.Watched) pins.beforeStore(address, 1);
  if (guards & Guard.Video) storeInWindow(address, value);
  if (old === u8(value) || guards & (Guard.ReadOnly | Guard.Video)) return;
  if (guards & Guard.Kept) forgetAnswers();
  store<u8>(address, value, Area.Ram);
  if (cpu.isWatched) noteInJournal(Area.Ram + address, old);
  if (guards & Guard.Mirrored) pins.mirror(address, value);
  if (guards & Guard.Translated) addHistory(address, History.Patched);
}

export function storeByte(address: i32, value: i32): void {
  const guards = load<u8>(address, Area.Guards);
  if ((guards & ~(Guard.Video | Guard.Watched)) === Guard.Blank) store<u8>(address, guards ^ Guard.Blank, Area.Guards);
  inline.always(storeData(address, value));
}

/** For translated code, which never runs while memory is watched. */
export function storeVideoByte(address: i32, value: i32): void {
  if (inline.always(isChained(address))) {
    store<i32>(Area.Chained, Window.Start);
    v128.store(Area.ChainedPlaces, v128.load(PLANE_PLACES));
  }
  if (load<u8>(address, Area.Guards) === Guard.Video) inline.always(writeWindow(address, value));
  else storeByte(address, value);
}

/** A byte at a time, wrapping on every model. */
export function writeWrapping(segment: i32, offset: i32, bytes: i32, value: i32): void {
  for (let at = 0; at < bytes; at++) {
    const address = addressOf(segment, offset + at);
    if (load<u8>(address, Area.Guards) & Guard.Video) noteOfInstruction(History.Video);
    inline.always(storeByte(address, value >> (8 * at)));
  }
}

export function writeMemory(segment: i32, offset: i32, width: i32, value: i32): void {
  const address = inline.always(addressOf(segment, offset));
  const bytes = inline.always(bytesIn(width));
  if (
    !inline.always(liesTogether(offset, address, bytes)) ||
    cpu.isWatched | (load<i32>(address, Area.Guards) & width)
  ) {
    checkLimit(segment, offset, bytes);
    writeWrapping(segment, offset, bytes, value);
  } else if (width === Width.Word) store<u16>(address, value, Area.Ram);
  else if (width === Width.Byte) store<u8>(address, value, Area.Ram);
  else store<i32>(address, value, Area.Ram);
}

/** For a caller that is about to fill this much of memory itself. Says whether it may, or must store a byte at a time. */
export function prepareToFill(address: i32, length: i32): bool {
  const guards = changeGuards(address, length, 0, 0);
  cpu.hasSideEffect = 1;
  if (guards & (Guard.ReadOnly | Guard.Video | Guard.Mirrored)) return false;
  if (guards & Guard.Watched) pins.beforeStore(address, length);
  return true;
}

/** A block that is put over code is no patch: it may be the same code again, or an overlay that was there before. */
export function finishFilling(address: i32, length: i32): void {
  if (changeGuards(address, length, Guard.Blank, 0) & Guard.Translated) pins.checkTranslations(address, length);
}
