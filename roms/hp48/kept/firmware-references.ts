// The firmware copies parts of itself into RAM, such as glyphs and small objects. A saved memory may be shared in a
// recording, so it holds references into the firmware in place of those parts.
import { nibblesOfBytes } from '../../../engines/rpl/objects';

export const WORD_NIBBLES = 8;
/** Dumps of one revision differ here, where the I/O block was. */
const UNSURE_WORDS = { from: 0x100 / WORD_NIBBLES, to: 0x140 / WORD_NIBBLES } as const;

/**
 * Eight nibbles of RAM that equal eight of the firmware. Both are nibble offsets, and the firmware's is a multiple of
 * eight.
 */
export type FirmwareReference = readonly [inRam: number, inFirmware: number];

const indexes = new WeakMap<Uint8Array, Map<number, number>>();

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Maps each non-zero word of the firmware to its index. */
function indexOf(firmware: Uint8Array): Map<number, number> {
  const index = indexes.get(firmware) ?? new Map<number, number>();
  if (indexes.has(firmware)) return index;
  const view = viewOf(firmware);
  for (let word = 0; 4 * word < firmware.length; word++) {
    if (word < UNSURE_WORDS.from || word >= UNSURE_WORDS.to) index.set(view.getInt32(4 * word, true), word);
  }
  index.delete(0);
  indexes.set(firmware, index);
  return index;
}

/** XORs a word into RAM at a nibble offset, which either zeroes a copy of it or puts it back. */
function toggle(ram: Uint8Array, place: number, word: number): void {
  for (let at = 0; at < WORD_NIBBLES; at++)
    ram[(place + at) >> 1] ^= ((word >>> (4 * at)) & 0xf) << (4 * ((place + at) & 1));
}

/** Zeroes each word of the firmware that is in the RAM. */
export function takeOutReferences(ram: Uint8Array, firmware: Uint8Array): FirmwareReference[] {
  const index = indexOf(firmware);
  const nibbles = nibblesOfBytes(ram);
  const references: FirmwareReference[] = [];
  let word = 0;
  let firstFree = 0;
  for (let last = 0; last < nibbles.length; last++) {
    word = (word >>> 4) | (nibbles[last] << 28);
    const place = last + 1 - WORD_NIBBLES;
    const number = place >= firstFree ? index.get(word) : undefined;
    if (number === undefined) continue;
    toggle(ram, place, word);
    references.push([place, WORD_NIBBLES * number]);
    firstFree = last + 1;
  }
  return references;
}

export function putBackReferences(
  ram: Uint8Array,
  firmware: Uint8Array,
  references: readonly FirmwareReference[],
): void {
  const words = viewOf(firmware);
  for (const [inRam, inFirmware] of references) toggle(ram, inRam, words.getInt32(inFirmware / 2, true));
}
