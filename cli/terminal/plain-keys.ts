// The keys of an ordinary terminal, as Node's readline decodes them.
import { EventEmitter } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import type { TerminalKey } from './events';

export const ESCAPE = '\x1b';

const PUNCTUATION = "-=[]\\;'`,./ ";
const PUNCTUATION_CODES =
  'Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash Space'.split(' ');
const NAMED_CODES: Readonly<Record<string, string>> = {
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  pageup: 'PageUp',
  pagedown: 'PageDown',
  return: 'Enter',
  clear: 'Numpad5',
};
/** readline does not know the keypad in application mode, where a key sends ESC O and one of these letters. */
const KEYPAD_LETTERS = 'pqrstuvwxyjkmnoM';
const KEYPAD_CODES = '0 1 2 3 4 5 6 7 8 9 Multiply Add Subtract Decimal Divide Enter'.split(' ');

/** Nor does it know these with Ctrl. */
const CONTROLLED: Readonly<Record<string, string>> = { '\x1c': '\\', '\x1d': ']', '\x1e': '6', '\x1f': '-' };

export const PRESS = { kind: 'key', action: 'press', control: false, alt: false, shift: false } as const;

/** Where a character is on a US keyboard, if it needs no Shift there or is a letter. */
export function placeOf(character: string): string {
  if (/^[a-z]$/i.test(character)) return `Key${character.toUpperCase()}`;
  return /^\d$/.test(character) ? `Digit${character}` : (PUNCTUATION_CODES[PUNCTUATION.indexOf(character)] ?? '');
}

function readKey(sequence: string): Key | undefined {
  const stream = new EventEmitter();
  let first: Key | undefined;
  emitKeypressEvents(stream as NodeJS.ReadStream);
  stream.on('keypress', (_, key: Key) => {
    first ??= key;
  });
  stream.emit('data', sequence);
  return first;
}

/** The key that sends this character, or this whole escape sequence. */
export function plainKey(sequence: string): TerminalKey | undefined {
  if (sequence === ESCAPE) return { ...PRESS, code: 'Escape' };
  const controlled = CONTROLLED[sequence];
  if (controlled) return { ...PRESS, control: true, code: placeOf(controlled), text: controlled };
  const keypad = sequence.length === 3 && sequence[1] === 'O' && KEYPAD_CODES[KEYPAD_LETTERS.indexOf(sequence[2])];
  if (keypad) return { ...PRESS, code: `Numpad${keypad}` };
  const { name = 'undefined', ctrl = false, meta = false, shift = false } = readKey(sequence) ?? {};
  const key = { ...PRESS, control: ctrl, alt: meta, shift };
  const [, typed] = /^\p{Cc}?(\P{Cc})$/u.exec(sequence) ?? [];
  const text = typed ?? (name.length === 1 ? name : undefined);
  if (text !== undefined) return { ...key, code: placeOf(text), text, alt: sequence[0] === ESCAPE };
  return name === 'undefined'
    ? undefined
    : { ...key, code: NAMED_CODES[name] ?? name[0].toUpperCase() + name.slice(1) };
}
