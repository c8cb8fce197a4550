// The bytes of memory that have changed since a moment, each with what it held before.

import { cpu } from './state';
import { Area } from './terms';

const MOST_ENTRIES = 256;
/** Each is `place << 8 | oldByte`, where the place is in the kernel's memory. */
const ENTRIES: usize = memory.data(4 * MOST_ENTRIES, 4);
let entries: i32 = 0;

export function startJournal(): void {
  entries = 0;
  cpu.hasSideEffect = 0;
}

export function noteInJournal(place: i32, old: i32): void {
  if (entries === MOST_ENTRIES) cpu.hasSideEffect = 1;
  else store<i32>(ENTRIES + 4 * entries++, (place << 8) | old);
}

function entryAt(at: i32): i32 {
  return load<i32>(ENTRIES + 4 * at);
}

function isFirstChange(at: i32): bool {
  for (let earlier = 0; earlier < at; earlier++) if (entryAt(earlier) >> 8 === entryAt(at) >> 8) return false;
  return true;
}

function isChanged(at: i32): bool {
  return load<u8>(entryAt(at) >> 8) !== u8(entryAt(at)) && isFirstChange(at);
}

export function isMemoryAsItWas(): bool {
  for (let at = 0; at < entries; at++) if (isChanged(at)) return false;
  return true;
}

/** Whether a byte of RAM has changed that is neither in this range nor guarded. */
export function hasChangeOutside(start: i32, end: i32): bool {
  for (let at = 0; at < entries; at++) {
    const address = (entryAt(at) >> 8) - Area.Ram;
    const isOutside = address >= 0 && (address < start || address >= end) && load<u8>(address, Area.Guards) === 0;
    if (isOutside && isChanged(at)) return true;
  }
  return false;
}

/** For a place in plain memory. */
export function storeWord(place: i32, word: i32): void {
  const old = load<u16>(place);
  store<u16>(place, word);
  if (!cpu.isWatched) return;
  if (u8(old) !== u8(word)) noteInJournal(place, old & 0xff);
  if (old >> 8 !== u8(word >> 8)) noteInJournal(place + 1, old >> 8);
}
