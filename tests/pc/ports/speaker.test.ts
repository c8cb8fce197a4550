// Port 61h, and counter 2 behind it.
import { expect, test } from 'vitest';
import { expectNear, IN, OUT, switchOn, TIMES, UNTIL, word } from '../caller';

const SQUARE_WAVE = (count) => [OUT(0x43, 0xb6), OUT(0x42, ...word(count))];

test('the speaker is silent at first, and sounds only with both the gate and the data bit', () => {
  const pc = switchOn();
  pc.run(SQUARE_WAVE(2712));
  expect([pc.tone(), pc.in(0x61) & 3]).toEqual([0, 0]);
  const toneWith = (bits) => {
    pc.out(0x61, bits);
    return Math.round(pc.tone());
  };
  expect([1, 2, 3, 0x4f, 0x4c].map(toneWith)).toEqual([0, 0, 440, 440, 0]);
});

test("its pitch is 1,193,182 Hz over counter 2's count, once both bytes of that are written", () => {
  const pc = switchOn();
  pc.run(SQUARE_WAVE(100), OUT(0x61, 3), OUT(0x42, 0xa9));
  expect(pc.tone()).toBeCloseTo(11_931.82, 1);
  pc.out(0x42, 0x04);
  expect(pc.tone()).toBeCloseTo(1_193_182 / 0x04a9, 2);
});

test('the low four bits read back, and the two of parity errors stay clear', () => {
  const notes = switchOn().run([0x05, 0xca].map((bits) => [OUT(0x61, bits), IN(0x61)]));
  expect(notes.map((bits) => bits & 0xcf)).toEqual([0x05, 0x0a]);
});

test("bit 4 turns over with each refresh, every 18 of the timer's clocks", () => {
  const PERIOD = [UNTIL(0x61, 0x10, 0), UNTIL(0x61, 0x10, 0x10)];
  expectNear(switchOn('set mhz 20').clocksBetween(PERIOD, TIMES(100, PERIOD)), 3600, 5);
});
