// User RPL as text, made ready for the calculator to compile.
import { FormatError } from '../format-error';
import { codeOf, codeOfSpelling } from './characters';

export interface Source {
  /** In the calculator's own code, with a line for each line of the file. */
  readonly characters: Uint8Array;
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

function codesOf(piece: string, line: number): number[] {
  if (piece === '\\\\') return codesOf('\\', line);
  const isSpelling = piece.length > 1 && piece.startsWith('\\');
  const code = isSpelling ? codeOfSpelling(piece.slice(1)) : codeOf(piece);
  if (code !== undefined) return [code];
  // The calculator leaves a spelling that it does not know as it stands.
  if (isSpelling) return Array.from(piece, (character) => character.charCodeAt(0));
  if (piece === '\ufffd')
    throw new FormatError('this is neither UTF-8 text nor a binary file that opens with HPHP48-', line);
  const point = (piece.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  throw new FormatError(`the calculator has no character ${JSON.stringify(piece)} (U+${point})`, line);
}

/** Comments and indentation would only take up the calculator's memory, and a comment may hold any character. */
function withoutComments(text: string): string {
  return text.replace(/("[^"]*"?)|(?:@[^@\n]*@?|[ \t\u00a0])+/g, (_, string) => string ?? ' ');
}

export function parseSource(file: string): Source {
  const text = file.normalize().replace(/\r+\n|\r/g, '\n');
  const [header = '', written = '', semicolon] = HEADER.exec(text) ?? [];
  const fields = written.toUpperCase();
  if (header && !(semicolon && HEADER_FIELDS.test(fields)))
    throw new FormatError('expected a header such as %%HP: T(3)A(D)F(.);', header.split('\n').length);
  const body = withoutComments(header.replace(/[^\n]/g, '') + text.slice(header.length));
  if (body.trim() === '') throw new SyntaxError('there is no object in this file');
  const codes: number[] = [];
  let line = 1;
  for (const [piece] of body.matchAll(UNTRANSLATED.test(fields) ? PLAIN_PIECES : SPELT_PIECES)) {
    codes.push(...codesOf(piece, line));
    if (piece === '\n') line++;
  }
  return {
    characters: Uint8Array.from(codes),
    angle: /A\((.)\)/.exec(fields)?.[1] as Source['angle'],
    fractionMark: /F\((.)\)/.exec(fields)?.[1] as Source['fractionMark'],
  };
}
