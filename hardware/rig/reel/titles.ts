// The lines of prose that may stand above a reel's first statement.
import { distance } from 'fastest-levenshtein';
import { nearest, quote, sortedLetters } from '../base/input-error';
import { wholeValue } from './words';

/** A line that starts with another word is a title. Reels that are stored have such titles, so the list cannot grow. */
// biome-ignore format: the header, then the body
const FIRST_KEYWORDS: readonly string[] = [
  'reel', 'rom', 'set', 'pin', 'data',
  'press', 'type', 'hold', 'release', 'point', 'click', 'drag', 'send', 'receive', 'hangup', 'wait', 'expect', 'check',
];

const INCLUDE_ELSEWHERE = /^(import|use|source|require|call|\Winclude)$/;

function isNearly(word: string, known: string): boolean {
  if (Math.abs(word.length - known.length) > 1) return false;
  return sortedLetters(word) === sortedLetters(known) || distance(word, known) === 1;
}

/** Whether a line is prose, and not a statement with a slip in it. Refuses a guess at `include`. `isThere` tells whether there is such a file. */
export function isTitle(keyword: string, rest: string, isThere: (name: string) => boolean): boolean {
  if (keyword === 'reel') return !/^v?[\d.]*$/i.test(rest);
  if (keyword === 'include') {
    const startsWithName = /^(["“]|\S*[./\\]\w)/.test(rest);
    return rest !== '' && !startsWithName && !isThere(wholeValue(rest));
  }
  if (
    /^["“]?\S+\.(steps|reel|inc)["”]?$/i.test(rest) &&
    (INCLUDE_ELSEWHERE.test(keyword) || isNearly(keyword, 'include'))
  )
    throw new SyntaxError(`unknown statement ${quote(keyword)}; did you mean "include"?`);
  const isShort = rest.split(/\s+/, 3).length < 3;
  return !FIRST_KEYWORDS.some((known) => known === keyword || (isShort && isNearly(keyword, known)));
}

/** For a title that may have been meant as a statement. */
export function warningOfTitle(keyword: string): string | undefined {
  if (keyword === 'include') return 'this line is taken for a title, since there is no such file to include';
  const near = [...FIRST_KEYWORDS, 'include'].filter((known) => isNearly(keyword, known));
  return near.length > 0
    ? `this line is taken for a title; did you mean "${nearest(keyword, near) ?? near[0]}"?`
    : undefined;
}
