// The lexical level of a reel: lines, comments, words and quoted text.

import { quote } from '../base/input-error';
import { escaped } from '../base/text';

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
  /** What ended it, or nothing at the end of the file. */
  readonly ending: string;
}

/** One at a time, so that a long reel is never held twice. */
export function* linesOf(text: string): Generator<Line> {
  const ending = /\r\n?|\n/g;
  for (let number = 1, start = 0; start < text.length; number++, start = ending.lastIndex) {
    const found = ending.exec(text);
    yield { number, text: text.slice(start, found?.index), ending: found?.[0] ?? '' };
    if (!found) return;
  }
}

export const linesIn = (text: string): string[] => Array.from(linesOf(text), (line) => line.text);

const UNCLOSED = 0;

/** The index just past the quoted text that opens at `start`, or UNCLOSED. */
function endOfQuoted(text: string, start: number): number {
  const closer = text[start] === '"' ? '"' : '”';
  for (let at = start + 1; at < text.length; at += text[at] === '\\' ? 2 : 1) if (text[at] === closer) return at + 1;
  return UNCLOSED;
}

/** The index just past the `/PATTERN/` that opens at `start`, or UNCLOSED. */
function endOfPattern(text: string, start: number): number {
  let isInClass = false;
  for (let at = start + 1; at < text.length; at += text[at] === '\\' ? 2 : 1) {
    if (text[at] === '/' && !isInClass) return at + 1;
    if (text[at] === '[' || text[at] === ']') isInClass = text[at] === '[';
  }
  return UNCLOSED;
}

/** Where the comment starts, or the length of the line. */
export function commentStart(text: string): number {
  const mark = /["“#]|\s(?:text|output)\s+matching\s+\//gi;
  for (let found = mark.exec(text); found; found = mark.exec(text)) {
    if (found[0] === '#') return found.index;
    mark.lastIndex = (found[0].endsWith('/') ? endOfPattern : endOfQuoted)(text, mark.lastIndex - 1);
    if (mark.lastIndex === UNCLOSED) break;
  }
  return text.length;
}

/** Parts a text that starts with `/PATTERN/` into the pattern and what follows it. */
export function splitPattern(text: string): [pattern: string, rest: string] {
  if (!text.startsWith('/')) throw new SyntaxError('expected a pattern between slashes, as in matching /Sum = \\d+/');
  const end = endOfPattern(text, 0);
  if (end === UNCLOSED) throw new SyntaxError("the pattern's closing slash is missing, or a ] within it");
  return [text.slice(1, end - 1), text.slice(end)];
}

/** The first word, in lower case, and all the rest. */
export function splitHead(text: string): [head: string, rest: string] {
  const end = text.search(/[\s"\u201c=]|$/);
  return [text.slice(0, end).toLowerCase(), text.slice(end).trim()];
}

/** A line's keyword and arguments, without its comment. */
export function splitStatement(line: string): [keyword: string, rest: string] {
  const statement = line.slice(0, commentStart(line)).trim();
  const [keyword, rest] = splitHead(statement);
  return keyword === '' ? [statement, ''] : [keyword, rest];
}

function opensQuote(text: string, at: number): boolean {
  return text[at] === '"' || text[at] === '“';
}

function unescaped(quoted: string): string {
  try {
    return JSON.parse(`"${quoted.slice(1, -1).replaceAll('\t', '\\t')}"`);
  } catch {
    throw new SyntaxError(`bad escape in ${quote(quoted.slice(1, -1))}; write a backslash as \\\\`);
  }
}

/** Splits at white space. Quoted text is one word, without its quotes. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  const word = /\S+/g;
  for (let found = word.exec(text); found; found = word.exec(text)) {
    if (opensQuote(text, found.index)) {
      word.lastIndex = endOfQuoted(text, found.index);
      if (word.lastIndex === UNCLOSED) throw new SyntaxError('the closing quote is missing');
      words.push(unescaped(text.slice(found.index, word.lastIndex)));
    } else words.push(found[0]);
  }
  return words;
}

/** The words of a statement that takes from `least` to `most` of them. */
export function argumentsOf(text: string, usage: string, least: number, most: number = least): string[] {
  const words = wordsOf(text);
  if (words.length < least || words.length > most) throw new SyntaxError(`expected ${usage}`);
  return words;
}

/** The rest of a line as one value, such as a path: as it stands, unless all of it is quoted. */
export function wholeValue(text: string): string {
  return opensQuote(text, 0) && endOfQuoted(text, 0) === text.length ? unescaped(text) : text;
}

const ENDING = /\.[a-z]\w*$/i;
const ENDING_AND_MORE = /\.[a-z]\w*[,;]?(?=\s)/i;
const OUR_ENDING_AND_MORE = /\.(png|gr[ob]b?|golden|txt|asc|rpl|reel|steps)[,;]?(?=\s)/i;

/** The rest of a line as the name of a file. It may have spaces in it, but words that follow a whole name are refused. */
export function fileName(text: string, usage: string): string {
  const name = wholeValue(text);
  if (name === '') throw new SyntaxError(`expected ${usage}`);
  if (name !== text) return name;
  if (/^\/.*\/i?$/.test(text)) throw new SyntaxError(`expected ${usage}; a pattern follows the word "matching"`);
  const ending = (ENDING.test(text) ? OUR_ENDING_AND_MORE : ENDING_AND_MORE).exec(text);
  const end = opensQuote(text, 0) ? endOfQuoted(text, 0) : ending && ending.index + ending[0].length;
  if (end === null) return name;
  if (end === UNCLOSED) throw new SyntaxError('the closing quote is missing');
  throw new SyntaxError(
    `expected nothing after the file's name, found ${quote(text.slice(end).trim())}; the form is ${usage}, with the name in quotes if that is part of it`,
  );
}

/** For what must not be there: other quotes would be taken for part of it, and so it would never be found. */
export function refuseOtherQuotes(text: string): void {
  if (/^(['`‘]).*?['`’](\s|$)/.test(text))
    throw new SyntaxError('put the text in double quotes; any others are taken for part of it');
}

/** Refuses bare words that run on into a time limit or another comparison, which would be taken for part of a value. */
export function refuseRunOn(text: string): void {
  const [more] = /(?<=\s)(within\s+\.?\d|(and|or|&&|\|\|)\s+[\w.[\]:]+\s*[=!<>]).*/i.exec(text) ?? [];
  if (more === undefined || /["“]/.test(text)) return;
  const advice = /^within/i.test(more) ? 'only "wait until" has a time limit' : 'give each comparison its own line';
  throw new SyntaxError(`expected nothing after the value, found ${quote(more)}; ${advice}`);
}

/** Text in quotes, in plain ASCII, so that no editor or terminal alters it. */
export function quoted(text: string): string {
  return escaped(JSON.stringify(text), /[^ -~]/g);
}

/** The inverse of `wordsOf` for one word. */
export function asWord(text: string): string {
  return /^[\w./+-]+$/.test(text) ? text : quoted(text);
}

/** The inverse of `wholeValue`. */
export function asValue(text: string): string {
  return /^[\w./{[][\w./,{}[\] +-]*$/.test(text) && text === text.trim() ? text : quoted(text);
}
