// Text as a calculator sends and receives it: a `%%HP:` header, and then a body in which the header's code says what is spelt.
//
//   T(0)  nothing                          T(2)  also the signs from 128 to 159, as in \-> , and \\ for a backslash
//   T(1)  a new line is CR LF              T(3)  also the codes from 160 up, as in \<< or \233
import { FormatError } from '../format-error';
import { characterOf, codeOfSpelling, FIRST_LATIN, FIRST_OWN, spellingOf } from './characters';

export interface Transfer {
  /** In Unicode, with a line for each line of the file. */
  readonly text: string;
  /** The modes that the header asks for. */
  readonly angle?: 'D' | 'R' | 'G';
  readonly fractionMark?: '.' | ',';
}

/** A title may stand above it, but nothing that opens as an object does, and no program. */
const HEADER = /^(?:(?!\s*(?:"[^"]*%%HP:|[{[]|DIR\s))(?:(?!«|<<).)*?[\r\n])??[^\S\r\n]*%%HP:([^;\r\n]*)(;?)/is;
const HEADER_FIELDS = /^(\s*(T\([0-3]\)|A\([DRG]\)|F\([.,]\)))*\s*$/;
const SPELLING = /\\(\\|\d{3}|[!-[\]-~]{2})/g;
const LINE_END = /\r{0,3}\n|\r/g;
export const FULL_HEADER = '%%HP: T(3)A(D)F(.);';

export const hasHeader = (file: string): boolean => HEADER.test(file);

/** The calculator leaves a spelling that it does not know as it stands. */
export function withoutSpellings(text: string, isLatinSpelt = true): string {
  return text.replace(SPELLING, (whole, spelling) => {
    const code = spelling === '\\' ? undefined : codeOfSpelling(spelling);
    if (code !== undefined && (isLatinSpelt || code < FIRST_LATIN)) return characterOf(code);
    return spelling === '\\' ? spelling : whole;
  });
}

/** A CR by itself is a character like any other, unless the file's first line shows that an editor has changed its line ends. */
function withPlainLineEnds(text: string, first: string, code: number): string {
  if (first !== '\n' && first !== '\r\n') return text.replace(LINE_END, '\n');
  return code === 0 ? text : text.replaceAll('\r\n', '\n');
}

/** A file with no header is taken for T(3), and any CR in it for the end of a line. */
export function parseTransfer(file: string): Transfer {
  const [header = '', written = '', semicolon] = HEADER.exec(file) ?? [];
  const fields = written.toUpperCase();
  const linesAbove = header.match(LINE_END)?.length ?? 0;
  if (header && !(semicolon && HEADER_FIELDS.test(fields)))
    throw new FormatError(`expected a header such as ${FULL_HEADER}`, linesAbove + 1);
  const code = Number(/T\((.)\)/.exec(fields)?.[1] ?? 3);
  // DOS programs end a text with Ctrl-Z.
  const body = file.slice(header.length).replace(/(?<!\cZ)\cZ+$/, '');
  const firstLineEnd = header ? (body.match(LINE_END)?.[0] ?? '') : '';
  const text = '\n'.repeat(linesAbove) + withPlainLineEnds(body, firstLineEnd, code);
  return {
    text: code < 2 ? text : withoutSpellings(text, code === 3),
    angle: /A\((.)\)/.exec(fields)?.[1] as Transfer['angle'],
    fractionMark: /F\((.)\)/.exec(fields)?.[1] as Transfer['fractionMark'],
  };
}

/** The file that a calculator would send for these characters of its own. It is plain ASCII. */
export function transferOf(characters: Uint8Array): Uint8Array {
  const spelt = Array.from(characters, (code) =>
    code >= FIRST_OWN ? `\\${spellingOf(code)}` : characterOf(code).replace('\\', '\\\\'),
  );
  return new TextEncoder().encode(`${FULL_HEADER}\n${spelt.join('')}\n`.replaceAll('\n', '\r\n'));
}
