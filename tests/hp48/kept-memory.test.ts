// A kept memory's file, and the players' care of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SaturnCalculator } from '../../hardware/hp48sx/calculator';
import { digest } from '../../hardware/rig/base/digest';
import { Store } from '../../hardware/rig/live/store';
import { captureMemory, restoreMemory } from '../../roms/hp48/kept/kept-memory';
import { memoryText, parseMemory } from '../../roms/hp48/kept/memory-file';
import { hp48 } from '../../roms/hp48/rom';
import { binaryFile, IDLE, playOn, STAND_IN } from './support';

const IMAGE = { revision: 'J', bytes: STAND_IN };
const real = (digit) => binaryFile(`33920 000 00000000000${digit} 0`);
const keptText = () => playOn(STAND_IN, `load a\npress 1\n${IDLE}`, { a: real(7) }).session.program.keep().memory;
const parse = (text) => parseMemory(Buffer.from(text));

test('the file is as its page says', () => {
  const { format, version, digest: sum, ...fields } = JSON.parse(keptText());
  expect([format, version, sum]).toEqual(['keyreel hp48 memory', 2, digest(JSON.stringify(fields))]);
  expect(fields).toMatchObject({
    revision: 'J',
    registers: { d0: 0x78000, out: 0x1ff },
    wideRegisters: { b: '0000000000000002' },
    modules: {
      io: { stage: 'configured', base: 0x100 },
      ram: { base: 0x70000, mask: 0xf0000 },
      port1: { stage: 'wants size' },
    },
  });
});

test('any state of the chip comes back from its file', () => {
  const start = parse(keptText()).calculator;
  const address = fc.nat(0xfffff);
  const wide = fc.bigInt(0n, 2n ** 64n - 1n).map((value) => value.toString(16).padStart(16, '0'));
  const bits = { pc: 20, d0: 20, d1: 20, p: 4, st: 16, hst: 4, carry: 1, decimal: 1, out: 12, crc: 16 };
  const recordOf = (names, arbitrary) => fc.record(Object.fromEntries(names.map((name) => [name, arbitrary(name)])));
  const chip = fc.record({
    registers: recordOf(Object.keys(bits), (name) => fc.nat(2 ** bits[name] - 1)),
    wideRegisters: recordOf(Object.keys(start.wideRegisters), () => wide),
    returnStack: fc.array(address, { minLength: 8, maxLength: 8 }),
    interrupts: recordOf(Object.keys(start.interrupts), () => fc.boolean()),
    io: fc.array(fc.nat(15), { minLength: 64, maxLength: 64 }),
  });
  const property = fc.property(chip, (state) => {
    const [text, machine] = [memoryText({ ...start, ...state }), new SaturnCalculator()];
    machine.insert(STAND_IN);
    restoreMemory(machine, parse(text).calculator, IMAGE);
    expect(memoryText(captureMemory(machine, IMAGE))).toBe(text);
    expect(machine.processor.pop()).toBe(state.returnStack[0]);
    machine.dispose();
  });
  fc.assert(property, { numRuns: 20 });
});

test('a memory of version 1 becomes the same calculator in version 2', () => {
  const old = parseMemory(readFileSync(join(import.meta.dirname, '../releases/2/hp48/kept.memory'))).calculator;
  expect(old).toMatchObject({ revision: 'J', registers: { pc: 0x497f }, modules: { ram: { base: 0x70000 } } });
  expect(old.returnStack.filter(Boolean).sort()).toEqual(expect.arrayContaining([0x4922]));
  expect(parse(memoryText(old)).calculator).toEqual({ ...old, ram: new Uint8Array(old.ram) });
});

test('a memory is read as people save it, and a damaged or newer one is refused', () => {
  const text = keptText();
  expect(parse(`\ufeffMy memory\r\n${text.replaceAll('\n', '\r\n')}`).pinned).toBe(parse(text).pinned);
  expect(() => parse(text.replace('"carry":', '"carry":1,"x":').replace('"decimal":0', '"decimal":1'))).toThrow(
    /damaged/,
  );
  expect(() => parse(text.replace('"pc":', '"pc":9999'))).toThrow(/registers.pc/);
  expect(() => parse(text.replace('"version": 2', '"version": 3'))).toThrow(/version 3 memory.*upgrade/);
});

function players() {
  const entries = new Map();
  const shelf = {
    read: (name) => entries.get(name),
    write: (name, text) => entries.set(name, Buffer.from(text)),
    setAside: (name, why) => entries.set(`${why} ${entries.size}`, entries.get(name)) && why,
    placeOf: (name) => name,
  };
  const open = (...settings) =>
    new Store(shelf, hp48, [{ name: 'firmware', text: 'x', source: 'x' }, ...settings], (path) => ({
      path,
      bytes: STAND_IN,
    }));
  const enter = (store, digit) => {
    store.session.input({ kind: 'drop', name: 'a', bytes: real(digit) });
    store.session.step(1);
    store.save();
  };
  const stacks = () =>
    [...entries.values()].map((m) => playOn(STAND_IN, 'set memory m', { m }).session.program.stack.join());
  return { open, enter, stacks };
}

test('of two calculators at once, neither memory is dropped, and one that is left idle replaces nothing', () => {
  const { open, enter, stacks } = players();
  enter(open(), 1);
  const [one, other, idle] = [open(), open(), open()];
  for (const digit of [2, 3]) enter(one, digit);
  idle.session.step(200);
  idle.save();
  expect(stacks()).toEqual(['3,2,1']);
  for (const digit of [4, 5]) enter(other, digit);
  expect([stacks(), one.warnings, other.warnings]).toEqual([
    ['5,4,1', '3,2,1'],
    [],
    [expect.stringMatching(/kept as replaced/)],
  ]);
});

test('two that are used by turns leave no file at every turn, and each says where to look', () => {
  const { open, enter, stacks } = players();
  const [one, other] = [open(), open()];
  for (const digit of [1, 2, 3, 4, 5, 6]) enter(digit % 2 ? one : other, digit);
  expect(stacks()).toEqual(['6,4,2', '1', '5,3,1']);
  expect([one.warnings, other.warnings]).toEqual([
    [expect.stringMatching(/this one's memory is kept as .*\.memory\.replaced-/)],
    [expect.stringMatching(/^another run's memory/)],
  ]);
});

test('a start that is asked for sets the stored memory aside', () => {
  const { open, enter, stacks } = players();
  enter(open(), 1);
  enter(open({ name: 'start', text: 'ready', source: '--start' }), 2);
  expect(stacks()).toEqual(['2', '1']);
});

test('a card is kept with its memory, and another size is refused with nothing set aside', () => {
  const { open, enter, stacks } = players();
  const card = (text) => ({ name: 'card1', text, source: '--card1' });
  enter(open(card('128')), 1);
  expect(() => open(card('32'))).toThrow(/^--card1: the memory has a card of 128 KB/);
  expect([stacks(), open().session.machine.cardSizes]).toEqual([['1'], [128, 0]]);
});
