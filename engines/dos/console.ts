// The device CON. To get a key from the BIOS, the call must end and be retried (see `Ending`). A method that returns
// `undefined` has asked for that, and its caller must return too.
import { textOf } from './bytes';
import type { Computer } from './computer';
import { type Content, sizeOf, writeContent } from './content';

export const CTRL_C = 0x03;
export const END_OF_FILE = 0x1a;
export const NO_KEY = -1;
const MOST_OUTPUT: number = 16 * 1024 * 1024;
const TAB_WIDTH = 8;

/** What is kept of the console's output. */
export type Stream = 'output' | 'error';

export class Console {
  readonly state: {
    /** Characters taken from the BIOS and not yet read. An extended key is a zero and then its scan code. */
    typed: number[];
    /** What the last `peekKey` found, until it is used. */
    peeked?: number;
    /** The rest of a line that was read through a handle. */
    unread: string;
    /** All that went to standard output, and to standard error, and was not redirected. */
    output: Content;
    error: Content;
  } = { typed: [], unread: '', output: [], error: [] };

  constructor(private readonly computer: Computer) {}

  /** The result of `readKey`: `scanCode << 8 | character`, from INT 16h. Ctrl+Break is 0. */
  receiveKey(word: number): void {
    const { typed } = this.state;
    if (word === 0) typed.push(CTRL_C);
    else if (word & 0xff) typed.push(word & 0xff);
    else typed.push(0, word >> 8);
  }

  /** The result of `peekKey`: the same, or `NO_KEY`. */
  receivePeek(word: number): void {
    if (word === NO_KEY) this.state.peeked = NO_KEY;
    else this.state.peeked = word === 0 ? CTRL_C : word & 0xff;
  }

  /** The next character, or `NO_KEY`. */
  peek(): number | undefined {
    const { state } = this;
    const character = state.typed[0] ?? state.peeked;
    state.peeked = undefined;
    if (character === undefined) this.computer.endWith('peekKey');
    return character;
  }

  take(): number | undefined {
    if (this.state.typed.length === 0) this.computer.endWith('readKey');
    return this.state.typed.shift();
  }

  discardInput(): void {
    this.state.typed = [];
    this.computer.discardKeys();
  }

  /** Abandons the call, for Ctrl+C. */
  interrupt(): undefined {
    this.computer.show('^C\r\n');
    this.computer.endWith('break');
    return undefined;
  }

  show(text: string): void {
    for (const part of text.split(/(\t)/))
      this.computer.show(part === '\t' ? ' '.repeat(TAB_WIDTH - (this.computer.column % TAB_WIDTH)) : part);
  }

  write(bytes: Uint8Array, stream?: Stream): void {
    const text = textOf(bytes);
    if (stream) {
      const size = sizeOf(this.state[stream]);
      if (size + text.length > MOST_OUTPUT) this.computer.refuse(`standard ${stream} has passed its limit of 16 MB`);
      writeContent(this.state[stream], size, text);
    }
    this.show(text);
  }
}
