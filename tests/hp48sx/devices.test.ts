import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KEYS } from '../../hardware/hp48sx/devices/keys';
import { ANNUNCIATOR, ANNUNCIATORS, LINES, SKIP, START } from '../../hardware/hp48sx/devices/lcd';
import { RAM_START } from '../../hardware/hp48sx/devices/memory';
import { REQUEST, RUN, TIMER1, TIMER2, TIMER2_CONTROL, WAKE } from '../../hardware/hp48sx/devices/timers';
import { Bitmap } from '../../hardware/hp48sx/firmware/bitmap';
import { Hp48sx } from '../../hardware/hp48sx/hp48sx';
import { rowsOfPicture } from '../support/rig';

const darkPixels = ({ pixels, width }) =>
  [...pixels.keys()].filter((at) => pixels[at]).map((at) => [at % width, Math.floor(at / width)]);

function run(machine, ticks) {
  for (let tick = 0; tick < ticks; tick++) machine.tick();
}

function keys(machine, script) {
  for (const word of script.split(' ')) {
    if (word[0] !== '-') machine.input({ kind: 'key', key: word.replace('+', ''), down: true });
    if (word[0] !== '+') machine.input({ kind: 'key', key: word.replace('-', ''), down: false });
  }
  run(machine, 4);
}

function drain({ firmware }) {
  const codes = [];
  for (let code = firmware.keys.take(); code; code = firmware.keys.take()) codes.push(code);
  return codes;
}

describe('the display controller', () => {
  test('bit 0 of a nibble is its leftmost pixel, and a row is 34 nibbles', () => {
    const machine = new Hp48sx();
    machine.memory.setNibble(RAM_START + 34 + 1, 0b0011);
    machine.memory.setNibble(RAM_START + 32, 0b1100);
    expect(darkPixels(machine.picture())).toEqual([
      [130, 0],
      [4, 1],
      [5, 1],
    ]);
  });

  test('start, offset and skip show any part of a wider bitmap', () => {
    fc.assert(
      fc.property(fc.nat(100), fc.nat(30), fc.nat(130), fc.nat(63), (left, top, x, y) => {
        const machine = new Hp48sx();
        const bitmap = new Bitmap(machine.memory, RAM_START, 240, 100);
        bitmap.plot(left + x, top + y);
        machine.lcd.showMain(bitmap, left, top);
        expect(darkPixels(machine.picture())).toEqual([[x, y]]);
      }),
    );
  });

  test('a negative skip runs backwards, and bit 0 of start and skip is ignored', () => {
    const machine = new Hp48sx();
    machine.screen.plot(0, 0);
    machine.memory.set(START, RAM_START + 63 * 34 + 1);
    machine.memory.set(SKIP, -68 + 1);
    expect(darkPixels(machine.picture())).toEqual([[0, 63]]);
  });

  test('the menu area is never offset, and LINES of 0 or 1 hides it', () => {
    const machine = new Hp48sx();
    const menu = new Bitmap(machine.memory, machine.screen.end + 100, 131, 8);
    menu.plot(5, 0);
    machine.lcd.showMain(machine.screen, 3, 0);
    machine.lcd.showMenu(menu);
    expect(machine.memory.get(LINES)).toBe(55);
    expect(darkPixels(machine.picture())).toEqual([[5, 56]]);
    for (const lines of [0, 1]) {
      machine.memory.set(LINES, lines);
      expect(darkPixels(machine.picture())).toEqual([]);
    }
  });

  test('ON with + or - steps the contrast within 3 to 19', () => {
    const machine = new Hp48sx();
    expect(machine.picture().palette).toEqual([0xa8c0b0, 0]);
    keys(machine, `+on ${'plus '.repeat(12)}-on`);
    expect([machine.lcd.contrast, machine.picture().palette, drain(machine)]).toEqual([19, [0x38403a, 0], []]);
    keys(machine, `+on ${'minus '.repeat(20)}-on`);
    expect([machine.lcd.contrast, machine.picture().palette]).toEqual([3, [0xa8c0b0, 0x708075]]);
  });

  test('an annunciator shows in the bezel, and only with the master bit', () => {
    const machine = new Hp48sx();
    machine.lcd.light(ANNUNCIATOR.alpha, true);
    const columns = darkPixels(machine.bezel()).map(([x]) => x);
    expect([Math.min(...columns), Math.max(...columns), darkPixels(machine.picture())]).toEqual([52, 59, []]);
    machine.memory.set(ANNUNCIATORS, 0x7f);
    expect(rowsOfPicture(machine.bezel()).join('')).not.toContain('#');
  });
});

describe('the keyboard', () => {
  test('each of the 49 keys reaches the buffer as its own code', () => {
    const machine = new Hp48sx();
    expect(new Set(KEYS.map((key) => key.code)).size).toBe(49);
    for (const { name, code } of KEYS) {
      keys(machine, name);
      expect(drain(machine)).toEqual([code]);
    }
  });

  test('IN is the OR of the driven lines, and ON needs none', () => {
    const machine = new Hp48sx();
    keys(machine, '+up +sto +on');
    const sensed = [0, 1 << 7, 1 << 6, 0x1ff].map((out) => {
      machine.matrix.writeOut(out);
      return machine.matrix.readIn();
    });
    expect(sensed).toEqual([0x8000, 0x8002, 0x8010, 0x8012]);
  });

  test('the buffer holds fifteen keys and drops the newest', () => {
    const machine = new Hp48sx();
    keys(machine, `${'1 '.repeat(15)}2`);
    expect(drain(machine)).toEqual(Array(15).fill(82));
  });

  test('after ten idle minutes the panel is blank and deaf until ON, and memory is kept', () => {
    const machine = new Hp48sx();
    machine.screen.plot(1, 1);
    run(machine, 600 * 64);
    expect(machine.lcd.isOn).toBe(true);
    keys(machine, '-up');
    keys(machine, 'up');
    expect(darkPixels(machine.picture())).toEqual([]);
    keys(machine, 'on');
    expect([darkPixels(machine.picture()), drain(machine)]).toEqual([[[1, 1]], []]);
  });
});

test('the timers count down at 8192 and 16 Hz while RUN is set, and ask for service when they wrap', () => {
  const machine = new Hp48sx();
  const { memory } = machine;
  memory.set(TIMER2, 4096);
  memory.set(TIMER1, 10);
  memory.set(TIMER2_CONTROL, RUN | WAKE);
  run(machine, 32);
  expect([memory.get(TIMER2), memory.get(TIMER1), memory.get(TIMER2_CONTROL) & REQUEST]).toEqual([0, 2, 0]);
  run(machine, 1);
  expect([memory.get(TIMER2), memory.get(TIMER2_CONTROL) & REQUEST]).toEqual([2 ** 32 - 128, REQUEST]);
  memory.set(TIMER2_CONTROL, 0);
  run(machine, 9);
  expect([memory.get(TIMER2), memory.get(TIMER1)]).toEqual([2 ** 32 - 128, 2]);
});

test('the serial port moves 960 bytes a second', () => {
  const machine = new Hp48sx();
  machine.serial.write('x'.repeat(2000));
  run(machine, 64);
  expect(machine.takeSent()).toHaveLength(960);
});
