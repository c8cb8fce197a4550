// →ASC, in which objects of any type were posted as text: one string, with a hexadecimal digit for each nibble in the order
// of their addresses, 64 to a line, and then four for their CRC.
import { FormatError } from '../format-error';
import { CELL, cellOf, crcOf, digitsOf, endOf, PROLOGUES, peekInto, typeNameOf } from './objects';

const LINE_DIGITS = 64;
const CRC_NIBBLES = 4;
/** The shortest is a character. */
const FEWEST_DIGITS: number = 7 + CRC_NIBBLES;
/** What postings have round it. */
const COMMENT = /@[^@\n]*@?|^[ \t]*(?:BYTES:|(?:BEGIN|END)_ASC).*/gm;
const FIRST_LINE = new RegExp(`^\\s*\\S{${LINE_DIGITS - 1},${LINE_DIGITS + 1}}[ \\t\\r]*\\n`);

/** A damaged one must be known too, or it would be loaded as a string. So its form counts, and not its CRC. */
function looksLikeAsc(content: string, digits: string): boolean {
  const strays = digits.replace(/[\dA-F]/g, '').length;
  // Mail puts a mark before each line that it quotes.
  const start = digits.replace(/^>+/, '');
  const wrongIn = (prologue: number): number =>
    [...digitsOf(cellOf(prologue))].filter((digit, at) => digit !== start[at]).length;
  const mostWrong = FIRST_LINE.test(content) ? 1 : 0;
  return (
    digits.length >= FEWEST_DIGITS && 10 * strays <= digits.length && PROLOGUES.some((one) => wrongIn(one) <= mostWrong)
  );
}

/** The object's nibbles, or nothing if the text is anything but one string of that form. */
export function parseAsc(text: string): Uint8Array | undefined {
  const [before, content, after, more] = text.split('"', 4);
  if (content === undefined || more !== undefined || `${before}\n${after ?? ''}`.replace(COMMENT, '').trim())
    return undefined;
  const digits = content.replace(/\s/g, '').toUpperCase();
  if (!looksLikeAsc(content, digits)) return undefined;
  const stray = /[^\s\dA-F]/iu.exec(content);
  if (stray) {
    const line = (before + content.slice(0, stray.index)).split('\n').length;
    throw new FormatError(`the →ASC text is damaged: ${JSON.stringify(stray[0])} is no hexadecimal digit`, line);
  }
  const nibbles = Uint8Array.from(digits, (digit) => Number.parseInt(digit, 16));
  const peek = peekInto(nibbles);
  const length = nibbles.length - CRC_NIBBLES;
  const type = typeNameOf(peek(0, CELL));
  const end = type ? endOf(peek, 0, length) : length;
  if (end === undefined) throw new SyntaxError(`the →ASC text is damaged: its ${type} is cut off`);
  if (crcOf(nibbles) !== 0 || end !== length || !type)
    throw new SyntaxError('the →ASC text is damaged: its checksum is wrong');
  return nibbles.subarray(0, length);
}

/** The string, with its quotes. */
export function ascOf(object: Uint8Array): string {
  const digits = digitsOf(object) + digitsOf(cellOf(crcOf(object), CRC_NIBBLES));
  return `"${digits.replace(new RegExp(`.{${LINE_DIGITS}}(?!$)`, 'g'), '$&\n')}"`;
}
