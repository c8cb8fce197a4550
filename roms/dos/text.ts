// Converts between Unicode and DOS's text, which is code page 437 with one character per byte. Control codes are kept.
import { UPPER_HALF } from '../../hardware/pc/fonts/cp437';
import { quote } from '../../hardware/rig/base/input-error';

const NOT_ASCII = /[^\0-\x7f]/gu;

export const fromDos = (text: string): string =>
  text.replace(NOT_ASCII, (byte) => UPPER_HALF[byte.charCodeAt(0) - 0x80]);

/** A path of DOS's in Unicode, with `/` between folders. */
export const portable = (path: string): string => fromDos(path).replaceAll('\\', '/');

/** Throws a `SyntaxError` for a character that DOS does not have. */
export function toDos(text: string): string {
  return text.normalize().replace(NOT_ASCII, (character) => {
    if (!UPPER_HALF.includes(character)) throw new SyntaxError(`code page 437 has no ${quote(character)}`);
    return String.fromCharCode(0x80 + UPPER_HALF.indexOf(character));
  });
}
