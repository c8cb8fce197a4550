// INT 9 and INT 16h. A key's word is its scan code above its character.
import { beforeEach, describe, expect, test } from 'vitest';
import {
  ANY,
  CLI,
  HANDLER,
  HLT,
  hex,
  IN,
  INT,
  IRET,
  LOAD,
  NOP,
  NOTE,
  NOTE_AL,
  OUT,
  range,
  SAVE,
  switchOn,
  TIMES,
  titled,
  word,
} from '../caller';

const [SHIFTS, HELD, HEAD, TAIL, KEYS, BREAK_FLAG, MODE] = [0x417, 0x418, 0x41a, 0x41c, 0x41e, 0x471, 0x496];

let pc;
beforeEach(() => {
  pc = switchOn();
});

const keyboard = (given, results) => pc.expectInt(0x16, given, results);
const store = (cx) => keyboard({ ah: 0x05, cx }, { al: 0 });

/** Empties the buffer, with functions 11h and 10h, or with the older 01h and 00h. */
function take(read = 0x10) {
  const words = [];
  while (words.length < 20 && !pc.int(0x16, { ah: read + 1 }).zero) words.push(pc.int(0x16, { ah: read }).ax);
  return words;
}

/** A row is a key, then its word alone, with Shift, with Ctrl and with Alt. 0 is no word, and null is not tried. */
function expectWords(rows, read) {
  const [found, wanted] = [{}, {}];
  for (const [key, ...words] of rows) {
    const chords = ['', 'shift+', 'ctrl+', 'alt+'].map((shift) => shift + key).filter((_, at) => words[at] !== null);
    pc.press(...chords);
    found[key] = take(read).map(hex);
    wanted[key] = words.filter(Boolean).map(hex);
  }
  expect(found).toEqual(wanted);
}

describe('the words of keys', () => {
  test('letters', () => {
    const row = (first, letters) =>
      [...letters].map((key, at) => {
        const [scan, code] = [256 * (first + at), key.charCodeAt(0)];
        return [key, scan + code, scan + code - 0x20, scan + code - 0x60, scan];
      });
    expectWords([...row(0x10, 'qwertyuiop'), ...row(0x1e, 'asdfghjkl'), ...row(0x2c, 'zxcvbnm')]);
  });

  test('digits and punctuation', () => {
    expectWords([
      ['1', 0x0231, 0x0221, 0, 0x7800],
      ['2', 0x0332, 0x0340, 0x0300, 0x7900],
      ['3', 0x0433, 0x0423, 0, 0x7a00],
      ['4', 0x0534, 0x0524, 0, 0x7b00],
      ['5', 0x0635, 0x0625, 0, 0x7c00],
      ['6', 0x0736, 0x075e, 0x071e, 0x7d00],
      ['7', 0x0837, 0x0826, 0, 0x7e00],
      ['8', 0x0938, 0x092a, 0, 0x7f00],
      ['9', 0x0a39, 0x0a28, 0, 0x8000],
      ['0', 0x0b30, 0x0b29, 0, 0x8100],
      ['minus', 0x0c2d, 0x0c5f, 0x0c1f, 0x8200],
      ['equals', 0x0d3d, 0x0d2b, 0, 0x8300],
      ['leftbracket', 0x1a5b, 0x1a7b, 0x1a1b, 0x1a00],
      ['rightbracket', 0x1b5d, 0x1b7d, 0x1b1d, 0x1b00],
      ['semicolon', 0x273b, 0x273a, 0, 0x2700],
      ['quote', 0x2827, 0x2822, 0, 0x2800],
      ['backquote', 0x2960, 0x297e, 0, 0x2900],
      ['backslash', 0x2b5c, 0x2b7c, 0x2b1c, 0x2b00],
      ['comma', 0x332c, 0x333c, 0, 0x3300],
      ['period', 0x342e, 0x343e, 0, 0x3400],
      ['slash', 0x352f, 0x353f, 0, 0x3500],
    ]);
  });

  test('Esc, Backspace, Tab, Enter, the space bar and the function keys', () => {
    expectWords([
      ['esc', 0x011b, 0x011b, 0x011b, 0x0100],
      ['backspace', 0x0e08, 0x0e08, 0x0e7f, 0x0e00],
      ['tab', 0x0f09, 0x0f00, 0x9400, 0xa500],
      ['enter', 0x1c0d, 0x1c0d, 0x1c0a, 0x1c00],
      ['space', 0x3920, 0x3920, 0x3920, 0x3920],
      ...range(10).map((at) => [`f${at + 1}`, ...[0x3b, 0x54, 0x5e, 0x68].map((first) => 256 * (first + at))]),
      ['f11', 0x8500, 0x8700, 0x8900, 0x8b00],
      ['f12', 0x8600, 0x8800, 0x8a00, 0x8c00],
    ]);
  });

  test('the grey keys', () => {
    expectWords([
      ['home', 0x47e0, 0x47e0, 0x77e0, 0x9700],
      ['up', 0x48e0, 0x48e0, 0x8de0, 0x9800],
      ['pageup', 0x49e0, 0x49e0, 0x84e0, 0x9900],
      ['left', 0x4be0, 0x4be0, 0x73e0, 0x9b00],
      ['right', 0x4de0, 0x4de0, 0x74e0, 0x9d00],
      ['end', 0x4fe0, 0x4fe0, 0x75e0, 0x9f00],
      ['down', 0x50e0, 0x50e0, 0x91e0, 0xa000],
      ['pagedown', 0x51e0, 0x51e0, 0x76e0, 0xa100],
      ['insert', 0x52e0, 0x52e0, 0x92e0, 0xa200],
      ['delete', 0x53e0, 0x53e0, 0x93e0, 0xa300],
    ]);
  });

  test('the keypad', () => {
    expectWords([
      ['kp7', 0x4700, 0x4737, 0x7700, null],
      ['kp8', 0x4800, 0x4838, 0x8d00, null],
      ['kp9', 0x4900, 0x4939, 0x8400, null],
      ['kp4', 0x4b00, 0x4b34, 0x7300, null],
      ['kp5', 0x4c00, 0x4c35, 0x8f00, null],
      ['kp6', 0x4d00, 0x4d36, 0x7400, null],
      ['kp1', 0x4f00, 0x4f31, 0x7500, null],
      ['kp2', 0x5000, 0x5032, 0x9100, null],
      ['kp3', 0x5100, 0x5133, 0x7600, null],
      ['kp0', 0x5200, 0x5230, 0x9200, null],
      ['kpperiod', 0x5300, 0x532e, 0x9300, 0],
      ['times', 0x372a, 0x372a, 0x9600, 0x3700],
      ['kpminus', 0x4a2d, 0x4a2d, 0x8e00, 0x4a00],
      ['plus', 0x4e2b, 0x4e2b, 0x9000, 0x4e00],
      ['divide', 0xe02f, 0xe02f, 0x9500, 0xa400],
      ['kpenter', 0xe00d, 0xe00d, 0xe00a, 0xa600],
    ]);
  });

  test('00h and 01h give the grey keys as their twins, and pass over what the first keyboard lacked', () => {
    expectWords(
      [
        ['up', 0x4800, 0x4800, 0, 0],
        ['pageup', 0x4900, 0x4900, 0x8400, 0],
        ['divide', 0x352f, 0x352f, 0, 0],
        ['kpenter', 0x1c0d, 0x1c0d, 0x1c0a, 0],
        ['f11', 0, 0, 0, 0],
        ['kp5', 0, 0x4c35, 0, null],
        ['esc', 0x011b, 0x011b, 0x011b, 0],
        ['enter', 0x1c0d, 0x1c0d, 0x1c0a, 0],
        ['backspace', 0x0e08, 0x0e08, 0x0e7f, 0],
        ['comma', 0x332c, 0x333c, 0, 0],
        ['equals', 0x0d3d, 0x0d2b, 0, 0x8300],
        ['q', 0x1071, 0x1051, 0x1011, 0x1000],
      ],
      0x00,
    );
  });

  test.for(titled([0x00, 0x10]))('%s leaves the characters E0h and F0h alone if they have no scan code', ([, read]) => {
    for (const character of [0xe0, 0xf0]) store(character);
    expect(take(read)).toEqual([0xe0, 0xf0]);
  });

  test('Caps Lock turns Shift round for letters only', () => {
    pc.press('capslock');
    expectWords([
      ['a', 0x1e41, 0x1e61, 0x1e01, 0x1e00],
      ['1', 0x0231, 0x0221, 0, 0x7800],
      ['kp1', 0x4f00, 0x4f31, 0x7500, null],
    ]);
  });

  test('Num Lock turns Shift round for the keypad only', () => {
    pc.press('numlock');
    expectWords([
      ['kp7', 0x4737, 0x4700, 0x7700, null],
      ['kpperiod', 0x532e, 0x5300, 0x9300, 0],
      ['home', 0x47e0, 0x47e0, 0x77e0, 0x9700],
      ['a', 0x1e61, 0x1e41, 0x1e01, 0x1e00],
    ]);
  });

  test('Alt wins over Ctrl, and Ctrl over Shift, on either side', () => {
    pc.press('ctrl+alt+a', 'shift+ctrl+a', 'rightshift+a', 'rightctrl+a', 'rightalt+a');
    expect(take()).toEqual([0x1e00, 0x1e01, 0x1e41, 0x1e01, 0x1e00]);
  });
});

describe('shift keys', () => {
  test.for([
    ['rightshift', 0x01, 0x00, 0x10, 0x00, 0x00],
    ['shift', 0x02, 0x00, 0x10, 0x00, 0x00],
    ['ctrl', 0x04, 0x01, 0x10, 0x01, 0x00],
    ['alt', 0x08, 0x02, 0x10, 0x02, 0x00],
    ['rightctrl', 0x04, 0x00, 0x14, 0x04, 0x00],
    ['rightalt', 0x08, 0x00, 0x18, 0x08, 0x00],
    ['scrolllock', 0x10, 0x10, 0x10, 0x10, 0x10],
    ['numlock', 0x20, 0x20, 0x10, 0x20, 0x20],
    ['capslock', 0x40, 0x40, 0x10, 0x40, 0x40],
  ])('%s shows in the data area and to 02h and 12h, and is no key', ([key, shifts, held, mode, extended, after]) => {
    const variables = () => [SHIFTS, HELD, MODE].map(pc.byte);
    pc.hold(key);
    pc.wait();
    expect(variables()).toEqual([shifts, held, mode]);
    keyboard({ ah: 0x02 }, { al: shifts });
    keyboard({ ah: 0x12 }, { al: shifts, ah: extended });
    pc.release(key);
    pc.wait();
    expect([variables(), take()]).toEqual([[after, 0, 0x10], []]);
  });

  test.for([
    ['ctrl', 0x04],
    ['alt', 0x08],
  ])('%s stays down while either of its keys is', ([key, bit]) => {
    pc.hold(key);
    pc.press(`right${key}`);
    expect(pc.byte(SHIFTS)).toBe(bit);
    pc.hold(`right${key}`);
    pc.release(key);
    pc.wait();
    expect(pc.byte(SHIFTS)).toBe(bit);
  });

  test('a lock turns over once for each press, however long that is', () => {
    pc.hold('capslock');
    for (const _ of range(14)) {
      pc.wait();
      expect(pc.byte(SHIFTS)).toBe(0x40);
    }
    pc.release('capslock');
    pc.press('numlock', 'capslock');
    expect(pc.byte(SHIFTS)).toBe(0x20);
  });

  test('either Ins turns bit 7 over, but not as the digit 0 or with Ctrl', () => {
    const after = (chord) => {
      pc.press(chord);
      return pc.byte(SHIFTS);
    };
    expect(['insert', 'shift+kp0', 'ctrl+insert', 'delete', 'kp0'].map(after)).toEqual([0x80, 0x80, 0x80, 0x80, 0]);
  });

  test('a lock that a program sets in the data area holds', () => {
    pc.poke(SHIFTS, 0x40);
    pc.press('shift', 'a');
    expect(take()).toEqual([0x1e41]);
  });
});

describe('the buffer', () => {
  test('it starts empty, from 001Eh to 003Eh, and a key goes in at its tail', () => {
    expect([...pc.words(HEAD, 2), ...pc.words(0x480, 2)]).toEqual([0x1e, 0x1e, 0x1e, 0x3e]);
    pc.press('a', 'b');
    expect(pc.words(HEAD, 4)).toEqual([0x1e, 0x22, 0x1e61, 0x3062]);
  });

  test.for(titled([0x00, 0x10]))('%s takes the oldest key, which the next function only looks at', ([, ah]) => {
    keyboard({ ah: ah + 1 }, { zero: true, ax: ANY });
    pc.press('a', 'b');
    keyboard({ ah: ah + 1 }, { zero: false, ax: 0x1e61 });
    expect(pc.word(HEAD)).toBe(0x1e);
    keyboard({ ah }, { ax: 0x1e61 });
    expect(pc.words(HEAD, 2)).toEqual([0x20, 0x22]);
    keyboard({ ah }, { ax: 0x3062 });
    keyboard({ ah: ah + 1 }, { zero: true, ax: ANY });
  });

  test('00h waits for a key that it can give, with the clock running even if interrupts were off', () => {
    const ticks = pc.word(0x46c);
    pc.begin(CLI, INT(0x16, { ah: 0x00 }));
    pc.press('shift', 'f11', 'ctrl', 'alt');
    expect([pc.isBusy(), pc.word(0x46c) - ticks]).toEqual([true, 4]);
    pc.press('x');
    expect(pc.isBusy()).toBe(false);
    pc.expectRegisters({ ah: 0x00 }, { ax: 0x2d78, interrupts: false });
  });

  test('01h looks past the keys that it cannot give, in one call', () => {
    pc.press('f11', 'f12', 'a');
    keyboard({ ah: 0x01 }, { zero: false, ax: 0x1e61 });
    expect(take()).toEqual([0x1e61]);
  });

  test('it holds 15 keys, and loses those that come later', () => {
    pc.press(...'abcdefghijklmnopq');
    expect(String.fromCharCode(...take().map((key) => key & 0xff))).toBe('abcdefghijklmno');
  });

  test('05h stores CX, says 1 when there is no room, and wraps at the end', () => {
    pc.poke(HEAD, word(0x3a), word(0x3a));
    for (const key of range(15, 0x1e41)) store(key);
    keyboard({ ah: 0x05, cx: 0x2c7a }, { al: 1 });
    expect([...pc.words(HEAD, 3), pc.word(0x43c), pc.word(0x43e)]).toEqual([0x3a, 0x38, 0x1e43, 0x1e42, 0]);
    expect(take()).toEqual(range(15, 0x1e41));
  });

  test('a program can move it, by the words at 0040:0080', () => {
    pc.poke(0x480, word(0xe0), word(0xe6));
    pc.poke(HEAD, word(0xe4), word(0xe4));
    pc.press('a', 'b', 'c');
    expect([pc.word(TAIL), pc.word(0x4e4), pc.word(0x4e0), pc.word(KEYS)]).toEqual([0xe2, 0x1e61, 0x3062, 0]);
    expect(take()).toEqual([0x1e61, 0x3062]);
  });

  test('03h and an unknown function leave the registers and the keys alone', () => {
    pc.press('a');
    for (const ax of [0x0305, 0x1500, 0x5500]) keyboard({ ax, bx: 0 });
    expect(take()).toEqual([0x1e61]);
  });

  test("DOS's 0Ch clears it, but for a first key that a reel paced and the program has not seen", () => {
    const clear = () => pc.int(0x21, { ax: 0x0c00 });
    const pace = (key) => {
      pc.input({ kind: 'key', key, down: true, isPaced: true });
      pc.release(key);
      pc.wait();
    };
    pc.press('a', 'b');
    clear();
    expect(take()).toEqual([]);
    pace('c');
    pc.press('d');
    clear();
    expect(take()).toEqual([0x2e63]);
    pace('e');
    keyboard({ ah: 0x01 }, { zero: false, ax: 0x1265 });
    clear();
    expect(take()).toEqual([]);
  });
});

describe('INT 9', () => {
  test('it ends its interrupt, and keeps the registers of what it interrupted', () => {
    pc.begin(LOAD({ carry: true }), TIMES(20_000, NOP), SAVE, OUT(0x20, 0x0b), IN(0x20));
    pc.press('a', 'shift+up');
    pc.finish();
    pc.expectRegisters({ carry: true }, { cx: 0 });
    expect([pc.notes(), take()]).toEqual([[0], [0x1e61, 0x48e0]]);
  });

  test('Ctrl-Break empties the buffer, sets its flag, calls INT 1Bh once and leaves the word 0', () => {
    pc.hook(0x1b, HANDLER(NOTE(0x1b)));
    pc.press('a', 'b');
    expect(pc.byte(BREAK_FLAG)).toBe(0);
    pc.press('ctrl+scrolllock', 'c');
    expect([pc.notes(), pc.byte(BREAK_FLAG), pc.byte(SHIFTS)]).toEqual([[0x1b], 0x80, 0]);
    expect(take()).toEqual([0, 0x2e63]);
  });

  test('it offers each byte to INT 15h/4Fh, with the carry flag set', () => {
    pc.hook(0x15, SAVE, NOTE_AL, IRET);
    pc.press('a', 'up');
    expect(pc.notes()).toEqual([0x1e, 0x9e, 0xe0, 0x48, 0xe0, 0xc8]);
    expect(pc.registers()).toMatchObject({ ah: 0x4f, carry: true });
    expect(take()).toEqual([0x1e61, 0x48e0]);
  });

  test('a handler of INT 15h/4Fh can change a key, or swallow it by clearing the carry flag', () => {
    // inc ax
    pc.hook(0x15, 0x40, IRET);
    pc.press('a');
    // clc, retf 2
    pc.hook(0x15, 0xf8, 0xca, word(2));
    pc.press('b', 'capslock');
    expect([take(), pc.byte(SHIFTS)]).toEqual([[0x1f73], 0]);
  });
});

describe('the probe `waiting`', () => {
  const POLL = [0xb4, 0x01, 0xcd, 0x16];
  const isWaitingIn = (...code) => {
    pc.begin(code);
    pc.wait();
    return pc.probe('waiting');
  };

  test('a program is waiting while it is blocked in 00h, and not once it has its key', () => {
    expect(pc.probe('waiting')).toBe(0);
    expect(isWaitingIn(INT(0x16, { ah: 0x00 }))).toBe(1);
    pc.wait(3);
    expect(pc.probe('waiting')).toBe(1);
    pc.press('a');
    expect(pc.probe('waiting')).toBe(0);
  });

  test('a program is waiting if it polls in quick succession', () => {
    expect(isWaitingIn(TIMES(5000, POLL))).toBe(1);
  });

  test('a program is waiting if it polls in tick after tick, and not after one poll', () => {
    expect([isWaitingIn(POLL), isWaitingIn(POLL), isWaitingIn(NOP), isWaitingIn(POLL)]).toEqual([0, 1, 0, 0]);
  });

  test('a program that has gone back to work after a burst of polls is not waiting', () => {
    expect(isWaitingIn(TIMES(100, POLL), TIMES(20_000, NOP))).toBe(0);
  });

  test('a program that takes its key and then sleeps is not waiting', () => {
    expect(isWaitingIn(INT(0x16, { ah: 0x00 }), TIMES(5, HLT))).toBe(1);
    pc.press('a');
    expect([pc.isBusy(), pc.probe('waiting')]).toEqual([true, 0]);
  });

  test('a program that polls twice and then sleeps is waiting at once', () => {
    expect(isWaitingIn(POLL, POLL, HLT)).toBe(1);
  });

  test("a handler of INT 9 is the program's own by its segment alone, and is not waiting with a key left over", () => {
    store(0x1e61);
    pc.poke(4 * 9 + 2, word(0x3000));
    pc.wait(2);
    expect(pc.probe('waiting')).toBe(0);
    take();
    pc.wait(2);
    expect(pc.probe('waiting')).toBe(1);
  });

  test('an idle program is waiting if it has its own INT 9', () => {
    pc.wait(40);
    expect(pc.probe('waiting')).toBe(0);
    pc.hook(9, IRET);
    pc.wait();
    expect(pc.probe('waiting')).toBe(1);
  });
});
