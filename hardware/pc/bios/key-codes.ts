// Translates a key to the word in the BIOS's key buffer, `scanCode << 8 | character`, as for an enhanced keyboard.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal
import { EXTENDED, KEY_BY_CODE } from '../devices/keys';

/** The shift flags, in the BDA at 0040:0017. */
// biome-ignore format: a row a kind
export const SHIFTS = {
  right: 0x01, left: 0x02, ctrl: 0x04, alt: 0x08,
  scrollLock: 0x10, numLock: 0x20, capsLock: 0x40, insert: 0x80,
} as const;

/** In place of the character, this marks a grey key. */
const GREY = 0xe0;
/** In place of the character, this marks a combination that only INT 16h's enhanced functions report. */
const ENHANCED_ONLY = 0xf0;
const LAST_OLD_SCAN = 0x84;
const F1 = 0x3b;
const F10 = 0x44;
const F11 = 0x57;
const F12 = 0x58;
const KEYPAD_FIRST = 0x47;
const KEYPAD_LAST = 0x53;
const FIRST_DIGIT = 0x02;
const EQUALS = 0x0d;

/** A key's forms are a list of its words, in this order. A word of 0 is no keystroke. */
const FORM = { plain: 0, shift: 1, ctrl: 2, alt: 3 } as const;

/** The forms of the keys that follow no rule, by key code. */
const SPECIAL: Readonly<Record<number, readonly number[]>> = {
  0x01: [0x011b, 0x011b, 0x011b, 0x01f0],
  0x0e: [0x0e08, 0x0e08, 0x0e7f, 0x0ef0],
  0x0f: [0x0f09, 0x0f00, 0x9400, 0xa500],
  0x1c: [0x1c0d, 0x1c0d, 0x1c0a, 0x1cf0],
  0x37: [0x372a, 0x372a, 0x9600, 0x37f0],
  0x39: [0x3920, 0x3920, 0x3920, 0x3920],
  0x4a: [0x4a2d, 0x4a2d, 0x8e00, 0x4af0],
  0x4e: [0x4e2b, 0x4e2b, 0x9000, 0x4ef0],
  [F11]: [0x8500, 0x8700, 0x8900, 0x8b00],
  [F12]: [0x8600, 0x8800, 0x8a00, 0x8c00],
  [EXTENDED + 0x1c]: [0xe00d, 0xe00d, 0xe00a, 0xa600],
  [EXTENDED + 0x35]: [0xe02f, 0xe02f, 0x9500, 0xa400],
};
/** The scan codes of the keypad with Ctrl, from Home to Del. */
const KEYPAD_WITH_CTRL = [0x77, 0x8d, 0x84, 0x8e, 0x73, 0x8f, 0x74, 0x90, 0x75, 0x91, 0x76, 0x92, 0x93];
const FUNCTION_KEY_OFFSETS = [0, 0x19, 0x23, 0x2d];
const GREY_WITH_ALT = 0x50;
const DIGIT_WITH_ALT = 0x76;

function keypadForms(code: number, types: string, shifts: number): number[] {
  const scan = code & ~EXTENDED;
  const withCtrl = KEYPAD_WITH_CTRL[scan - KEYPAD_FIRST] << 8;
  if (code & EXTENDED) return [(scan << 8) | GREY, (scan << 8) | GREY, withCtrl | GREY, (scan + GREY_WITH_ALT) << 8];
  const moving = (scan << 8) | (types === '5' ? ENHANCED_ONLY : 0);
  const digit = (scan << 8) | types.charCodeAt(0);
  return shifts & SHIFTS.numLock ? [digit, moving, withCtrl, 0] : [moving, digit, withCtrl, 0];
}

function typewriterForms(scan: number, types: string, shifts: number): number[] {
  const isLetter = /[a-z]/.test(types);
  const [plain, shifted] = Array.from(types, (character) => (scan << 8) | character.charCodeAt(0));
  const [control] = /[@-_]/.exec(types) ?? [];
  const withCtrl = control ? (scan << 8) | (control.charCodeAt(0) & 0x1f) : 0;
  const withAlt = scan <= EQUALS ? (scan + DIGIT_WITH_ALT) << 8 : (scan << 8) | (isLetter ? 0 : ENHANCED_ONLY);
  return isLetter && shifts & SHIFTS.capsLock
    ? [shifted, plain, withCtrl, withAlt]
    : [plain, shifted, withCtrl, withAlt];
}

function formsOf(code: number, shifts: number): readonly number[] {
  const key = KEY_BY_CODE.get(code);
  const scan = code & ~EXTENDED;
  if (!key || code in SPECIAL) return SPECIAL[code] ?? [];
  if (scan >= F1 && scan <= F10) return FUNCTION_KEY_OFFSETS.map((offset) => (scan + offset) << 8);
  if (scan >= KEYPAD_FIRST && scan <= KEYPAD_LAST) return keypadForms(code, key.types, shifts);
  return scan >= FIRST_DIGIT && key.types.length === 2 ? typewriterForms(scan, key.types, shifts) : [];
}

function formFor(shifts: number): number {
  if (shifts & SHIFTS.alt) return FORM.alt;
  if (shifts & SHIFTS.ctrl) return FORM.ctrl;
  return shifts & (SHIFTS.left | SHIFTS.right) ? FORM.shift : FORM.plain;
}

/** 0 if the chord means nothing. */
export function wordFor(code: number, shifts: number): number {
  return formsOf(code, shifts)[formFor(shifts)] ?? 0;
}

export function asEnhanced(word: number): number {
  return word > 0xff && (word & 0xff) === ENHANCED_ONLY ? word & 0xff00 : word;
}

/** The word as the 83-key keyboard's BIOS gives it, or `undefined` if that has no such keystroke. */
export function asOriginal(word: number): number | undefined {
  const scan = word >> 8;
  const character = word & 0xff;
  if (scan === GREY) return (character === 0x2f ? 0x3500 : 0x1c00) | character;
  if (scan > LAST_OLD_SCAN || (scan !== 0 && character === ENHANCED_ONLY)) return undefined;
  return scan !== 0 && character === GREY ? word & 0xff00 : word;
}
