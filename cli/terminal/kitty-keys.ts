// The kitty keyboard protocol, which reports releases. readline would split its sequences into false keys.
import type { TerminalKey } from './events';
import { ESCAPE, placeOf, plainKey } from './plain-keys';

const SHIFT = 1;
const ALT = 2;
const CONTROL = 4;
const CAPS_LOCK = 64;
const ACTIONS = ['press', 'press', 'repeat', 'release'] as const;

const FIRST_KEYPAD_KEY = 57399;
/** With Num Lock, and then without. */
const KEYPAD_CODES = [
  ...'0 1 2 3 4 5 6 7 8 9 Decimal Divide Multiply Subtract Add Enter Equal Comma'
    .split(' ')
    .map((name) => `Numpad${name}`),
  ...'ArrowLeft ArrowRight ArrowUp ArrowDown PageUp PageDown Home End Insert Delete Numpad5'.split(' '),
];
const FIRST_MODIFIER_KEY = 57441;
const MODIFIER_CODES = 'ShiftLeft ControlLeft AltLeft MetaLeft - - ShiftRight ControlRight AltRight'.split(' ');
const FIRST_SURROGATE = 0xd800;

function textOf(point: number): string | undefined {
  return point >= 32 && point < FIRST_SURROGATE && point !== 127 ? String.fromCharCode(point) : undefined;
}

/** The keypad's digits have these numbers only with Num Lock. Caps Lock is left to us. */
function typedBy(point: number, shifted: number, held: number): string | undefined {
  const text = '0123456789.'[point - FIRST_KEYPAD_KEY] ?? textOf((held & SHIFT && shifted) || point);
  if (!(held & CAPS_LOCK) || !text) return text;
  const other = held & SHIFT ? text.toLowerCase() : text.toUpperCase();
  return other.length === 1 ? other : text;
}

function codeOf(point: number): string | undefined {
  if (point >= FIRST_MODIFIER_KEY) return MODIFIER_CODES[point - FIRST_MODIFIER_KEY];
  if (point >= FIRST_KEYPAD_KEY) return KEYPAD_CODES[point - FIRST_KEYPAD_KEY];
  const text = textOf(point);
  if (text !== undefined) return placeOf(text);
  return point < 128 ? plainKey(String.fromCharCode(point))?.code : undefined;
}

/** `CSI key:shifted:base ; modifiers:action u`, or an ordinary key's sequence with the action added. */
export function kittyKey(parameters: string, final: string): TerminalKey | undefined {
  const [[point, shifted, base], [modifiers = 1, action = 1] = []] = parameters
    .split(';')
    .map((part) => part.split(':').map(Number));
  const held = Math.max(modifiers, 1) - 1;
  const code =
    final === 'u' ? codeOf(base || point) : plainKey(`${ESCAPE}[${final === '~' ? point : '1;1'}${final}`)?.code;
  if (code === undefined) return undefined;
  const text = final === 'u' ? typedBy(point, shifted, held) : undefined;
  const [shift, alt, control] = [SHIFT, ALT, CONTROL].map((bit) => (held & bit) !== 0);
  return { kind: 'key', action: ACTIONS[action] ?? 'press', code, text, shift, alt, control };
}
