// Telling that a program waits for a key.
import { beforeEach, describe, expect, test } from 'vitest';
import { HLT, INT, IRET, NOP, TIMES, word } from '../caller';
import { store, take } from './keyboard-support';
import { pc, switchOnAnew } from './support';

beforeEach(switchOnAnew);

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
