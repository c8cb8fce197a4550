// User RPL as text, in the calculator's characters. The firmware parses it, blanks and comments too.
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { FormatError } from '../format-error';
import { hex } from '../hex';
import { codeOf, codeOfSpelling } from './characters';

export interface Source {
  /** In the calculator's own code, with a line for each line of the file. */
  readonly characters: Uint8Array;
  /** Characters that the calculator lacks but that may be in a comment, each with the error to report if it is not. */
  readonly unsupported: readonly { readonly at: number; readonly message: string; readonly line: number }[];
  /** The modes that the header asks for. */
  readonly angle?: 'D' | 'R' | 'G';
  readonly fractionMark?: '.' | ',';
}

const HEADER = /^\s*%%HP:([^;\n]*)(;?)/i;
const HEADER_FIELDS = /^(\s*(T\([0-3]\)|A\([DRG]\)|F\([.,]\)))*\s*$/;
/** Under T(0) and T(1), a backslash is only a backslash. */
const UNTRANSLATED = /T\([01]\)/;
const PLAIN_PIECES = /x̄|./gsu;
const SPELT_PIECES = /\\\\|\\\d{3}|\\[!-[\]-~]{2}|x̄|./gsu;

/** In place of a character that the calculator lacks. */
const STAND_IN = 0x3f;

function codesOf(piece: string): number[] | undefined {
  if (piece === '\\\\') return codesOf('\\');
  const isSpelling = piece.length > 1 && piece.startsWith('\\');
  const code = isSpelling ? codeOfSpelling(piece.slice(1)) : codeOf(piece);
  if (code !== undefined) return [code];
  // The calculator leaves a spelling that it does not know as it stands.
  return isSpelling ? Array.from(piece, (character) => character.charCodeAt(0)) : undefined;
}

function unsupportedMessage(piece: string): string {
  if (piece === '\ufffd') return 'this is neither UTF-8 text nor a binary file that opens with HPHP48-';
  const point = hex(piece.codePointAt(0) ?? 0, 4);
  return `the calculator has no character ${JSON.stringify(piece)} (U+${point})`;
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

export function parseSource(file: string): Source {
  const text = file.normalize().replace(/\r+\n|\r/g, '\n');
  const [header = '', written = '', semicolon] = HEADER.exec(text) ?? [];
  const fields = written.toUpperCase();
  if (header && !(semicolon && HEADER_FIELDS.test(fields)))
    throw new FormatError('expected a header such as %%HP: T(3)A(D)F(.);', header.split('\n').length);
  const body = header.replace(/[^\n]/g, '') + text.slice(header.length);
  const codes: number[] = [];
  const unsupported: Source['unsupported'][number][] = [];
  let line = 1;
  let mayBeComment = false;
  for (const [piece] of body.matchAll(UNTRANSLATED.test(fields) ? PLAIN_PIECES : SPELT_PIECES)) {
    const known = codesOf(piece);
    if (!known && !mayBeComment) throw new FormatError(unsupportedMessage(piece), line);
    if (!known) unsupported.push({ at: codes.length, message: unsupportedMessage(piece), line });
    codes.push(...(known ?? [STAND_IN]));
    if (piece === '\n') line++;
    mayBeComment = piece === '@' || (mayBeComment && piece !== '\n');
  }
  const characters = Uint8Array.from(codes);
  if (latin1toString(condensed(characters)).trim() === '') throw new SyntaxError('there is no object in this file');
  return {
    characters,
    unsupported,
    angle: /A\((.)\)/.exec(fields)?.[1] as Source['angle'],
    fractionMark: /F\((.)\)/.exec(fields)?.[1] as Source['fractionMark'],
  };
}
