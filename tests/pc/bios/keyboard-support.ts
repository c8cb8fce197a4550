// For tests of INT 16h. A key's word is its scan code above its character.
import { pc } from './support';

export const keyboard = (given, results) => pc.expectInt(0x16, given, results);
export const store = (cx) => keyboard({ ah: 0x05, cx }, { al: 0 });

/** Empties the buffer, with functions 11h and 10h, or with the older 01h and 00h. */
export function take(read = 0x10) {
  const words = [];
  while (words.length < 20 && !pc.int(0x16, { ah: read + 1 }).zero) words.push(pc.int(0x16, { ah: read }).ax);
  return words;
}
