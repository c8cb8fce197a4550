// The syntax of a command, and of a batch file.
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { filledLines, type Line } from '../lines';
import { textOf } from './bytes';
import { variableIn } from './environment';
import { parseFcbName } from './names';
import { LONGEST_TAIL } from './psp';

export interface Redirected {
  readonly text: string;
  readonly input?: string;
  readonly output?: string;
  readonly appends: boolean;
}

/** Takes `<`, `>` and `>>` out, with their files. Between quotes they are ordinary. Throws a `SyntaxError`. */
export function takeRedirections(line: string): Redirected {
  const found: { input?: string; output?: string; appends: boolean } = { appends: false };
  const text = line.replace(/"[^"]*"|(<|>>?|\|)[ \t]*([^ \t<>|]*)/g, (whole, sign?: string, file = '') => {
    if (!sign) return whole;
    if (sign === '|') throw new SyntaxError('pipes are not implemented; write to a file with >, and read it with <');
    if (file === '') throw new SyntaxError(`${sign} needs the name of a file`);
    if (sign === '<') found.input = file;
    else {
      found.output = file;
      found.appends = sign === '>>';
    }
    return '';
  });
  return { text, ...found };
}

export const wordsIn = (text: string): string[] => text.match(/[^ \t,;=]+/g) ?? [];

/** Fills in `%1`, `%NAME%` and `%%`. */
export function expand(line: string, parameters: readonly string[], variables: readonly string[]): string {
  return line.replace(/%(?:(\d)|([^%]*)%)?/g, (_, digit?: string, name?: string) => {
    if (digit) return parameters[Number(digit)] ?? '';
    return name === '' ? '%' : variableIn(variables, name ?? '=');
  });
}

/** The PSP's command tail and two default FCBs, from the text after a program's name. Throws a `SyntaxError`. */
export function argumentsFor(text: string): { tail: string; fcbs: string[] } {
  if (text.length > LONGEST_TAIL)
    throw new SyntaxError(`the arguments are longer than DOS's ${LONGEST_TAIL} characters`);
  const words = wordsIn(text.replace(/\/\w*/g, ' '));
  const fcbs = [0, 1].map((index) => {
    const { drive, stem = ' '.repeat(8), extension = '   ' } = parseFcbName(words[index] ?? '', true);
    return String.fromCharCode(drive) + stem + extension;
  });
  return { tail: `${String.fromCharCode(text.length)}${text}\r`, fcbs };
}

/** A file with a byte-order mark is Unicode, and any other is DOS's own text. */
export function batchLines(bytes: Uint8Array, encode: (text: string) => string): readonly Line[] {
  const text = getBOMEncoding(bytes) ? encode(legacyHookDecode(bytes)) : textOf(bytes);
  return Object.freeze([...filledLines(text.split('\x1a')[0])]);
}
