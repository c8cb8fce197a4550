// What is looked for on the screen or in a program's output: `"TEXT"`, or `matching /PATTERN/`.
import { quote } from '../base/input-error';
import { splitHead, splitPattern, wordsOf } from './words';

export type Sought = string | RegExp;

const LONGEST_PATTERN = 1000;
const ASCII: string = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at));

function compiled(source: string, flags: string): RegExp {
  if (source.length > LONGEST_PATTERN) throw new SyntaxError(`a pattern has at most ${LONGEST_PATTERN} characters`);
  if (!/^(i?m?|mi)$/i.test(flags))
    throw new SyntaxError(`only i and m may follow a pattern, found ${quote(flags)}; within one, write / as \\/`);
  const [posix] = /\[:[a-z]+:\]|(?<!\\)(\\\\)*\\[AzZhpP<>]/.exec(source) ?? [];
  if (posix) throw new SyntaxError(`patterns are JavaScript's, in which ${posix} would stand for its own characters`);
  const pattern = new RegExp(source, flags.toLowerCase());
  if (['', ASCII, source].every((line) => pattern.test(line)))
    throw new SyntaxError(`the pattern /${source}/ matches any line at all`);
  return pattern;
}

/** Gives the words that follow it too. */
export function parseSought(text: string, usage: string): [sought: Sought, rest: string[]] {
  const [first, rest] = splitHead(text);
  if (first === 'matching') {
    const [source, after] = splitPattern(rest);
    const flags = after.slice(0, after.search(/\s|$/));
    return [compiled(source, flags), wordsOf(after.slice(flags.length))];
  }
  if (/^\/.+\/i?$/.test(text)) throw new SyntaxError(`write "matching" before a pattern, or put the text in quotes`);
  const [word, ...others] = wordsOf(text);
  if (word === undefined || first === 'like') throw new SyntaxError(`expected ${usage}`);
  if (word === '') throw new SyntaxError('the text is empty, so it would always be found');
  return [word, others];
}

/** Whether a pattern speaks of the end of a line, other than to rule it out. */
export function spansLines(sought: Sought): boolean {
  if (typeof sought === 'string') return sought.includes('\n');
  const parts = sought.source.match(/\[\^(?:\\.|[^\]\\])*\]|\\(?:x0[ad]|u000[ad]|c[jm]|.)/gi) ?? [];
  return parts.some((part) => /^\\([nr]|.{2,})$/.test(part));
}

/** As a reel has it. */
export function shownSought(sought: Sought): string {
  return typeof sought === 'string' ? quote(sought) : `matching ${sought}`;
}
