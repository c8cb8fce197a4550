// The US keyboard: each key's names, its make code in scancode set 1, and what it types.
import { BUTTONS, type Key } from '../../rig/contract/machine';

export interface KeyboardKey extends Key {
  /** The make code, plus `EXTENDED` if it is sent after the E0 prefix. */
  readonly code: number;
  /** What it types alone, then with Shift. */
  readonly types: string;
}

export const EXTENDED = 0x80;

type Row = readonly [code: number, names: string, host: string, types?: string];

/** Keys that sit side by side have consecutive codes. */
function run(first: number, keys: string, describe: (key: string) => [string, string, string]): Row[] {
  return Array.from(keys, (key, at) => [first + at, ...describe(key)]);
}

const letters = (first: number, keys: string): Row[] =>
  run(first, keys, (key) => [key, `Key${key.toUpperCase()}`, key + key.toUpperCase()]);
const keypad = (first: number, keys: string): Row[] => run(first, keys, (key) => [`kp${key}`, `Numpad${key}`, key]);

const TABLE: readonly Row[] = [
  ...letters(0x10, 'qwertyuiop'),
  ...letters(0x1e, 'asdfghjkl'),
  ...letters(0x2c, 'zxcvbnm'),
  ...run(0x02, '1234567890', (key) => [key, `Digit${key}`, key + ')!@#$%^&*('[Number(key)]]),
  [0x0c, 'minus', 'Minus', '-_'],
  [0x0d, 'equals equal', 'Equal', '=+'],
  [0x1a, 'leftbracket', 'BracketLeft', '[{'],
  [0x1b, 'rightbracket', 'BracketRight', ']}'],
  [0x27, 'semicolon', 'Semicolon', ';:'],
  [0x28, 'quote', 'Quote', `'"`],
  [0x29, 'backquote', 'Backquote', '`~'],
  [0x2b, 'backslash', 'Backslash', '\\|'],
  [0x33, 'comma', 'Comma', ',<'],
  [0x34, 'period dot', 'Period', '.>'],
  [0x35, 'slash', 'Slash', '/?'],
  [0x39, 'space', 'Space', ' '],
  [0x0f, 'tab', 'Tab', '\t'],
  [0x1c, 'enter return', 'Enter', '\n'],
  [0x01, 'esc escape', 'Escape'],
  [0x0e, 'backspace', 'Backspace'],
  [0x2a, 'shift leftshift', 'ShiftLeft'],
  [0x36, 'rightshift', 'ShiftRight'],
  [0x1d, 'ctrl leftctrl control', 'ControlLeft'],
  [0x1d + EXTENDED, 'rightctrl', 'ControlRight'],
  [0x38, 'alt leftalt', 'AltLeft'],
  [0x38 + EXTENDED, 'rightalt', 'AltRight'],
  [0x3a, 'capslock', 'CapsLock'],
  [0x45, 'numlock', 'NumLock'],
  [0x46, 'scrolllock', 'ScrollLock'],
  ...Array.from({ length: 10 }, (_, at): Row => [0x3b + at, `f${at + 1}`, `F${at + 1}`]),
  [0x57, 'f11', 'F11'],
  [0x58, 'f12', 'F12'],
  [0x48 + EXTENDED, 'up', 'ArrowUp'],
  [0x50 + EXTENDED, 'down', 'ArrowDown'],
  [0x4b + EXTENDED, 'left', 'ArrowLeft'],
  [0x4d + EXTENDED, 'right', 'ArrowRight'],
  [0x47 + EXTENDED, 'home', 'Home'],
  [0x4f + EXTENDED, 'end', 'End'],
  [0x49 + EXTENDED, 'pageup pgup', 'PageUp'],
  [0x51 + EXTENDED, 'pagedown pgdn', 'PageDown'],
  [0x52 + EXTENDED, 'insert ins', 'Insert'],
  [0x53 + EXTENDED, 'delete del', 'Delete'],
  ...keypad(0x47, '789'),
  ...keypad(0x4b, '456'),
  ...keypad(0x4f, '1230'),
  [0x53, 'kpperiod', 'NumpadDecimal', '.'],
  [0x4e, 'plus kpplus', 'NumpadAdd', '+'],
  [0x4a, 'kpminus', 'NumpadSubtract', '-'],
  [0x37, 'times kptimes', 'NumpadMultiply', '*'],
  [0x35 + EXTENDED, 'divide kpdivide', 'NumpadDivide', '/'],
  [0x1c + EXTENDED, 'kpenter', 'NumpadEnter', '\n'],
];

const KEYBOARD: readonly KeyboardKey[] = TABLE.map(([code, names, host, types = '']) => {
  const [name, ...aliases] = names.split(' ');
  return { name, aliases, host: [host], code, types };
});

export const KEYS: readonly Key[] = [...KEYBOARD, ...Object.values(BUTTONS).map((name) => ({ name }))];
export const KEY_BY_NAME: ReadonlyMap<string, KeyboardKey> = new Map(KEYBOARD.map((key) => [key.name, key]));
export const KEY_BY_CODE: ReadonlyMap<number, KeyboardKey> = new Map(KEYBOARD.map((key) => [key.code, key]));

/** The chord that types a character. The main keys come first in the table, so they win over the keypad. */
export function spell(character: string): string[] | undefined {
  const key = KEYBOARD.find(({ types }) => types.includes(character));
  return key && (key.types[0] === character ? [key.name] : ['shift', key.name]);
}
