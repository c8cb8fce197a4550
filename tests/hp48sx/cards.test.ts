// The cards, and the GX's DA19 and bank latch, on machine code of our own.
import { describe, expect, test } from 'vitest';
import { SaturnCalculator } from '../../hardware/hp48sx/calculator';
import { GX, SX } from '../../hardware/hp48sx/models';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { backwards, GX_MAP, USUAL_MAP } from './saturn-support';

/** Port 1 at 40000 and port 2 at C0000, as `GX_MAP` has them. */
const SX_MAP = `${USUAL_MAP} 34 0000C 805 34 00004 805 34 0000C 805 34 0000C 805`;
const [PORT_1, PORT_2, NOTHING] = [0x40000, 0xc0000, 0xdeded];

const write = (address, value) => `1B ${backwards(address)} 34 ${backwards(value)} 144`;
const setNibble = (address, nibble) => `1B ${backwards(address)} 30${backwards(nibble, 1)} 15C0`;
const da19 = (bit) => setNibble(0x129, 8 * bit);
const bank = (number) => `1B ${backwards(0x3f040 + 2 * number)} 14E`;
const PORT_2_OFF = '1B 000F3 14E';
/** Each adds a value to the results. */
const read = (address) => `1B ${backwards(address)} 146 145 174`;
const call = (address) => `D2 8F ${backwards(address)} 145 174`;
/** LC(1) and RTN. */
const routineGiving = (digit) => 0x10003 + (digit << 8);

function run(model, cards, steps, { rest = '', map = model === GX ? GX_MAP : SX_MAP, core = 'quick' } = {}) {
  const machine = new SaturnCalculator();
  const listing = `${map} 1F ${backwards(model.ramStart)} ${steps.join(' ')} 807 ${rest}`;
  machine.insert(assemble(`8D 00200 @00200 ${listing}`, model.wiring.firmwareNibbles), model, cards);
  machine.processor.core = core;
  for (let tick = 0; tick < 9; tick++) machine.tick();
  const count = (machine.processor.registers.d1 - model.ramStart) / 5;
  const results = Array.from({ length: count }, (_, at) => machine.processor.peek(model.ramStart + 5 * at, 5));
  machine.dispose();
  return results;
}

describe.each(['quick', 'plain'])('on the %s core', (core) => {
  const gx = (cards, steps, more) => run(GX, cards, steps, { core, ...more });
  const NO_PORTS = '34 00100 805  34 0000C 805 34 00008 805';

  test('DA19 shows the upper half of the firmware, and at 0 the lower half twice', () => {
    const rest = '@41000 11111 30101 @C1000 22222 30201';
    const look = [read(0xc1000), call(0xc1005), read(0x41000)];
    expect(gx([0, 0], [...look, da19(1), ...look, da19(0), ...look], { rest, map: NO_PORTS })).toEqual([
      ...[0x11111, 1, 0x11111],
      ...[0x22222, 2, 0x11111],
      ...[0x11111, 1, 0x11111],
    ]);
  });

  test('an SX has no use for DA19', () => {
    const steps = [write(PORT_2, 5), da19(1), read(PORT_2), read(0x81000)];
    expect(run(SX, [0, 32], steps, { core, rest: '@01000 11111' })).toEqual([5, 0x11111]);
  });

  test("a GX's RAM has 128 KB, and shrinking it uncovers the firmware", () => {
    const fill = [1, 2, 3].map((part) => write(0x80000 + 0x10000 * part, part));
    const resize = (mask) => `34 00008 804 34 ${backwards(mask)} 805 34 00008 805`;
    const look = [0x90000, 0xa0000, 0xb0000].map(read);
    const steps = [da19(1), ...fill, resize(0xf0000), ...look, resize(0xc0000), ...look];
    expect(gx([0, 0], steps, { rest: '@A0000 77777', map: NO_PORTS })).toEqual([0, 0x77777, 0, 1, 2, 3]);
  });

  test('each of the 32 banks is its own, and port 1 is none of them', () => {
    const banks = [...Array(32).keys()];
    const fill = banks.flatMap((n) => [bank(n), write(PORT_2, 100 + n), write(0xffffb, 200 + n)]);
    const look = banks.flatMap((n) => [bank(n), read(PORT_2), read(0xffffb)]);
    expect(gx([32, 4096], [write(PORT_1, 7), ...fill, ...look, read(PORT_1)])).toEqual([
      ...banks.flatMap((n) => [100 + n, 200 + n]),
      7,
    ]);
  });

  test("banks beyond a card's size wrap", () => {
    const steps = [
      bank(0),
      write(PORT_2, 1),
      bank(1),
      write(PORT_2, 2),
      ...[2, 3, 31].flatMap((n) => [bank(n), read(PORT_2)]),
    ];
    expect(gx([0, 256], steps)).toEqual([1, 2, 2]);
  });

  test('port 2 answers only while the latch has it on and DA19 is 0', () => {
    const attempt = [write(PORT_2, 9), read(PORT_2)];
    const steps = [
      ...attempt,
      bank(0),
      write(PORT_2, 5),
      PORT_2_OFF,
      ...attempt,
      bank(0),
      da19(1),
      ...attempt,
      da19(0),
      read(PORT_2),
    ];
    expect(gx([0, 128], steps)).toEqual([NOTHING, NOTHING, NOTHING, 5]);
  });

  test('a write does not move the latch', () => {
    const steps = [bank(1), write(PORT_2, 5), '1B 440F3 14C', read(PORT_2)];
    expect(gx([0, 512], steps)).toEqual([5]);
  });

  test('code in a bank runs as it is now, after a switch or a write', () => {
    const put = (digit) => write(PORT_2, routineGiving(digit));
    const steps = [bank(0), put(1), bank(1), put(2), call(PORT_2), bank(0), call(PORT_2), put(3), call(PORT_2)];
    expect(gx([0, 256], steps)).toEqual([2, 1, 3]);
  });

  describe.each([SX, GX])('of the $name', (model) => {
    const either = (cards, steps) => run(model, cards, [model === GX ? bank(0) : '', ...steps], { core });

    test('a card of 32 KB repeats through its module, and one of 128 KB does not', () => {
      const steps = [PORT_1, PORT_2].flatMap((port, at) => [write(port, at + 1), read(port + 0x20000)]);
      expect([either([32, 128], steps), either([128, 32], steps)]).toEqual([
        [1, 0],
        [0, 2],
      ]);
    });

    test("an access runs on past a card's end into its start, and into the next module", () => {
      const across = (address, next) => [write(address, 0x54321), read(next), read(address)];
      expect(either([32, 0], across(PORT_1 + 0xfffe, PORT_1))).toEqual([0x543, 0x54321]);
      const ramEnd = model.ramStart + model.wiring.ramNibbles;
      const map = model === GX ? GX_MAP : `${USUAL_MAP} 34 0000C 805 34 00004 805 34 0000C 805 34 00008 805`;
      const steps = [model === GX ? bank(0) : '', ...across(ramEnd - 2, ramEnd)];
      expect(run(model, [32, 32], steps, { core, map })).toEqual([0x543, 0x54321]);
    });

    test('an empty port keeps nothing, and a card starts empty whoever had the processor before', () => {
      const steps = [PORT_1, PORT_2].flatMap((port) => [read(port), write(port, 5), read(port)]);
      for (let turn = 0; turn < 2; turn++) expect(either([128, 0], steps)).toEqual([0, 5, NOTHING, NOTHING]);
      expect(either([0, 128], steps)).toEqual([NOTHING, NOTHING, 0, 5]);
    });

    test('code in a card is changed by a write to any address of it', () => {
      const steps = [
        write(PORT_1, routineGiving(1)),
        call(PORT_1),
        write(PORT_1 + 0x10000, routineGiving(2)),
        call(PORT_1),
      ];
      expect(either([32, 0], steps)).toEqual([1, 2]);
    });
  });
});

test.for([
  [SX, [32, 0], 0b0101],
  [SX, [0, 32], 0b1010],
  [GX, [32, 0], 0b1010],
  [GX, [0, 32], 0b0101],
  [GX, [32, 32], 0b1111],
  [GX, [0, 0], 0],
])('the card status, case %#, is 0 until detection is on', ([model, cards, bits]) => {
  const status = 'D2 1B F0100 15E0 145 174';
  expect(run(model, cards, [status, setNibble(0x10e, 8), status])).toEqual([0, bits]);
});

test('a GX does twice the work of an SX in a tick', () => {
  const [sx, gx] = [SX, GX].map((model) => {
    const machine = new SaturnCalculator();
    machine.insert(assemble('spin: 6 jump3(spin)', model.wiring.firmwareNibbles), model);
    for (let tick = 0; tick < 11; tick++) machine.tick();
    return machine.processor.instructions;
  });
  // GOTO takes 11 cycles.
  expect([sx, gx]).toEqual([244 * 128, 488 * 128]);
});
