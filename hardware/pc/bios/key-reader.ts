// A keyboard driver, for programs that want keys and characters rather than scancodes. Left out: Caps Lock and Num
// Lock, so the keypad always types digits.
import { BREAK, type Keyboard, NO_SCANCODE, PREFIX } from '../devices/keyboard';
import { EXTENDED, KEY_BY_CODE, KEY_BY_NAME } from '../devices/keys';

/** The parts of a stroke. */
export const KEY_CODE = 0xff;
export const REPEATED = 0x100;
export const RELEASED = 0x200;

export interface KeyEvent {
  /** The key's name in reels. */
  readonly key: string;
  readonly down: boolean;
  /** Whether the key was down already. */
  readonly repeat: boolean;
  /** What it types with Shift as it is. Empty for a release, and with Ctrl or Alt. */
  readonly character: string;
  readonly shift: boolean;
  readonly ctrl: boolean;
  readonly alt: boolean;
}

export class KeyReader {
  /** By key code, 1 for each key whose make has been read and whose break has not. */
  readonly held: Uint8Array = new Uint8Array(2 * EXTENDED);

  constructor(private readonly keyboard: Keyboard) {}

  /** The next press, repeat or release, as a key code plus `REPEATED` or `RELEASED`; or else `NO_SCANCODE`. */
  nextStroke(): number {
    const first = this.keyboard.read();
    if (first === NO_SCANCODE) return NO_SCANCODE;
    const byte = first === PREFIX ? this.keyboard.read() : first;
    const code = (byte & ~BREAK) + (first === PREFIX ? EXTENDED : 0);
    const wasDown = this.held[code] === 1;
    this.held[code] = byte & BREAK ? 0 : 1;
    if (byte & BREAK) return code | RELEASED;
    return wasDown ? code | REPEATED : code;
  }

  /** The next press, repeat or release, with its name, character and modifiers. */
  next(): KeyEvent | undefined {
    const stroke = this.nextStroke();
    if (stroke === NO_SCANCODE) return undefined;
    const code = stroke & KEY_CODE;
    const down = (stroke & RELEASED) === 0;
    const repeat = (stroke & REPEATED) !== 0;
    const { name = '', types = '' } = KEY_BY_CODE.get(code) ?? {};
    const [shift, ctrl, alt] = ['shift', 'ctrl', 'alt'].map((left) => this.isDown(left) || this.isDown(`right${left}`));
    const character = down && !ctrl && !alt ? ((shift ? types.at(-1) : types[0]) ?? '') : '';
    return { key: name, down, repeat, character, shift, ctrl, alt };
  }

  /** As of the last event read. */
  isDown(key: string): boolean {
    return this.held[KEY_BY_NAME.get(key)?.code ?? 0] === 1;
  }
}
