// The word that each key gives, alone and with each shift key.
import { beforeEach, describe, expect, test } from 'vitest';
import { hex, range, titled } from '../caller';
import { store, take } from './keyboard-support';
import { pc, switchOnAnew } from './support';

beforeEach(switchOnAnew);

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
