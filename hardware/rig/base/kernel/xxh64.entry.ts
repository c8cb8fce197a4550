// XXH64 with seed 0, after the published description of the algorithm. Memory holds the four lanes, and then the input.
const PRIME_1: u64 = 0x9e3779b185ebca87;
const PRIME_2: u64 = 0xc2b2ae3d27d4eb4f;
const PRIME_3: u64 = 0x165667b19e3779f9;
const PRIME_4: u64 = 0x85ebca77c2b2ae63;
const PRIME_5: u64 = 0x27d4eb2f165667c5;
const STRIPE_BYTES: usize = 32;
export const INPUT: usize = 32;

function absorb(lane: u64, word: u64): u64 {
  return rotl<u64>(lane + word * PRIME_2, 31) * PRIME_1;
}

function merge(hash: u64, lane: u64): u64 {
  return (hash ^ absorb(0, lane)) * PRIME_1 + PRIME_4;
}

export function begin(): void {
  store<u64>(0, PRIME_1 + PRIME_2);
  store<u64>(8, PRIME_2);
  store<u64>(16, 0);
  store<u64>(24, <u64>0 - PRIME_1);
}

/** Takes in the whole stripes of this much input. */
export function absorbStripes(length: usize): void {
  let a = load<u64>(0);
  let b = load<u64>(8);
  let c = load<u64>(16);
  let d = load<u64>(24);
  for (let at = INPUT; at + STRIPE_BYTES <= INPUT + length; at += STRIPE_BYTES) {
    a = absorb(a, load<u64>(at));
    b = absorb(b, load<u64>(at, 8));
    c = absorb(c, load<u64>(at, 16));
    d = absorb(d, load<u64>(at, 24));
  }
  store<u64>(0, a);
  store<u64>(8, b);
  store<u64>(16, c);
  store<u64>(24, d);
}

function joinLanes(): u64 {
  const a = load<u64>(0);
  const b = load<u64>(8);
  const c = load<u64>(16);
  const d = load<u64>(24);
  const hash = rotl<u64>(a, 1) + rotl<u64>(b, 7) + rotl<u64>(c, 12) + rotl<u64>(d, 18);
  return merge(merge(merge(merge(hash, a), b), c), d);
}

function avalanche(hash: u64): u64 {
  const once = (hash ^ (hash >> 33)) * PRIME_2;
  const twice = (once ^ (once >> 29)) * PRIME_3;
  return twice ^ (twice >> 32);
}

/** Takes in the last of the input, of `total` bytes in all. */
export function finish(length: usize, total: usize): u64 {
  absorbStripes(length);
  const end = INPUT + length;
  let at = end - (length % STRIPE_BYTES);
  let hash = (total >= STRIPE_BYTES ? joinLanes() : PRIME_5) + <u64>total;
  for (; at + 8 <= end; at += 8) hash = rotl<u64>(hash ^ absorb(0, load<u64>(at)), 27) * PRIME_1 + PRIME_4;
  for (; at + 4 <= end; at += 4) hash = rotl<u64>(hash ^ (<u64>load<u32>(at) * PRIME_1), 23) * PRIME_2 + PRIME_3;
  for (; at < end; at++) hash = rotl<u64>(hash ^ (<u64>load<u8>(at) * PRIME_5), 11) * PRIME_1;
  return avalanche(hash);
}
