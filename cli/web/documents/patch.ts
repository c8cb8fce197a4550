// The difference between two texts, as one run of whole lines. A history of these grows only by what was changed.

export interface Patch {
  /** The index at which the two texts part. */
  readonly at: number;
  readonly before: string;
  readonly after: string;
}

export const NO_PATCH: Patch = { at: 0, before: '', after: '' };

const BLOCK = 4096;

function sharedStart(one: string, other: string): number {
  const most = Math.min(one.length, other.length);
  let length = 0;
  while (length + BLOCK <= most && one.slice(length, length + BLOCK) === other.slice(length, length + BLOCK))
    length += BLOCK;
  while (length < most && one[length] === other[length]) length++;
  return length;
}

const isLineStart = (text: string, at: number): boolean => at === 0 || text[at - 1] === '\n' || text[at - 1] === '\r';

/** A slice would keep the whole text that it was cut from alive. */
const copyOf = (text: string): string => structuredClone(text);

export function patchBetween(before: string, after: string): Patch {
  if (before === after) return NO_PATCH;
  let at = sharedStart(before, after);
  while (!isLineStart(before, at)) at--;
  const most = Math.min(before.length, after.length) - at;
  let tail = 0;
  while (tail < most && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  while (tail > 0 && !(isLineStart(before, before.length - tail) && isLineStart(after, after.length - tail))) tail--;
  return {
    at,
    before: copyOf(before.slice(at, before.length - tail)),
    after: copyOf(after.slice(at, after.length - tail)),
  };
}

export function applied(text: string, { at, before, after }: Patch): string {
  return text.slice(0, at) + after + text.slice(at + before.length);
}

export function inverse({ at, before, after }: Patch): Patch {
  return { at, before: after, after: before };
}

/** One patch for two, given the text between them, of which it reads only what lies between the two. */
export function joined(first: Patch, between: string, second: Patch): Patch {
  if (first.before === first.after) return second;
  if (second.before === second.after) return first;
  const [left, right] = [inverse(first), second].sort((a, b) => a.at - b.at);
  const from = left.at;
  const leftEnd = from + left.before.length;
  const gap = right.at > leftEnd ? between.slice(leftEnd, right.at) : '';
  const span = left.before + gap + right.before.slice(Math.max(0, leftEnd - right.at));
  const onSpan = (patch: Patch): string => applied(span, { ...patch, at: patch.at - from });
  const patch = patchBetween(onSpan(inverse(first)), onSpan(second));
  return { ...patch, at: from + patch.at };
}
