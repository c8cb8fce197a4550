// The generator's state, and the seeds that name it.

export interface RandomState {
  readonly a: number;
  readonly b: number;
}

/** Each number runs from 1 to this. */
export const HIGHEST: RandomState = { a: 940, b: 946 };

export function stateOfSeed(seed: number): RandomState {
  return { a: 1 + (seed % HIGHEST.a), b: 1 + (Math.floor(seed / HIGHEST.a) % HIGHEST.b) };
}

/** The least seed that gives this state. Every state has one. */
export function seedOfState({ a, b }: RandomState): number {
  return a - 1 + (b - 1) * HIGHEST.a;
}
