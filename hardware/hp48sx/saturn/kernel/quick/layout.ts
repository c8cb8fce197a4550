// What the quick core keeps. All of it follows from the machine's state, so none of it is in a snapshot.
import { ADDRESSES, DERIVED, FIRMWARE, PAGE_COUNT } from '../chip/state';

export const PAGE_BYTES: u32 = 32;
export const SPAN_BYTES: u32 = 16;
export const SLOT_BYTES: u32 = 16;
/** The CRC takes five nibbles in two lookups of ten bits. */
export const CRC_SLICE_BITS: u32 = 10;
/** RAM is watched for writes over decoded code in stretches of 64 places. */
export const WATCH_SHIFT: u32 = 6;
const WATCHED_BYTES: usize = (((2 * FIRMWARE) >> WATCH_SHIFT) + 64) & ~31;
/** The addresses in one profile, which is also the most that are translated. */
export const LOG_LENGTH: u32 = 6000;

export const PAGES: usize = DERIVED;
/** The modules as they were when the pages were last worked out. */
export const MAPPED_MODULES: usize = PAGES + PAGE_COUNT * PAGE_BYTES;
export const SPANS: usize = MAPPED_MODULES + 64;
export const CRC_LOW: usize = SPANS + 32 * 16 * SPAN_BYTES;
export const CRC_HIGH: usize = CRC_LOW + (2 << CRC_SLICE_BITS);
export const CRC_BYTE: usize = CRC_HIGH + (2 << CRC_SLICE_BITS);
export const WATCHED: usize = CRC_BYTE + 2 * 256;
export const LOG: usize = WATCHED + WATCHED_BYTES;
/** By address, the number of the translated block that starts there, or 0. */
export const BLOCKS: usize = LOG + 4 * LOG_LENGTH;
/** A slot for every address, and one more for running off the end. */
export const SLOTS: usize = BLOCKS + 2 * ADDRESSES;
export const MEMORY_END: usize = SLOTS + (ADDRESSES + 1) * SLOT_BYTES;
