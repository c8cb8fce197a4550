// User RPL as text, in the calculator's characters. The firmware parses it, blanks and comments too.
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { FormatError } from '../format-error';
import { hex } from '../hex';
import { charactersIn, codeOf } from './characters';
import type { Transfer } from './transfer';

export interface Source extends Omit<Transfer, 'text'> {
  /** In the calculator's own code, with a line for each line of the file. */
  readonly characters: Uint8Array;
  /** Characters that the calculator lacks but that may be in a comment, each with the error to report if it is not. */
  readonly unsupported: readonly { readonly at: number; readonly message: string; readonly line: number }[];
}

/** In place of a character that the calculator lacks. */
const STAND_IN = 0x3f;
/** What people type for want of the signs. */
const DIGRAPHS: Readonly<Record<string, string>> = { '<<': '«', '>>': '»', '->': '→' };

/** A string, a tag, a comment, or the head of a counted string. */
const LITERAL = /"[^"]*"?|:[^:"\s]*:|@[^@\n]*@?|(?<![^\s{«])C\$\s+(\d+|\$)\s/;

function replacedOutsideLiterals(text: string, pattern: RegExp, replace: (found: string) => string): string {
  const pieces = new RegExp(`${LITERAL.source}|(${pattern.source})`, 'g');
  let result = '';
  let done = 0;
  for (let found = pieces.exec(text); found; found = pieces.exec(text)) {
    const [, count, wanted] = found;
    if (count === '$') break;
    if (count) pieces.lastIndex += Number(count);
    if (!wanted) continue;
    result += text.slice(done, found.index) + replace(wanted);
    done = pieces.lastIndex;
  }
  return result + text.slice(done);
}

/** Puts the signs for `<<`, `>>` and `->`. After a backslash they are a spelling that the header has not asked for. */
export function withSigns(text: string): string {
  return replacedOutsideLiterals(text, /\\?(?:<<|>>|->)/, (found) => DIGRAPHS[found] ?? found);
}

/** Puts a space for each new line and its indent. */
export function withLinesJoined(text: string): string {
  return replacedOutsideLiterals(text, /\n */, () => ' ');
}

function unsupportedMessage(character: string): string {
  if (character === '\ufffd')
    return 'this is neither UTF-8 text, nor text with a %%HP: header, nor a binary file that opens with HPHP48-';
  const point = hex(character.codePointAt(0) ?? 0, 4);
  return `the calculator has no character ${JSON.stringify(character)} (U+${point})`;
}

/**
 * Without comments and indentation, for a text that is too long for the calculator's memory with them. Only the firmware
 * can tell where a counted string ends, so a text that may have one stays as it is.
 */
export function condensed(characters: Uint8Array): Uint8Array {
  const text = latin1toString(characters);
  if (text.includes('C$')) return characters;
  return latin1fromString(text.replace(/("[^"]*"?|:[^:"\n]*:)|(?:@[^@\n]*@?|[ \t\xa0])+/g, (_, kept) => kept ?? ' '));
}

export function sourceOf({ text, ...modes }: Transfer): Source {
  const codes: number[] = [];
  const unsupported: Source['unsupported'][number][] = [];
  let line = 1;
  let mayBeComment = false;
  for (const character of charactersIn(withSigns(text).normalize())) {
    const code = codeOf(character);
    if (code === undefined && !mayBeComment) throw new FormatError(unsupportedMessage(character), line);
    if (code === undefined) unsupported.push({ at: codes.length, message: unsupportedMessage(character), line });
    codes.push(code ?? STAND_IN);
    if (character === '\n') line++;
    mayBeComment = character === '@' || (mayBeComment && character !== '\n');
  }
  const characters = Uint8Array.from(codes);
  if (latin1toString(condensed(characters)).trim() === '') throw new SyntaxError('there is no object in this file');
  return { characters, unsupported, ...modes };
}
