// Decodes what a terminal sends: plain keys, the kitty keyboard protocol, SGR mouse reports and focus changes.
// Node's own decoder splits a kitty sequence into false keys.
import type { HostKey } from '../live/host-keys';

export interface TerminalKey extends HostKey {
  readonly kind: 'key';
  readonly action: 'press' | 'repeat' | 'release';
  readonly control: boolean;
}

export interface TerminalMouse {
  readonly kind: 'mouse';
  /** From 0. */
  readonly column: number;
  readonly row: number;
  /** Not given if the mouse only moved. */
  readonly button?: 'left' | 'middle' | 'right';
  readonly down: boolean;
}

export type TerminalEvent =
  | TerminalKey
  | TerminalMouse
  | { readonly kind: 'blur' }
  /** The answer to our query: whether releases will be reported for every key. */
  | { readonly kind: 'protocol'; readonly hasReleases: boolean };

const ESCAPE = '\x1b';
const SHIFT = 1;
const CONTROL = 4;
const EVENT_TYPES_AND_ALL_KEYS = 0b1010;
const MOUSE_MOTION = 32;
const MOUSE_WHEEL = 64;
const LONGEST_SEQUENCE = 64;

const words = (text: string): string[] => text.split(' ');
const PUNCTUATION = "-=[]\\;'`,./ ";
const PUNCTUATION_CODES = words(
  'Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash Space',
);
const CONTROL_CODES: Readonly<Record<number, string>> = {
  8: 'Backspace',
  9: 'Tab',
  10: 'Enter',
  13: 'Enter',
  27: 'Escape',
  127: 'Backspace',
};
const LETTER_FINALS: Readonly<Record<string, string>> = {
  A: 'ArrowUp',
  B: 'ArrowDown',
  C: 'ArrowRight',
  D: 'ArrowLeft',
  E: 'Numpad5',
  F: 'End',
  H: 'Home',
  P: 'F1',
  Q: 'F2',
  R: 'F3',
  S: 'F4',
};
/** By the number before `~`. */
const TILDE_CODES = words(
  '- Home Insert Delete End PageUp PageDown Home End - - F1 F2 F3 F4 F5 - F6 F7 F8 F9 F10 - F11 F12',
);
const FIRST_KEYPAD_KEY = 57399;
const KEYPAD_CODES = words(
  '0 1 2 3 4 5 6 7 8 9 Decimal Divide Multiply Subtract Add Enter Equal Comma 4 6 8 2 9 3 7 1 0 Decimal 5',
);
const FIRST_MODIFIER_KEY = 57441;
const MODIFIER_CODES = words('ShiftLeft ControlLeft AltLeft MetaLeft - - ShiftRight ControlRight AltRight');

function codeOf(point: number): string {
  const character = String.fromCharCode(point).toUpperCase();
  if (point >= FIRST_MODIFIER_KEY) return MODIFIER_CODES[point - FIRST_MODIFIER_KEY] ?? '';
  if (point >= FIRST_KEYPAD_KEY) return `Numpad${KEYPAD_CODES[point - FIRST_KEYPAD_KEY]}`;
  if (/^[A-Z]$/.test(character)) return `Key${character}`;
  if (/\d/.test(character)) return `Digit${character}`;
  return CONTROL_CODES[point] ?? PUNCTUATION_CODES[PUNCTUATION.indexOf(character)] ?? '';
}

function textOf(point: number): string | undefined {
  return point >= 32 && point < 0xd800 && point !== 127 ? String.fromCharCode(point) : undefined;
}

function plainKey(point: number): TerminalKey {
  const control = point < 32 && !(point in CONTROL_CODES);
  return { kind: 'key', action: 'press', code: codeOf(control ? point + 64 : point), text: textOf(point), control };
}

function mouseEvent(parameters: string, final: string): TerminalEvent | undefined {
  const [buttons, column, row] = parameters.split(';').map(Number);
  if (buttons >= MOUSE_WHEEL || !(column >= 1 && row >= 1)) return undefined;
  const button = buttons & MOUSE_MOTION ? undefined : (['left', 'middle', 'right'] as const)[buttons & 3];
  return { kind: 'mouse', column: column - 1, row: row - 1, button, down: final === 'M' };
}

function sequenceEvent(parameters: string, final: string): TerminalEvent | undefined {
  if (parameters[0] === '<') return mouseEvent(parameters.slice(1), final);
  if (parameters[0] === '?') {
    const flags = Number(parameters.slice(1)) & EVENT_TYPES_AND_ALL_KEYS;
    return final === 'u' ? { kind: 'protocol', hasReleases: flags === EVENT_TYPES_AND_ALL_KEYS } : undefined;
  }
  if (final === 'O') return { kind: 'blur' };
  const [[point, shifted, base], [modifiers = 1, event = 1] = []] = parameters
    .split(';')
    .map((part) => part.split(':').map(Number));
  const held = Math.max(modifiers, 1) - 1;
  const code = final === 'u' ? codeOf(base || point) : final === '~' ? TILDE_CODES[point] : LETTER_FINALS[final];
  if (code === undefined) return undefined;
  const text = final === 'u' ? textOf((held & SHIFT && shifted) || point) : undefined;
  return {
    kind: 'key',
    action: event === 3 ? 'release' : event === 2 ? 'repeat' : 'press',
    code,
    text,
    control: (held & CONTROL) !== 0,
  };
}

export class TerminalDecoder {
  private rest = '';

  /** Whether the text so far ends in what may be Esc, or the start of a sequence. */
  get isWaiting(): boolean {
    return this.rest !== '';
  }

  decode(chunk: string): TerminalEvent[] {
    const events: TerminalEvent[] = [];
    const text = this.rest + chunk;
    const sequence = /(?:\[([0-?]*)[ -/]*|O)([@-~]|$)|$/y;
    this.rest = '';
    for (let at = 0; at < text.length; at++) {
      sequence.lastIndex = at + 1;
      const found = text[at] === ESCAPE ? sequence.exec(text) : null;
      if (found && !found[2]) {
        this.rest = text.slice(at, at + LONGEST_SEQUENCE);
        break;
      }
      const event = found ? sequenceEvent(found[1] ?? '', found[2]) : plainKey(text.charCodeAt(at));
      if (event) events.push(event);
      if (found) at = sequence.lastIndex - 1;
    }
    return events;
  }

  /** Nothing more has come, so a lone escape was the Esc key. */
  flush(): TerminalEvent[] {
    const wasEscape = this.rest === ESCAPE;
    this.rest = '';
    return wasEscape ? [plainKey(ESCAPE.charCodeAt(0))] : [];
  }
}
