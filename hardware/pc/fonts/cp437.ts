// Code page 437 as the screen shows it, where the control codes have pictures too. 00h and FFh are blank.

const PICTURES = ' ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼';
const ASCII = ' !"#$%&\'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~⌂';
const ACCENTED = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»';
const BOXES = '░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀';
const SYMBOLS = 'αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ';

export const CP437: readonly string[] = Object.freeze([...(PICTURES + ASCII + ACCENTED + BOXES + SYMBOLS)]);

/** The characters from 80h, as text. The screen draws FFh as a space, but it must come back as itself. */
export const UPPER_HALF: readonly string[] = [...CP437.slice(0x80, 0xff), '\u00a0'];

const QUESTION_MARK = 0x3f;

/** A character that the code page lacks becomes `?`. */
export function encodeCp437(text: string): number[] {
  return Array.from(text, (character) => {
    const code = CP437.indexOf(character, 1);
    return code < 0 ? QUESTION_MARK : code;
  });
}
