// INT 9, which turns scancodes into the words of the key buffer, and INT 16h, which hands them out. The keyboard has
// no Pause key, so as on the first PC, Ctrl+Num Lock pauses and Ctrl+Scroll Lock breaks. Left out: Print Screen and SysRq,
// and sending the lamps to the keyboard, or on an XT the typematic rate.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import type { XtBoard } from '../boards/xt-board';
import { BREAK, PREFIX } from '../devices/keyboard';
import { KEYBOARD_PORT } from '../devices/keyboard-port';
import { EXTENDED } from '../devices/keys';
import { CallKind, Flag } from '../x86/kernel/terms';
import { addressOf } from '../x86/memory';
import { altInputAfter } from './alt-input';
import { BDA, BDA_SEGMENT } from './data-area';
import { type Firmware, OPCODE, type Part } from './firmware';
import type { InputWatch } from './input-watch';
import { type KeptCall, TO_A_SERVICE } from './kept-calls';
import { asEnhanced, asOriginal, SHIFTS, wordFor } from './key-codes';
import { KEYBOARD_INTERCEPT } from './system-services';
import type { WaitMeter } from './wait-meter';

const BUFFER_BYTES = 32;
/** In the byte at 0040:0096. */
const AFTER_PREFIX = 0x02;
const IS_ENHANCED = 0x10;
/** In the byte at 0040:0018. */
const IS_PAUSED = 0x08;
/** The byte at 0040:0097 has the three lamps, and a bit for each of the keyboard's answers to a command. */
const KEYBOARD_STATUS = 0x497;
const LAMPS = 0x07;
const ANSWERS: Readonly<Record<number, number>> = { 0xfa: 0x10, 0xfe: 0x20 };
/** The word at 0040:0072 tells a warm start from a cold one. */
const RESET_FLAG = { address: 0x472, warm: 0x1234 } as const;
/** The answer of function 09h: that there are 0305h, 0306h, 0Ah, and 10h to 12h. */
const FUNCTIONALITY = 0x3c;
const KEYBOARD_ID = 0x41ab;
/** Function 03h's subfunctions, and its BX: half a second's delay, then ten repeats a second. */
const TYPEMATIC = { set: 0x05, get: 0x06, usual: 0x010c, bits: 0x031f } as const;
const ALT = 0x38;
const NUM_LOCK = 0x45;
const SCROLL_LOCK = 0x46;
const INSERT = 0x52;
const DELETE = 0x53;
const BREAK_VECTOR = 0x1b;

/** By key code: the BDA's byte, and its bit, that says that a modifier or lock key is down. */
const HELD: Readonly<Record<number, readonly [number, number]>> = {
  0x2a: [BDA.shifts, SHIFTS.left],
  0x36: [BDA.shifts, SHIFTS.right],
  0x1d: [BDA.heldKeys, 0x01],
  [ALT]: [BDA.heldKeys, 0x02],
  [EXTENDED + 0x1d]: [BDA.keyboardFlags, SHIFTS.ctrl],
  [EXTENDED + ALT]: [BDA.keyboardFlags, SHIFTS.alt],
  0x3a: [BDA.heldKeys, SHIFTS.capsLock],
  [NUM_LOCK]: [BDA.heldKeys, SHIFTS.numLock],
  [SCROLL_LOCK]: [BDA.heldKeys, SHIFTS.scrollLock],
};
const LOCKS: number = SHIFTS.capsLock | SHIFTS.numLock | SHIFTS.scrollLock;
const CTRL_AND_ALT: number = SHIFTS.ctrl | SHIFTS.alt;

const SERVICES_VECTOR = 0x16;
/** It depends on the vectors, and on the BDA as far as the keyboard's last variable. */
const EMPTY_POLL: KeptCall = {
  kind: CallKind.Poll,
  setFlags: Flag.Zero,
  reads: [{ start: 0, end: KEYBOARD_STATUS + 1 }],
};

/** Gives a word of the buffer as the caller is to see it, or `undefined` if it is to be skipped. */
type Translate = (word: number) => number | undefined;

export class KeyboardServices {
  /**
   * `hasUnseenPacedKey`: the first key in the buffer was paced by a reel, and the program has not yet looked at it.
   * `lost` counts the times that the program flushed other keys.
   */
  readonly state = { hasUnseenPacedKey: false, lost: 0, typematic: TYPEMATIC.usual as number };
  /** The other ways in which INT 9 can end. */
  private readonly routines: Readonly<Record<'break' | 'pause' | 'restart', number>>;

  /** INT 16h, by AH. Any other function does nothing. */
  private readonly calls: Readonly<Record<number, () => void>> = {
    0x00: () => this.getKeystroke(asOriginal),
    0x01: () => this.checkKeystroke(asOriginal),
    0x02: () => this.getShiftFlags(),
    0x03: () => this.getOrSetTypematic(),
    0x05: () => this.storeKeystroke(),
    0x09: () => this.firmware.answer({ al: FUNCTIONALITY }),
    0x0a: () => this.firmware.answer({ bx: KEYBOARD_ID }),
    0x10: () => this.getKeystroke(asEnhanced),
    0x11: () => this.checkKeystroke(asEnhanced),
    0x12: () => this.getExtendedShiftFlags(),
  };

  constructor(
    private readonly xt: XtBoard,
    private readonly firmware: Firmware,
    private readonly watch: InputWatch,
    private readonly meter: WaitMeter,
    endOfInterrupt: Part,
  ) {
    const { memory } = firmware;
    const start = BDA.keys - addressOf(BDA_SEGMENT, 0);
    for (const pointer of [BDA.keysHead, BDA.keysTail, BDA.keysStart]) memory.setWord(pointer, start);
    memory.setWord(BDA.keysEnd, start + BUFFER_BYTES);
    memory.setByte(BDA.keyboardFlags, IS_ENHANCED);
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
    this.routines = {
      break: firmware.place([int, BREAK_VECTOR], () => this.put(0), leave),
      pause: firmware.place(endOfInterrupt, () => this.waitWhilePaused(), popAx, iret),
      restart: firmware.place(endOfInterrupt, () => this.restart()),
    };
    firmware.handle(SERVICES_VECTOR, () => {
      firmware.noteNoSideEffect();
      this.updateLamps();
      this.calls[firmware.registers.ah]?.();
    });
  }

  /** The word at the head of the buffer. */
  get first(): number | undefined {
    const { memory } = this.firmware;
    const head = memory.word(BDA.keysHead);
    return head === memory.word(BDA.keysTail) ? undefined : memory.word(addressOf(BDA_SEGMENT, head));
  }

  /** The keys in the buffer, as far as 2. */
  get count(): number {
    if (this.first === undefined) return 0;
    return this.after(BDA.keysHead) === this.firmware.memory.word(BDA.keysTail) ? 1 : 2;
  }

  dropFirst(): void {
    this.state.hasUnseenPacedKey = false;
    this.firmware.memory.setWord(BDA.keysHead, this.after(BDA.keysHead));
  }

  /** Throws away what was typed ahead. A reel types faster than a person could, so a key that it paced stays. */
  discard(): void {
    const { memory } = this.firmware;
    if (this.first === undefined) return;
    if (this.state.hasUnseenPacedKey) memory.setWord(BDA.keysTail, this.after(BDA.keysHead));
    else {
      this.state.lost++;
      this.clear();
    }
  }

  private clear(): void {
    this.state.hasUnseenPacedKey = false;
    this.firmware.memory.setWord(BDA.keysHead, this.firmware.memory.word(BDA.keysTail));
  }

  noteBlocked(): void {
    this.watch.noteBlocked();
    this.meter.noteBlocked();
  }

  /** Each came so many clocks and instructions after the one before. */
  noteRepeatedPolls(count: number, clocks: number, instructions: number): void {
    const { seenAt, seenAfter } = this.meter.state;
    this.noteEmptyPolls(seenAt + count * clocks, seenAfter + count * instructions, count);
  }

  private noteEmptyPolls(now: number, instructions: number, count: number): void {
    this.watch.noteEmptyPolls(now, count);
    this.meter.noteEmptyPolls(now, instructions, count);
  }

  private after(pointer: number): number {
    const { memory } = this.firmware;
    const next = memory.word(pointer) + 2;
    return next >= memory.word(BDA.keysEnd) ? memory.word(BDA.keysStart) : next;
  }

  /** Says whether there was room. */
  private put(word: number, isPaced = false): boolean {
    const { memory } = this.firmware;
    if (this.first === undefined) this.state.hasUnseenPacedKey = isPaced;
    const tail = this.after(BDA.keysTail);
    if (tail === memory.word(BDA.keysHead)) return false;
    memory.setWord(addressOf(BDA_SEGMENT, memory.word(BDA.keysTail)), word);
    memory.setWord(BDA.keysTail, tail);
    return true;
  }

  /**
   * Sets up the keyboard intercept, INT 15h function 4Fh. A hook may change the scancode, or clear carry to drop it.
   */
  private offerScancode(): void {
    const { registers } = this.firmware;
    registers.ax = (KEYBOARD_INTERCEPT << 8) | this.xt.readPort(KEYBOARD_PORT);
    registers.flags |= Flag.Carry;
  }

  private takeScancode(): void {
    const { registers, memory } = this.firmware;
    const byte = registers.al;
    const code = (byte & ~BREAK) + (memory.byte(BDA.keyboardFlags) & AFTER_PREFIX ? EXTENDED : 0);
    this.setBit(BDA.keyboardFlags, AFTER_PREFIX, byte === PREFIX);
    if (byte === PREFIX || !(registers.flags & Flag.Carry)) return;
    if (byte in ANSWERS) this.setBit(KEYBOARD_STATUS, ANSWERS[byte], true);
    else if (byte & BREAK) this.release(code);
    else this.press(code);
    this.updateLamps();
  }

  private press(code: number): void {
    const { firmware, routines } = this;
    const { memory } = firmware;
    const shifts = memory.byte(BDA.shifts);
    const isBreak = code === SCROLL_LOCK && shifts & SHIFTS.ctrl;
    const isPause = code === NUM_LOCK && shifts & SHIFTS.ctrl;
    if (code in HELD && !isBreak && !isPause) this.changeShift(HELD[code], true);
    else if (memory.byte(BDA.heldKeys) & IS_PAUSED) this.setBit(BDA.heldKeys, IS_PAUSED, code === NUM_LOCK);
    else if (isPause) {
      this.setBit(BDA.heldKeys, IS_PAUSED, true);
      firmware.jumpTo(routines.pause);
    } else if (isBreak) {
      this.clear();
      memory.setByte(BDA.hasBroken, 0x80);
      firmware.jumpTo(routines.break);
    } else if ((code & ~EXTENDED) === DELETE && (shifts & CTRL_AND_ALT) === CTRL_AND_ALT)
      firmware.jumpTo(routines.restart);
    else this.type(code, shifts);
  }

  private type(code: number, shifts: number): void {
    const { memory } = this.firmware;
    if (shifts & SHIFTS.alt) memory.setByte(BDA.altInput, altInputAfter(memory.byte(BDA.altInput), code));
    const word = wordFor(code, shifts);
    if (asOriginal(word) === INSERT << 8) {
      // Like the other locks, it does not repeat.
      if (memory.byte(BDA.heldKeys) & SHIFTS.insert) return;
      this.setBit(BDA.heldKeys, SHIFTS.insert, true);
      memory.setByte(BDA.shifts, shifts ^ SHIFTS.insert);
    }
    if (word !== 0) this.put(word, this.xt.state.isKeyPaced);
  }

  private release(code: number): void {
    if (code in HELD) this.changeShift(HELD[code], false);
    if ((code & ~EXTENDED) === ALT) this.endAltInput();
    if ((code & ~EXTENDED) === INSERT) this.setBit(BDA.heldKeys, SHIFTS.insert, false);
  }

  private waitWhilePaused(): void {
    if (this.firmware.memory.byte(BDA.heldKeys) & IS_PAUSED) {
      this.noteBlocked();
      this.firmware.sleep();
    } else {
      this.watch.noteWork();
      this.meter.noteKey();
    }
  }

  private restart(): void {
    const { memory, registers } = this.firmware;
    memory.setWord(RESET_FLAG.address, RESET_FLAG.warm);
    registers.cs = 0xffff;
    registers.ip = 0;
  }

  /** A program may have changed the locks in the BDA. */
  private updateLamps(): void {
    const { memory } = this.firmware;
    const status = memory.byte(KEYBOARD_STATUS);
    const lamps = (memory.byte(BDA.shifts) & LOCKS) >> 4;
    if ((status & LAMPS) !== lamps) memory.setByte(KEYBOARD_STATUS, (status & ~LAMPS) | lamps);
  }

  /** A character that was typed by number has no scan code. The number 0 types nothing. */
  private endAltInput(): void {
    const { memory } = this.firmware;
    const character = memory.byte(BDA.altInput);
    memory.setByte(BDA.altInput, 0);
    if (character !== 0) this.put(character, this.xt.state.isKeyPaced);
  }

  private changeShift([variable, bit]: readonly [number, number], isDown: boolean): void {
    const { memory } = this.firmware;
    const toggled = isDown ? bit & LOCKS & ~memory.byte(variable) : 0;
    this.setBit(variable, bit, isDown);
    const ctrlAndAlt = ((memory.byte(BDA.heldKeys) << 2) | memory.byte(BDA.keyboardFlags)) & CTRL_AND_ALT;
    memory.setByte(BDA.shifts, ((memory.byte(BDA.shifts) & ~CTRL_AND_ALT) ^ toggled) | ctrlAndAlt);
  }

  private setBit(variable: number, bit: number, isSet: boolean): void {
    const { memory } = this.firmware;
    memory.setByte(variable, (memory.byte(variable) & ~bit) | (isSet ? bit : 0));
  }

  private getKeystroke(translate: Translate): void {
    if (this.first === undefined) {
      this.noteBlocked();
      this.firmware.sleep();
    } else if (this.returnFirst(this.first, translate)) {
      this.dropFirst();
      this.watch.noteWork();
    }
  }

  private checkKeystroke(translate: Translate): void {
    const { firmware, first } = this;
    if (first === undefined) {
      firmware.returnFlag(Flag.Zero, true);
      this.noteEmptyPolls(firmware.processor.now, firmware.processor.instructions, 1);
      if (firmware.keptCalls.mayKeep(SERVICES_VECTOR, TO_A_SERVICE)) firmware.keptCalls.keep(EMPTY_POLL);
    } else if (this.returnFirst(first, translate)) firmware.returnFlag(Flag.Zero, false);
  }

  /** Puts the keystroke in AX. If it is one to skip, this drops it, repeats the call and returns false. */
  private returnFirst(first: number, translate: Translate): boolean {
    const word = translate(first);
    if (word === undefined) {
      this.dropFirst();
      this.firmware.repeat();
      return false;
    }
    this.firmware.registers.ax = word;
    this.state.hasUnseenPacedKey = false;
    this.meter.noteKey();
    return true;
  }

  private getOrSetTypematic(): void {
    const { registers } = this.firmware;
    if (registers.al === TYPEMATIC.get) registers.bx = this.state.typematic;
    if (registers.al !== TYPEMATIC.set) return;
    const typematic = registers.bx & TYPEMATIC.bits;
    this.state.typematic = typematic;
    // Stored reels of the XT depend on its keys repeating as they did.
    if (this.xt.at) this.xt.keyboard.setTypematic(((typematic >> 8) << 5) | (typematic & 0xff));
  }

  private storeKeystroke(): void {
    const { registers } = this.firmware;
    registers.al = this.put(registers.cx) ? 0 : 1;
  }

  private getShiftFlags(): void {
    this.firmware.registers.al = this.firmware.memory.byte(BDA.shifts);
  }

  private getExtendedShiftFlags(): void {
    const { registers, memory } = this.firmware;
    const locksAndLeftKeys = memory.byte(BDA.heldKeys) & (LOCKS | (CTRL_AND_ALT >> 2));
    const rightKeys = memory.byte(BDA.keyboardFlags) & CTRL_AND_ALT;
    this.getShiftFlags();
    registers.ah = locksAndLeftKeys | rightKeys;
  }
}
