// The loop rule's set of keys, for the careful tracer. A key is a cell, a heading and two bits for each keyed changer.
import { grid, height, MAX_CELLS, width } from './board';
import { keyedChangers, phaseFlip } from './pieces';

const PHASES_PER_WORD: u32 = 32;
const KEY_WORDS: i32 = 8;
const KEY_BYTES: usize = 8 * KEY_WORDS;
/** A stored key is followed by the address of the one before it in its bucket. */
const ENTRY_BYTES: usize = KEY_BYTES + 8;
const BUCKET_BITS: u32 = 16;
const PAGE_BITS: u32 = 16;
const UNKEYED: u32 = 0xffff;
const MIXER: u64 = 0x9e3779b97f4a7c15;

/** Word 0 is the cell and heading. The phases follow, as changes since the ball entered. */
const KEY = memory.data(8 * KEY_WORDS, 16);
const RANKS = memory.data(2 * MAX_CELLS, 2);
const BUCKETS = memory.data(4 << BUCKET_BITS, 4);

let first: usize = 0;
let next: usize = 0;
let keyWords: u32 = 0;

/** Stored keys go from this address up, and memory grows to hold them. */
export function placeSeen(address: usize): void {
  first = address;
  next = address;
}

function bucketOf(key: usize): usize {
  let hash: u64 = 0;
  for (let word: u32 = 0; word < keyWords; word++) hash = (rotl<u64>(hash, 23) ^ load<u64>(key + 8 * word)) * MIXER;
  return BUCKETS + 4 * <usize>(hash >> (64 - BUCKET_BITS));
}

export function startSeen(): void {
  let changers: u32 = 0;
  for (let cell = 0; cell < width * height; cell++) changers += u32(phaseFlip(load<u8>(grid + cell)) !== 0);
  const keyed = keyedChangers(changers);
  let rank: u32 = 0;
  for (let cell = 0; cell < width * height; cell++) {
    const isKeyed = rank < keyed && phaseFlip(load<u8>(grid + cell)) !== 0;
    store<u16>(RANKS + 2 * cell, isKeyed ? rank++ : UNKEYED);
  }
  keyWords = 1 + (keyed + PHASES_PER_WORD - 1) / PHASES_PER_WORD;
  memory.fill(KEY, 0, KEY_BYTES);
}

export function clearSeen(): void {
  for (; next > first; next -= ENTRY_BYTES) store<usize>(bucketOf(next - ENTRY_BYTES), 0);
}

/** Notes that the piece with this code is about to change. */
export function flipPhase(cell: i32, code: u32): void {
  const rank: u32 = load<u16>(RANKS + 2 * cell);
  if (rank === UNKEYED) return;
  const word = KEY + 8 * (1 + rank / PHASES_PER_WORD);
  store<u64>(word, load<u64>(word) ^ ((<u64>phaseFlip(code)) << (2 * (rank % PHASES_PER_WORD))));
}

/** Adds the current key, and says whether it was there already. */
export function wasSeen(cell: i32, heading: u32): bool {
  store<u64>(KEY, 4 * cell + heading);
  const bucket = bucketOf(KEY);
  for (let entry = load<usize>(bucket); entry !== 0; entry = load<usize>(entry, KEY_BYTES)) {
    if (memory.compare(entry, KEY, 8 * keyWords) === 0) return true;
  }
  if (next + ENTRY_BYTES > (<usize>memory.size()) << PAGE_BITS) memory.grow(memory.size());
  memory.copy(next, KEY, KEY_BYTES);
  store<usize>(next, load<usize>(bucket), KEY_BYTES);
  store<usize>(bucket, next);
  next += ENTRY_BYTES;
  return false;
}
