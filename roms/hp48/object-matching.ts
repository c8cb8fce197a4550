// Whether an object is what a reel says that it is.
import { TYPE_NAMES } from '../../engines/rpl/show';
import { withSigns } from '../../engines/rpl/source';
import { withoutSpellings } from '../../engines/rpl/transfer';
import type { Expected, ProbeValue } from '../../hardware/rig/contract/rom';
import { comparable, LARGEST_EXACT_EXPONENT, matches } from '../../hardware/rig/reel/condition';
import { NoRoom } from './rpl/compiler';
import type { ObjectReader, Place } from './rpl/object-reader';

export const EMPTY = 'empty';
const REAL = /^-?[\d.]+(?:E-?(\d+))?$/;
const IN_BRACKETS = /^(\{.*\}|\[.*\]|\(.*\)|«.*»|'.*')$/s;

export const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);
export const shown = (objects: ObjectReader, place: Place): string =>
  objects.text(place) ?? objects.summary(place)?.type ?? EMPTY;

/** A real is a number, so that .5 and 0.5 are the same, unless it is beyond a double's range. */
export function valueAt(objects: ObjectReader, place: Place): ProbeValue {
  const text = shown(objects, place);
  const real = objects.summary(place)?.type === 'real' ? REAL.exec(text) : null;
  return real && Number(real[1] ?? 0) <= LARGEST_EXACT_EXPONENT ? Number(text) : text;
}

/** Whether it is the object's number, or the name of its type. Nothing if it is neither a number nor such a name. */
export function matchesWord(objects: ObjectReader, place: Place, expected: Expected): boolean | undefined {
  const isWord = (word: string): boolean => matches(expected, word);
  const summary = objects.summary(place);
  if (!summary) return isWord(EMPTY);
  if (isWord(summary.type)) return true;
  if (Number.isNaN(expected.number)) return [EMPTY, ...TYPE_NAMES].some(isWord) ? false : undefined;
  if (summary.type !== 'real') return false;
  const [found, wanted] = comparable(summary.brief, expected.value);
  return found === wanted;
}

/** A check that cannot see must not pass, as `!=` would. */
export function textToCompare(objects: ObjectReader, place: Place): string {
  const text = objects.text(place);
  if (text !== undefined) return text;
  const type = objects.summary(place)?.type;
  throw new SyntaxError(
    `the calculator has too little memory for the text of this ${type}; expect it like a binary file`,
  );
}

/** For a text that is not the object's own. If there is no room to compile it, then it simply differs. */
export function compilesTo(objects: ObjectReader, place: Place, text: Uint8Array): boolean {
  try {
    return objects.isLike(place, text);
  } catch (error) {
    if (error instanceof NoRoom) return false;
    throw error;
  }
}

/** An object goes by its type, its brief, its text, and any other text in brackets that compiles to it. The quickest come first. */
export function equals(objects: ObjectReader, place: Place, expected: Expected): boolean {
  const { value } = expected;
  const summary = objects.summary(place);
  const verdict = summary?.brief === value || matchesWord(objects, place, expected);
  if (verdict !== undefined) return verdict;
  const text = textToCompare(objects, place);
  const signed = withSigns(withoutSpellings(value));
  // The stack shows a unit without its quotes.
  if (text === value || text === signed || (summary?.type === 'unit' && text === `'${value}'`)) return true;
  const isComposite = IN_BRACKETS.test(signed) && !/name|string/.test(summary?.type ?? '');
  return isComposite && compilesTo(objects, place, encoded(value));
}
