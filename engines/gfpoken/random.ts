// The GNU C library's random(), an additive generator over the last 31 words, which the original seeds with the time.

export const MAX_SEED = 2 ** 31 - 1;
const WORDS = 31;
const LAG = 3;
const DISCARDED = 10 * WORDS;

export interface Random {
  readonly words: Uint32Array;
  /** The oldest word. */
  at: number;
}

export function seededRandom(seed: number): Random {
  const words = new Uint32Array(WORDS);
  words[0] = seed || 1;
  for (let at = 1; at < WORDS; at++) words[at] = (16807 * words[at - 1]) % MAX_SEED;
  const random = { words, at: LAG };
  for (let drawn = 0; drawn < DISCARDED; drawn++) draw(random, 1);
  return random;
}

/** The next number, modulo `below`. */
export function draw(random: Random, below: number): number {
  const { words, at } = random;
  words[at] += words[(at + WORDS - LAG) % WORDS];
  random.at = (at + 1) % WORDS;
  return (words[at] >>> 1) % below;
}
