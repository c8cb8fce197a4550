// The firmware copies bits of itself into RAM, such as glyphs and small objects. A memory that is kept, and so may travel in
// a recording, says where in the ROM those are instead of holding them.
import { nibblesOfBytes } from '../../engines/rpl/objects';

const WORD_NIBBLES = 8;
/** Dumps of one revision differ here, where the I/O block was. */
const UNSURE_WORDS = { from: 0x100 / WORD_NIBBLES, to: 0x140 / WORD_NIBBLES } as const;
const BORROWING_BYTES = 4;

const indexes = new WeakMap<Uint8Array, Map<number, number>>();

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** For each word of the ROM but 0, which one it is. */
function indexOf(rom: Uint8Array): Map<number, number> {
  const index = indexes.get(rom) ?? new Map<number, number>();
  if (indexes.has(rom)) return index;
  const view = viewOf(rom);
  for (let word = 0; 4 * word < rom.length; word++) {
    if (word < UNSURE_WORDS.from || word >= UNSURE_WORDS.to) index.set(view.getInt32(4 * word, true), word);
  }
  index.delete(0);
  indexes.set(rom, index);
  return index;
}

/** Puts a word of the ROM into RAM at a nibble, or takes it out again. */
function toggle(ram: Uint8Array, place: number, word: number): void {
  for (let at = 0; at < WORD_NIBBLES; at++)
    ram[(place + at) >> 1] ^= ((word >>> (4 * at)) & 0xf) << (4 * ((place + at) & 1));
}

/** Zeroes each word of the ROM that is in the RAM. Gives, for each, two bytes of its place and two of its number. */
export function takeOutBorrowings(ram: Uint8Array, rom: Uint8Array): number[] {
  const [index, nibbles] = [indexOf(rom), nibblesOfBytes(ram)];
  const borrowings: number[] = [];
  let [word, firstFree] = [0, 0];
  for (let last = 0; last < nibbles.length; last++) {
    word = (word >>> 4) | (nibbles[last] << 28);
    const place = last + 1 - WORD_NIBBLES;
    const number = place >= firstFree ? index.get(word) : undefined;
    if (number === undefined) continue;
    toggle(ram, place, word);
    borrowings.push(place & 0xff, place >> 8, number & 0xff, number >> 8);
    firstFree = last + 1;
  }
  return borrowings;
}

export function putBackBorrowings(ram: Uint8Array, rom: Uint8Array, borrowings: Uint8Array): void {
  const [list, words] = [viewOf(borrowings), viewOf(rom)];
  for (let at = 0; at + BORROWING_BYTES <= borrowings.length; at += BORROWING_BYTES)
    toggle(ram, list.getUint16(at, true), words.getInt32(4 * list.getUint16(at + 2, true), true));
}
