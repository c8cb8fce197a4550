// The `Guard` and `History` bits of each byte of memory.

import * as pins from './pins';
import { addressOf } from './segments';
import { start } from './state';
import { Area, Guard, History, Operand, Reach } from './terms';

const IN_EVERY_BYTE: u64 = 0x0101010101010101;

/** Clears some bits in a range of the kernel's memory, and sets others. Says which were set anywhere in it. */
function changeBits(address: i32, length: i32, cleared: i32, set: i32): i32 {
  const end = address + length;
  let found: u64 = 0;
  let at = address;
  for (; at + 8 <= end; at += 8) {
    const bits = load<u64>(at);
    found |= bits;
    store<u64>(at, (bits & ~(cleared * IN_EVERY_BYTE)) | (set * IN_EVERY_BYTE));
  }
  for (; at < end; at++) {
    found |= load<u8>(at);
    store<u8>(at, (load<u8>(at) & ~cleared) | set);
  }
  found |= found >> 32;
  found |= found >> 16;
  return i32(u8(found | (found >> 8)));
}

export function changeGuards(address: i32, length: i32, cleared: i32, set: i32): i32 {
  return changeBits(Area.Guards + address, length, cleared, set);
}

export function changeHistory(address: i32, length: i32, cleared: i32, set: i32): void {
  changeBits(Area.History + address, length, cleared, set);
}

export function addGuard(address: i32, length: i32, guard: i32): void {
  if (changeGuards(address, length, 0, guard) & Guard.Translated) pins.dropTranslations(address, length);
}

/** For guards that come from a snapshot, whose translations and observer are gone. */
export function clearPassingGuards(): void {
  changeGuards(0, Reach.Bytes, Guard.Translated | Guard.Watched, 0);
}

/** Tells the translator something new about a byte of code. */
export function addHistory(address: i32, bit: History): void {
  store<u8>(address, load<u8>(address, Area.History) | bit, Area.History);
  if (load<u8>(address, Area.Guards) & Guard.Translated) pins.dropTranslations(address, 1);
}

/** The same about the instruction that is being interpreted. Its first byte stands for it. */
export function noteOfInstruction(bit: History): void {
  const address = addressOf(Operand.Cs, start.ip);
  if ((load<u8>(address, Area.History) & bit) === 0) addHistory(address, bit);
}
