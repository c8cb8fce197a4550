// The device CON. To get a key from the BIOS, the call must end and be retried (see `Ending`). A method that returns
// `undefined` has asked for that, and its caller must return too.
import type { Computer } from './computer';
import { type Content, sizeOf, writeContent } from './content';

export const CTRL_C = 0x03;
export const END_OF_FILE = 0x1a;
export const NO_KEY = -1;
export const TAB_WIDTH = 8;
const BACKSPACE = 0x08;
const TAB = 0x09;
const RETURN = 0x0d;
const SPACE = 0x20;
const DELETE = 0x7f;
/** What the BIOS leaves in its buffer after Ctrl+Break. */
const BREAK_WORD = 0;
/** In place of a character, this marks a grey key. */
const GREY = 0xe0;
const MOST_OUTPUT: number = 16 * 1024 * 1024;
/** DOS looks for Ctrl+S and Ctrl+P once in this many characters of output. */
const CHARACTERS_A_CHECK = 64;
/** The room for reassigned keys, each of which takes a byte more than its key and its text. */
const ASSIGNMENT_BYTES = 400;

export function upToEndMark(text: string): string {
  const end = text.indexOf(String.fromCharCode(END_OF_FILE));
  return end < 0 ? text : text.slice(0, end);
}

/** What is kept of the console's output. */
export type Stream = 'output' | 'error';

export class Console {
  readonly state: {
    /** Characters taken from the BIOS and not yet read. An extended key is a zero and then its scan code. */
    typed: string;
    /** The word that the last `peekKey` found, until it is used. */
    peeked?: number;
    /** INT 1Bh has been called, and its Ctrl+C is still to be read. */
    hasBreak: boolean;
    /** What the keys type that ANSI.SYS has reassigned. */
    assigned: Record<string, string>;
    /** The rest of a line that was read through a handle. */
    unread: string;
    /** Standard input has met Ctrl+Z. That lasts until CON is written through a handle. */
    isAtEnd: boolean;
    /** DOS's own count, in a byte. It knows nothing of the screen's cursor. */
    column: number;
    /** Characters since the last check for Ctrl+S. */
    unchecked: number;
    /** All that went to standard output, and to standard error, and was not redirected. */
    output: Content;
    error: Content;
  } = {
    typed: '',
    hasBreak: false,
    // Ctrl+PrtSc is Ctrl+P.
    assigned: { '\0\x72': '\x10' },
    unread: '',
    isAtEnd: false,
    column: 0,
    unchecked: 0,
    output: [],
    error: [],
  };

  constructor(private readonly computer: Computer) {}

  // Input.

  /** The result of `readKey`: `scanCode << 8 | character`, from INT 16h. */
  receiveKey(word: number): void {
    this.state.typed += this.textFor(word);
    if (word === BREAK_WORD) this.state.hasBreak = false;
  }

  /** The result of `peekKey`: the same, or `NO_KEY`. */
  receivePeek(word: number): void {
    this.state.peeked = word;
  }

  /** INT 1Bh. A program that takes that vector for itself is not interrupted by Ctrl+Break. */
  receiveBreak(): void {
    this.state.typed = '';
    this.state.hasBreak = true;
  }

  /** Puts ANSI.SYS's answer ahead of the keys. */
  report(text: string): void {
    this.state.typed = text;
  }

  /** With no text, the key is itself again. An assignment for which there is no room is dropped. */
  assign(key: string, text: string): void {
    const { assigned } = this.state;
    delete assigned[key];
    const used = Object.entries(assigned).reduce((sum, pair) => sum + 1 + pair.join('').length, 0);
    if (text !== '' && used + 1 + key.length + text.length < ASSIGNMENT_BYTES) assigned[key] = text;
  }

  /** The next character, or `NO_KEY`. */
  peek(): number | undefined {
    const { peeked } = this.state;
    this.state.peeked = undefined;
    if (this.hasTyped()) return this.state.typed.charCodeAt(0);
    if (peeked === NO_KEY) return NO_KEY;
    const text = peeked === undefined ? '' : this.textFor(peeked);
    if (text !== '') return text.charCodeAt(0);
    // A word that types nothing has to be read, to see what is behind it.
    this.computer.endWith(peeked === undefined ? 'peekKey' : 'readKey');
    return undefined;
  }

  /** Like `peek`, but straight from the BIOS's buffer, so that the call need not end. */
  glance(): number {
    if (this.hasTyped()) return this.state.typed.charCodeAt(0);
    const word = this.computer.nextKey;
    const text = word === undefined ? '' : this.textFor(word);
    return text === '' ? NO_KEY : text.charCodeAt(0);
  }

  take(): number | undefined {
    const { state } = this;
    if (!this.hasTyped()) {
      this.computer.endWith('readKey');
      return undefined;
    }
    const character = state.typed.charCodeAt(0);
    state.typed = state.typed.slice(1);
    return character;
  }

  /** Takes Ctrl+C or Ctrl+Break if it is the next key. */
  takeBreak(): boolean {
    if (this.glance() !== CTRL_C) return false;
    if (!this.hasTyped()) {
      this.receiveKey(this.computer.nextKey as number);
      this.computer.dropKey();
    }
    this.take();
    return true;
  }

  discardInput(): void {
    this.state.typed = '';
    this.state.hasBreak = false;
    this.computer.discardKeys();
  }

  /** Abandons the call, for Ctrl+C. */
  interrupt(echo: (text: string) => void = (text) => this.show(text)): undefined {
    echo('^C\r\n');
    this.computer.endWith('break');
    return undefined;
  }

  /** The Ctrl+C of a Ctrl+Break is read with the BIOS's word for it, or at once if a program has taken that word. */
  private hasTyped(): boolean {
    const { state } = this;
    if (state.hasBreak && this.computer.nextKey !== BREAK_WORD) this.receiveKey(BREAK_WORD);
    return state.typed !== '';
  }

  private textFor(word: number): string {
    if (word === BREAK_WORD) return this.state.hasBreak ? String.fromCharCode(CTRL_C) : '';
    const scanCode = word >> 8;
    const character = word & 0xff;
    const isExtended = character === 0 || (character === GREY && scanCode !== 0);
    const key = isExtended ? String.fromCharCode(0, scanCode) : String.fromCharCode(character);
    return this.state.assigned[key] ?? key;
  }

  // Output.

  /** Whether DOS would look for Ctrl+S within this many characters. */
  isCheckDue(length: number): boolean {
    return this.state.unchecked + length >= CHARACTERS_A_CHECK;
  }

  /** Counts text on its way out, wherever that leads, and turns its tabs into spaces. */
  cook(text: string): string {
    const { state } = this;
    let { column } = state;
    let cooked = '';
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text.charCodeAt(at);
      if (character >= SPACE && character !== DELETE) column++;
      else if (character === RETURN) column = 0;
      else if (character === BACKSPACE) column--;
      else if (character === TAB) {
        const spaces = TAB_WIDTH - (column & (TAB_WIDTH - 1));
        cooked += text.slice(from, at) + ' '.repeat(spaces);
        from = at + 1;
        column += spaces;
      }
    }
    cooked += text.slice(from);
    state.column = column & 0xff;
    state.unchecked = (state.unchecked + cooked.length) % CHARACTERS_A_CHECK;
    return cooked;
  }

  hasRoom(stream: Stream | undefined, length: number): boolean {
    return !stream || sizeOf(this.state[stream]) + length <= MOST_OUTPUT;
  }

  /** All of `show` but the screen, for which it gives the text. The stream keeps it as it came, with tabs and escape sequences. */
  record(text: string, stream?: Stream, isRaw = false): string {
    if (!this.hasRoom(stream, text.length)) this.computer.refuse(`standard ${stream} has passed its limit of 16 MB`);
    if (stream) writeContent(this.state[stream], sizeOf(this.state[stream]), text);
    return isRaw ? text : this.cook(text);
  }

  show(text: string, stream?: Stream, isRaw = false): void {
    this.computer.show(this.record(text, stream, isRaw));
  }

  /** A write through a handle or an FCB, which stops at Ctrl+Z unless it is raw. Gives the count of bytes written. */
  write(given: string, stream?: Stream, isRaw = false): number {
    const text = isRaw ? given : upToEndMark(given);
    this.state.isAtEnd = false;
    this.show(text, stream, isRaw);
    return text.length;
  }
}
