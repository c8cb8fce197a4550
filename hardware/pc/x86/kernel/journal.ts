// The bytes of memory that have changed since a moment, each with what it held before.

import { cpu } from './state';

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

export function isMemoryAsItWas(): bool {
  for (let at = 0; at < entries; at++) {
    if (load<u8>(entryAt(at) >> 8) !== u8(entryAt(at)) && isFirstChange(at)) return false;
  }
  return true;
}
