// The firmware copies bits of itself into RAM, such as glyphs and small objects. A memory that is kept, and so may travel in
// a recording, says where in the ROM those are instead of holding them.
import { nibblesOfBytes } from '../../engines/rpl/objects';

export const WORD_NIBBLES = 8;
/** Dumps of one revision differ here, where the I/O block was. */
const UNSURE_WORDS = { from: 0x100 / WORD_NIBBLES, to: 0x140 / WORD_NIBBLES } as const;

/** Eight nibbles that are the same in both. Each place counts nibbles, and the ROM's is a multiple of eight. */
export type Borrowing = readonly [inRam: number, inRom: number];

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

/** Zeroes each word of the ROM that is in the RAM. */
export function takeOutBorrowings(ram: Uint8Array, rom: Uint8Array): Borrowing[] {
  const [index, nibbles] = [indexOf(rom), nibblesOfBytes(ram)];
  const borrowings: Borrowing[] = [];
  let [word, firstFree] = [0, 0];
  for (let last = 0; last < nibbles.length; last++) {
    word = (word >>> 4) | (nibbles[last] << 28);
    const place = last + 1 - WORD_NIBBLES;
    const number = place >= firstFree ? index.get(word) : undefined;
    if (number === undefined) continue;
    toggle(ram, place, word);
    borrowings.push([place, WORD_NIBBLES * number]);
    firstFree = last + 1;
  }
  return borrowings;
}

export function putBackBorrowings(ram: Uint8Array, rom: Uint8Array, borrowings: readonly Borrowing[]): void {
  const words = viewOf(rom);
  for (const [inRam, inRom] of borrowings) toggle(ram, inRam, words.getInt32(inRom / 2, true));
}
