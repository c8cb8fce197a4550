// INT 9, which turns scancodes into the words of the key buffer, and INT 16h, which hands them out. Left out: Pause,
// Print Screen, Ctrl+Alt+Del, and characters typed by number with Alt.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import type { XtBoard } from '../boards/xt-board';
import { BREAK, PREFIX } from '../devices/keyboard';
import { KEYBOARD_PORT } from '../devices/keyboard-port';
import { EXTENDED } from '../devices/keys';
import { Flag } from '../x86/kernel/terms';
import { addressOf } from '../x86/memory';
import { DATA, DATA_SEGMENT } from './data-area';
import { type Firmware, OPCODE, type Part } from './firmware';
import { asEnhanced, asOriginal, SHIFTS, wordFor } from './key-codes';
import type { KeyWatch } from './key-watch';
import { OFFER_SCANCODE } from './system-services';

const BUFFER_BYTES = 32;
/** In the byte at 0040:0096. */
const AFTER_PREFIX = 0x02;
const IS_ENHANCED = 0x10;
const SCROLL_LOCK = 0x46;
const INSERT = 0x52;
const BREAK_VECTOR = 0x1b;

/** By key code: the variable, and its bit, that says that the key is down. */
const HELD: Readonly<Record<number, readonly [number, number]>> = {
  0x2a: [DATA.shifts, SHIFTS.left],
  0x36: [DATA.shifts, SHIFTS.right],
  0x1d: [DATA.heldKeys, 0x01],
  0x38: [DATA.heldKeys, 0x02],
  [EXTENDED + 0x1d]: [DATA.keyboardFlags, SHIFTS.ctrl],
  [EXTENDED + 0x38]: [DATA.keyboardFlags, SHIFTS.alt],
  0x3a: [DATA.heldKeys, SHIFTS.capsLock],
  0x45: [DATA.heldKeys, SHIFTS.numLock],
  [SCROLL_LOCK]: [DATA.heldKeys, SHIFTS.scrollLock],
};
const LOCKS: number = SHIFTS.capsLock | SHIFTS.numLock | SHIFTS.scrollLock;
const CHORDING: number = SHIFTS.ctrl | SHIFTS.alt;
/** INT 16h's functions. The first three have forms for the enhanced keyboard. */
const READ = 0x00;
const PEEK = 0x01;
const GET_SHIFTS = 0x02;
const STORE = 0x05;
const ENHANCED = 0x10;

export class KeyboardServices {
  /** `isOwed` says that the first key is a paced one that the program has not seen. `lost` counts what it threw away. */
  readonly state = { isOwed: false, lost: 0 };
  private readonly breakRoutine: number;

  constructor(
    private readonly xt: XtBoard,
    private readonly firmware: Firmware,
    private readonly watch: KeyWatch,
    endOfInterrupt: Part,
  ) {
    const { memory } = firmware;
    const start = DATA.keys - addressOf(DATA_SEGMENT, 0);
    for (const pointer of [DATA.keysHead, DATA.keysTail, DATA.keysStart]) memory.setWord(pointer, start);
    memory.setWord(DATA.keysEnd, start + BUFFER_BYTES);
    memory.setByte(DATA.keyboardFlags, IS_ENHANCED);
    const { pushAx, popAx, int, iret } = OPCODE;
    const leave = [popAx, endOfInterrupt, iret];
    firmware.attach(
      9,
      firmware.place(
        pushAx,
        () => this.offerScancode(),
        [int, 0x15],
        () => this.takeScancode(),
        leave,
      ),
    );
    this.breakRoutine = firmware.place([int, BREAK_VECTOR], () => this.put(0), leave);
    firmware.handle(0x16, () => this.serve());
  }

  /** The word at the head of the buffer. */
  get first(): number | undefined {
    const { memory } = this.firmware;
    const head = memory.word(DATA.keysHead);
    return head === memory.word(DATA.keysTail) ? undefined : memory.word(addressOf(DATA_SEGMENT, head));
  }

  dropFirst(): void {
    this.state.isOwed = false;
    this.firmware.memory.setWord(DATA.keysHead, this.after(DATA.keysHead));
  }

  /** Throws away what was typed ahead. A reel types faster than a person could, so a key that it paced stays. */
  discard(): void {
    const { memory } = this.firmware;
    if (this.first === undefined) return;
    if (this.state.isOwed) memory.setWord(DATA.keysTail, this.after(DATA.keysHead));
    else {
      this.state.lost++;
      this.clear();
    }
  }

  private clear(): void {
    this.state.isOwed = false;
    this.firmware.memory.setWord(DATA.keysHead, this.firmware.memory.word(DATA.keysTail));
  }

  private after(pointer: number): number {
    const { memory } = this.firmware;
    const next = memory.word(pointer) + 2;
    return next >= memory.word(DATA.keysEnd) ? memory.word(DATA.keysStart) : next;
  }

  /** Says whether there was room. */
  private put(word: number, isPaced = false): boolean {
    const { memory } = this.firmware;
    if (this.first === undefined) this.state.isOwed = isPaced;
    const tail = this.after(DATA.keysTail);
    if (tail === memory.word(DATA.keysHead)) return false;
    memory.setWord(addressOf(DATA_SEGMENT, memory.word(DATA.keysTail)), word);
    memory.setWord(DATA.keysTail, tail);
    return true;
  }

  /** A program that hooks INT 15h may change it, or clear the carry flag to swallow it. */
  private offerScancode(): void {
    const { registers } = this.firmware;
    registers.ax = (OFFER_SCANCODE << 8) | this.xt.readPort(KEYBOARD_PORT);
    registers.flags |= Flag.Carry;
  }

  private takeScancode(): void {
    const { registers, memory } = this.firmware;
    const byte = registers.al;
    const code = (byte & ~BREAK) + (memory.byte(DATA.keyboardFlags) & AFTER_PREFIX ? EXTENDED : 0);
    this.setBit(DATA.keyboardFlags, AFTER_PREFIX, byte === PREFIX);
    if (byte === PREFIX || !(registers.flags & Flag.Carry)) return;
    const isDown = (byte & BREAK) === 0;
    const shifts = memory.byte(DATA.shifts);
    if (code === SCROLL_LOCK && isDown && shifts & SHIFTS.ctrl) {
      this.clear();
      memory.setByte(DATA.hasBroken, 0x80);
      this.firmware.jumpTo(this.breakRoutine);
    } else if (code in HELD) this.changeShift(HELD[code], isDown);
    else if (isDown) {
      const word = wordFor(code, shifts);
      if (asOriginal(word) === INSERT << 8) memory.setByte(DATA.shifts, shifts ^ SHIFTS.insert);
      if (word !== 0) this.put(word, this.xt.state.isKeyPaced);
    }
  }

  private changeShift([variable, bit]: readonly [number, number], isDown: boolean): void {
    const { memory } = this.firmware;
    const toggled = isDown ? bit & LOCKS & ~memory.byte(variable) : 0;
    this.setBit(variable, bit, isDown);
    const chording = ((memory.byte(DATA.heldKeys) << 2) | memory.byte(DATA.keyboardFlags)) & CHORDING;
    memory.setByte(DATA.shifts, ((memory.byte(DATA.shifts) & ~CHORDING) ^ toggled) | chording);
  }

  private setBit(variable: number, bit: number, isSet: boolean): void {
    const { memory } = this.firmware;
    memory.setByte(variable, (memory.byte(variable) & ~bit) | (isSet ? bit : 0));
  }

  /** Any other function, such as setting the rate of repeats, does nothing. */
  private serve(): void {
    const { registers, memory } = this.firmware;
    const { ah } = registers;
    const call = ah & ~ENHANCED;
    this.firmware.noteHarmless();
    if (call === READ || call === PEEK) this.read(ah & ENHANCED ? asEnhanced : asOriginal, call === READ);
    else if (ah === STORE) registers.al = Number(!this.put(registers.cx));
    else if (call === GET_SHIFTS) registers.al = memory.byte(DATA.shifts);
    if (ah === (GET_SHIFTS | ENHANCED))
      registers.ah =
        (memory.byte(DATA.heldKeys) & (LOCKS | (CHORDING >> 2))) | (memory.byte(DATA.keyboardFlags) & CHORDING);
  }

  private read(translate: (word: number) => number | undefined, takes: boolean): void {
    const { firmware, watch, first } = this;
    const word = first === undefined ? undefined : translate(first);
    if (word !== undefined) {
      firmware.registers.ax = word;
      this.state.isOwed = false;
      if (takes) this.dropFirst();
      if (takes) watch.noteWork();
      else firmware.returnFlag(Flag.Zero, false);
    } else if (first !== undefined) {
      this.dropFirst();
      firmware.repeat();
    } else if (takes) {
      watch.noteBlocked();
      firmware.sleep();
    } else {
      watch.noteEmptyPoll(firmware.processor.now);
      firmware.returnFlag(Flag.Zero, true);
    }
  }
}
