// Cuts what a terminal sends into whole sequences: keys, SGR mouse reports, focus changes and answers to our query.
import type { TerminalEvent } from './events';
import { kittyKey } from './kitty-keys';
import { ESCAPE, plainKey } from './plain-keys';

const EVENT_TYPES_AND_ALL_KEYS = 0b1010;
const MOUSE_MOTION = 32;
const MOUSE_WHEEL = 64;
const LONGEST_SEQUENCE = 64;
/** What follows an escape. The Linux console doubles the bracket, and Alt puts an escape before a character. */
const SEQUENCE = /(?:\[\[|\[([0-?]*)|O\d?)([$@-~]|$)|([ -NP-Z\\-~])|$/y;

function mouseEvent(parameters: string, final: string): TerminalEvent | undefined {
  const [buttons, column, row] = parameters.split(';').map(Number);
  if (buttons >= MOUSE_WHEEL || !(column >= 1 && row >= 1)) return undefined;
  const button = buttons & MOUSE_MOTION ? undefined : (['left', 'middle', 'right'] as const)[buttons & 3];
  return { kind: 'mouse', column: column - 1, row: row - 1, button, down: final === 'M' };
}

function sequenceEvent([whole, parameters, final]: RegExpExecArray): TerminalEvent | undefined {
  if (parameters === undefined) return plainKey(ESCAPE + whole);
  if (parameters[0] === '<') return mouseEvent(parameters.slice(1), final);
  if (parameters[0] === '?') {
    const flags = Number(parameters.slice(1)) & EVENT_TYPES_AND_ALL_KEYS;
    return final === 'u' ? { kind: 'protocol', hasReleases: flags === EVENT_TYPES_AND_ALL_KEYS } : undefined;
  }
  if (final === 'O') return { kind: 'blur' };
  // Node's table has F1 to F4 only in their other form.
  const isKitty =
    final === 'u' || parameters.includes(':') || /[PQS]/.test(final) || Number(parameters.split(';')[1]) > 16;
  return isKitty ? kittyKey(parameters, final) : plainKey(ESCAPE + whole);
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
    this.rest = '';
    for (let at = 0; at < text.length; at++) {
      SEQUENCE.lastIndex = at + 1;
      const found = text[at] === ESCAPE ? SEQUENCE.exec(text) : null;
      if (found && !found[2] && !found[3]) {
        this.rest = text.slice(at, at + LONGEST_SEQUENCE);
        break;
      }
      const event = found ? sequenceEvent(found) : plainKey(text[at]);
      if (event) events.push(event);
      at += found?.[0].length ?? 0;
    }
    return events;
  }

  /** Nothing more has come, so a lone escape was the Esc key. */
  flush(): TerminalEvent[] {
    const key = this.rest === ESCAPE ? plainKey(ESCAPE) : undefined;
    this.rest = '';
    return key ? [key] : [];
  }
}
