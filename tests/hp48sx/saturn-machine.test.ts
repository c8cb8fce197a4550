// The calculator around the processor, on machine code of our own.
import { describe, expect, test } from 'vitest';
import { saturn } from '../../bench/saturn';
import { SaturnCalculator } from '../../hardware/hp48sx/calculator';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { hex } from '../../hardware/rig/base/text';
import { rowsOfPicture } from '../support/rig';
import { backwards, USUAL_MAP } from './saturn-support';

const HALT = 'halt: 807 6 jump3(halt)';
const [A, B, C, D] = [0, 1, 2, 3];

function boot(main, handler = '0F', rest = '') {
  const machine = new SaturnCalculator();
  machine.insert(assemble(`6 jump3(main) @0000F ${handler} @00200 main: ${main} ${HALT} ${rest}`));
  return Object.assign(machine, {
    run(ticks) {
      for (let tick = 0; tick < ticks; tick++) machine.tick();
      return machine;
    },
    key(key, down) {
      machine.input({ kind: 'key', key, down });
      return machine.run(1);
    },
    register: (index) => Number(machine.processor.wide[index]),
  });
}

const nibblesAt = (machine, address, count) =>
  Array.from({ length: count }, (_, at) => machine.inspect(address + at).toString(16)).join('');

describe('the memory controller', () => {
  test('C=ID names each module in turn, with its last size or base', () => {
    const values = ['00100', '0000F', '00007', '0000C', '00008', '0000C', '0000C', '000FF', '0000D'];
    const idAfter = (count, then = '') =>
      boot(
        `${values
          .slice(0, count)
          .map((value) => `34 ${value} 805`)
          .join(' ')} ${then} 806`,
      )
        .run(1)
        .register(C);
    expect([0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((count) => idAfter(count))).toEqual([
      0x19, 0xff003, 0xf4, 0xff005, 0xf6, 0xff007, 0xf8, 0xff001, 0xf2, 0,
    ]);
    expect(idAfter(9, '34 00007 804')).toBe(0xf0003);
    expect(idAfter(9, '34 00007 804 34 0000F 805')).toBe(0x700f4);
    expect(idAfter(9, '80A')).toBe(0x19);
    // The ports overlap here, and port 2 is the one that answers.
    expect(idAfter(9, '34 0000D 804')).toBe(0xc0007);
  });

  test('RAM covers the ROM, keeps its contents when it is shrunk or moved, and the ROM ignores writes', () => {
    const hidden = '@70000 AAAAA @74000 BBBBB';
    const written = `${USUAL_MAP} 34 12345 1B 00007 144 1B 00047 144 1B 00004 144`;
    const remapped = (mask, base) => boot(`${written} 34 00007 804 34 ${mask} 805 34 ${base} 805`, '0F', hidden).run(1);
    const seen = (machine) => [0x70000, 0x74000, 0xf0000, 0x40000].map((address) => nibblesAt(machine, address, 5));
    expect(seen(boot(written, '0F', hidden).run(1))).toEqual(['12345', '12345', 'aaaaa', '00000']);
    expect(seen(remapped('000CF', '00007'))).toEqual(['12345', 'bbbbb', 'aaaaa', '00000']);
    expect(seen(remapped('0000F', '0000F'))).toEqual(['aaaaa', 'bbbbb', '12345', '00000']);
  });

  test('an empty port reads as D and E', () => {
    expect(boot(`${USUAL_MAP} 34 0000C 805 34 00008 805 1B 00008 142`).run(1).register(A)).toBe(0xdeded);
  });

  test('code in RAM that has run is changed by any write that reaches it, wherever it lies', () => {
    // The code is GOVLNG 01000, to an RTN. With 4 as its first or its last digit, it leads to B=B+1.
    const targets = '@01000 01 @01004 E5 01 @41000 E5 01';
    for (let start = 0x70040; start < 0x70080; start++) {
      const install = `1F ${backwards(start)} 36 8D00010 15D6`;
      const call = `8F ${backwards(start)}`;
      for (const digit of [start + 2, start + 6]) {
        for (const before of [0, 15]) {
          // Reads the digit and the nibbles before it, and writes them back with the 4.
          const patch = `1F ${backwards(digit - before)} 15F${backwards(before, 1)} 2${backwards(before, 1)} 304 20 15D${backwards(before, 1)}`;
          const machine = boot(`${USUAL_MAP} ${install} ${call} ${patch} ${call}`, '0F', targets).run(1);
          expect(machine.register(B), `${start}: ${patch}`).toBe(1);
        }
      }
    }
  });

  test.each([1, 2, 3, 4, 5, 6])(
    'an instruction with %i nibbles in ROM goes on in the RAM above, not under it',
    (inRom) => {
      const code = '341234501';
      const start = 0x70000 - inRom;
      const rest = `@${hex(start, 5)} ${code.slice(0, inRom)} FFFFFFFF`;
      const install = `1F 00007 37 ${code.slice(inRom).padEnd(8, '0')} 15D7`;
      const machine = boot(`${USUAL_MAP} ${install} AF2 8F ${backwards(start)}`, '0F', rest).run(1);
      expect(machine.register(C)).toBe(0x54321);
    },
  );

  test('code in RAM may change the instruction that comes next', () => {
    // The routine stores C over its own B=B+1, which makes that D=D+1, on the second call.
    const routine = '1F 00007 37 14CE5010 1557';
    const machine = boot(`${USUAL_MAP} ${routine} 1B 00107 8F 00007 1B 30007 31 E7 8F 00007`).run(1);
    expect([machine.register(B), machine.register(D)]).toEqual([1, 1]);
  });
});

test('the CRC of "123456789" is 2189, and reading it does not change it', () => {
  const text = [...'123456789'].map((digit) => `${digit}3`).join('');
  const machine = boot(`${USUAL_MAP} 1B 00010 1567 16F 14E 1B 40100 15A3 D8 15A3`, '0F', `@01000 ${text}`).run(1);
  expect([machine.register(A), machine.register(B)]).toEqual([0x2189, 0x2189]);
});

describe('timers, interrupts and sleep', () => {
  /** 256 counts, or two ticks. */
  const timer2 = (control) => `${USUAL_MAP} 1B 83100 37 FF000000 15C7 1B F2100 30${control} 15C0`;

  test('a timer with WKE wakes the processor, loses that bit, and is no interrupt', () => {
    const machine = boot(`${timer2('5')} 807 E5`, 'E7 0F');
    expect(machine.run(1).isAsleep).toBe(true);
    expect([machine.run(1).register(B), machine.run(1).register(B), machine.register(D)]).toEqual([0, 1, 0]);
    expect(nibblesAt(machine, 0x12f, 1)).toBe('1');
  });

  test('a timer with INT interrupts a running program until it is reloaded', () => {
    const reload = '1B 83100 37 FF000000 15C7';
    const spin = 'spin: 6 jump3(spin)';
    expect(
      boot(`${timer2('3')} ${spin}`, `E7 ${reload} 0F`)
        .run(9)
        .register(D),
    ).toBe(4);
    expect(
      boot(`${timer2('3')} ${spin}`, 'E7 0F')
        .run(3)
        .register(D),
    ).toBeGreaterThan(1000);
    // A handler that leaves without RTI is never entered again.
    expect(
      boot(`${timer2('3')} ${spin}`, 'E7 01')
        .run(9)
        .register(D),
    ).toBe(1);
  });

  test('timer 1 counts sixteenths of a second', () => {
    const machine = boot(`${USUAL_MAP} 1B 73100 302 15C0 1B E2100 31 41 14C 807 E5`);
    expect([machine.run(12).register(B), machine.run(1).register(B)]).toEqual([0, 1]);
  });

  test('a sleeping processor runs no instructions, and its timers go on', () => {
    const machine = boot(timer2('1')).run(1);
    const { instructions } = machine.processor;
    expect(machine.run(640).processor.instructions).toBe(instructions);
    expect(machine.memory.get({ address: 0x138, nibbles: 8 })).toBe(2 ** 32 + 255 - 641 * 128);
  });

  test('a key interrupts once, INTOFF holds that back, and ON cannot be held back', () => {
    const count = (setUp, key) =>
      boot(`32 FF1 801 ${setUp}`, 'E7 wait: 803 8AE jump2(wait) 0F').run(1).key(key, true).key(key, false).register(D);
    expect([count('', '7'), count('808F', '7'), count('808F', 'on'), count('D2 801', '7')]).toEqual([1, 0, 1, 0]);
  });

  test('a key that was held back interrupts at INTON, and RSI makes it new again', () => {
    const count = (then) =>
      boot(`32 FF1 801 808F 807 ${then} spin: 6 jump3(spin)`, 'E7 0F').run(1).key('7', true).register(D);
    expect([count(''), count('8080'), count('8080 80810')]).toEqual([0, 1, 2]);
  });

  test('software can ask for one interrupt', () => {
    expect(boot(`${USUAL_MAP} 1B E0100 301 15C0`, 'E7 0F').run(2).register(D)).toBe(1);
  });
});

test('IN has the keys on the lines that OUT drives', () => {
  const sensed = (out) =>
    boot(`808F 32 FF1 801 807 32 ${out} 801 802 spin: 6 jump3(spin)`).run(1).key('cos', true).register(A);
  expect([sensed('020'), sensed('010')]).toEqual([1 << 4, 0]);
});

test('the display shows the RAM that the program points it at, and its addresses read as 3', () => {
  const machine = boot(`${USUAL_MAP} 34 00017 1B 02100 144 142 134 31 18 14C 1B 00100 308 15C0`).run(1);
  expect(rowsOfPicture(machine.picture())[0].slice(0, 10)).toBe('#......#..');
  expect(machine.register(A)).toBe(0x33333);
});

test('the row counter falls through 64 values in a tick', () => {
  const machine = boot(`${USUAL_MAP} 1B 82100 again: 14E 962 jump2(again) AEA E5 6 jump3(again)`).run(2);
  expect(Math.abs(machine.register(B) - 128)).toBeLessThanOrEqual(1);
});

test('switching OUT bit 11 makes a tone', () => {
  // Each half of a wave takes 4 + 6 + 4 + 100 * (5 + 10) - 7 cycles, and one of them 11 more.
  const half = (out, name) => `32 ${out} 801 31 36 ${name}: A6E 5 jump2(${name})`;
  const machine = boot(`again: ${half('008', 'high')} ${half('000', 'low')} 6 jump3(again)`).run(2);
  expect(Math.abs(machine.tone() - (244 * 8192) / 3027)).toBeLessThan(2);
});

test('an undefined instruction is a crash, at its address', () => {
  expect(() => boot('E5 81B0').run(1)).toThrow('crashed at 00202: the instruction there is undefined');
});

test('the benchmark works out the sum of the squares', () => {
  expect(saturn.prepare().pass()).toBe(((99_999 * 100_000 * 199_999) / 6) % 2 ** 31);
});
