// Characters that are typed by number: Alt is held, and the number is given in decimal on the keypad.
import { KEY_BY_CODE } from '../devices/keys';
import { UPPER_HALF } from '../fonts/cp437';

const BYTE_VALUES = 0x100;

/** The number so far, after one more key with Alt. It is kept in a byte, and any key but a digit starts it afresh. */
export function altInputAfter(number: number, code: number): number {
  const [, digit] = /^kp(\d)$/.exec(KEY_BY_CODE.get(code)?.name ?? '') ?? [];
  return digit === undefined ? 0 : (10 * number + Number(digit)) % BYTE_VALUES;
}

/** The chord that types a character of code page 437's upper half. */
export function spellByNumber(character: string): string[] | undefined {
  const at = UPPER_HALF.indexOf(character);
  if (at < 0) return undefined;
  let number = 0x80 + at;
  // A chord cannot have a key twice, but the BIOS counts modulo 256: ß, which is 225, is also 481.
  while (/(\d).*\1/.test(String(number))) number += BYTE_VALUES;
  return ['alt', ...Array.from(String(number), (digit) => `kp${digit}`)];
}
