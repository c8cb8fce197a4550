// Looks for balls that tell two grids apart: a breadth-first search over the pairs of grids that the same balls lead to.
import { height, MAX_CELLS, width } from './board';
import { traceOneBall } from './search-tracer';

/** The search may hold this many squares of each grid. */
const MOST_SQUARES: i32 = 4_000_000;
const MOST_PAIRS: i32 = 200_000;
const BUCKET_BITS: u32 = 16;
const MIXER: u64 = 0x9e3779b97f4a7c15;
const WORD: i32 = 8;

const SAME: i32 = 0;
const UNDECIDED: i32 = -1;

/** Both grids follow these fields, each padded with floor to whole words. */
@unmanaged
class Pair {
  /** The pair that this one came from, by a ball at `port`. */
  parent: usize = 0;
  port: i32 = 0;
  depth: i32 = 0;
  /** The pair before it in its bucket. */
  earlier: usize = 0;
}

const FIELDS: i32 = 16;
const PAIRS = memory.data(2 * MOST_SQUARES + MOST_PAIRS * (FIELDS + 2 * WORD) + 8 * MAX_CELLS, 16);
const BUCKETS = memory.data(4 << BUCKET_BITS, 4);
/** The host puts the two grids here, and finds the ports of the balls that tell them apart. */
export const FIRST_GRID = memory.data(MAX_CELLS, 16);
export const SECOND_GRID = memory.data(MAX_CELLS, 16);
export const WITNESS = memory.data(MOST_PAIRS + 1);

let gridBytes: i32 = 0;

function gridOf(pair: usize, side: i32): usize {
  return pair + FIELDS + side * gridBytes;
}

function bucketOf(pair: usize): usize {
  let hash: u64 = 0;
  for (let at = 0; at < 2 * gridBytes; at += WORD)
    hash = (rotl<u64>(hash, 23) ^ load<u64>(gridOf(pair, 0) + at)) * MIXER;
  return BUCKETS + 4 * <usize>(hash >> (64 - BUCKET_BITS));
}

function areEqual(some: usize, others: usize, bytes: i32): bool {
  for (let at = 0; at < bytes; at += WORD) if (load<u64>(some + at) !== load<u64>(others + at)) return false;
  return true;
}

/** Remembers the pair, unless it is known or its two grids are now equal. */
function admit(pair: usize): bool {
  if (areEqual(gridOf(pair, 0), gridOf(pair, 1), gridBytes)) return false;
  const bucket = bucketOf(pair);
  for (let known = load<usize>(bucket); known !== 0; known = changetype<Pair>(known).earlier) {
    if (areEqual(gridOf(known, 0), gridOf(pair, 0), 2 * gridBytes)) return false;
  }
  changetype<Pair>(pair).earlier = load<usize>(bucket);
  store<usize>(bucket, pair);
  return true;
}

/** Makes the pair that follows from a ball, and says whether both grids did the same with it. */
function follow(parent: usize, port: i32, child: usize): bool {
  memory.copy(gridOf(child, 0), gridOf(parent, 0), 2 * gridBytes);
  const pair = changetype<Pair>(child);
  pair.parent = parent;
  pair.port = port;
  pair.depth = changetype<Pair>(parent).depth + 1;
  return traceOneBall(gridOf(child, 0), port) === traceOneBall(gridOf(child, 1), port);
}

function writeWitness(last: Pair): i32 {
  for (let pair = last; pair.depth > 0; pair = changetype<Pair>(pair.parent)) {
    store<u8>(WITNESS + pair.depth - 1, pair.port);
  }
  return last.depth;
}

/** Gives the length of a shortest witness, SAME if there is none, or UNDECIDED past `limit` pairs or its own room. */
export function searchPairs(limit: i32): i32 {
  const cells = width * height;
  gridBytes = (cells + WORD - 1) & -WORD;
  const pairBytes = FIELDS + 2 * gridBytes;
  const last = PAIRS + pairBytes * min(limit, min(MOST_PAIRS, MOST_SQUARES / cells));
  memory.fill(BUCKETS, 0, 4 << BUCKET_BITS);
  memory.fill(PAIRS, 0, pairBytes);
  memory.copy(gridOf(PAIRS, 0), FIRST_GRID, cells);
  memory.copy(gridOf(PAIRS, 1), SECOND_GRID, cells);
  let free = admit(PAIRS) ? PAIRS + pairBytes : PAIRS;
  let isWhole = true;
  for (let pair = PAIRS; pair < free; pair += pairBytes) {
    for (let port = 0; port < 2 * (width + height); port++) {
      if (!follow(pair, port, free)) return writeWitness(changetype<Pair>(free));
      if (free === last) isWhole = false;
      else if (admit(free)) free += pairBytes;
    }
  }
  return isWhole ? SAME : UNDECIDED;
}
