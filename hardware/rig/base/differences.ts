// Where two texts or two strings of bytes differ.
import { diffArrays } from 'diff';

export interface DifferingLine {
  /** The text that has it: the first or the second. */
  readonly side: 0 | 1;
  /** Its place in that text, from 0. */
  readonly index: number;
  readonly text: string;
}

interface Change {
  readonly added?: boolean;
  readonly removed?: boolean;
  readonly value: readonly string[];
}

/** The search for the fewest edits takes the square of their number. */
const MOST_EDITS = 2000;

/** The length of what the two start with alike. */
export function firstDifference<T>(one: ArrayLike<T>, other: ArrayLike<T>): number {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at;
}

/** Everything between the lines that the two share at the start and at the end. */
function asOneChange(one: readonly string[], other: readonly string[]): Change[] {
  const first = firstDifference(one, other);
  const shared = firstDifference(one.slice(first).reverse(), other.slice(first).reverse());
  return [
    { value: one.slice(0, first) },
    { removed: true, value: one.slice(first, one.length - shared) },
    { added: true, value: other.slice(first, other.length - shared) },
  ];
}

/** In the order of the texts, and at each place the first text's lines before the second's. */
export function differingLines(one: readonly string[], other: readonly string[]): DifferingLine[] {
  const changes = diffArrays([...one], [...other], { maxEditLength: MOST_EDITS }) ?? asOneChange(one, other);
  const lines: DifferingLine[] = [];
  const next = [0, 0];
  for (const { added, removed, value } of changes) {
    const side = added ? 1 : 0;
    if (added || removed) for (const [at, text] of value.entries()) lines.push({ side, index: next[side] + at, text });
    if (!added) next[0] += value.length;
    if (!removed) next[1] += value.length;
  }
  return lines;
}

export function isSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  return one === other || (one.length === other.length && firstDifference(one, other) === one.length);
}
