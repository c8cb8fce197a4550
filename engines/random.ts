/** Gives a whole number from 0 to `below - 1`. */
export type Pick = (below: number) => number;

export interface SeededRandom {
  /** List it in `stateful`, so that snapshots hold it. */
  readonly state: { counter: number };
  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number;
  /** From 0 up to 1, as `Math.random` gives. */
  next(): number;
}

const WORDS: number = 2 ** 32;

/** A Weyl sequence through a 32-bit mixer. Users' reels depend on its numbers, so they are frozen. The games have their originals' own. */
export function seededRandom(seed: number): SeededRandom {
  const state = { counter: seed | 0 };
  const below: Pick = (limit) => {
    state.counter = (state.counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(state.counter ^ (state.counter >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  };
  return { state, below, next: () => below(WORDS) / WORDS };
}

export function seededPick(seed: number): Pick {
  return seededRandom(seed).below;
}
