// One instruction at a time, against what three other emulators agree on.

import { expect, test } from 'vitest';
import { Op } from '../../hardware/hp48sx/saturn/kernel/chip/terms';
import { hex } from '../../hardware/rig/base/text';
import { casesIn } from '../support/cases';
import { shared } from '../support/needs';
import { bareProcessor, WIDE } from './saturn-support';

const HEX_WIDTHS = { pc: 5, d0: 5, d1: 5, st: 4, out: 3 };
const NUMBERS = { p: 'p', hst: 'hst', carry: 'carry', dec: 'decimal' };

const OTHER_CASES = process.env.KEYREEL_SATURN_CASES;
/** No instruction takes longer. */
const MOST_CYCLES = 48;

function readCases(context) {
  const cases = casesIn(OTHER_CASES || shared(context, 'vectors/saturn/cases.jsonl.gz'));
  expect(cases.length).toBeGreaterThan(OTHER_CASES ? 0 : 6829);
  return cases;
}

function poke({ memory }, address, nibbles) {
  for (const [at, digit] of [...nibbles].entries()) memory.setNibble(address + at, Number.parseInt(digit, 16));
}

function prepare(processor, { code, before }) {
  for (const [at, name] of WIDE.entries()) processor.wide[at] = BigInt(`0x${before[name]}`);
  for (const name in HEX_WIDTHS) processor.registers[name] = Number.parseInt(before[name], 16);
  for (const name in NUMBERS) processor.registers[NUMBERS[name]] = before[name];
  for (const address of before.rstk.toReversed()) processor.push(Number.parseInt(address, 16));
  if (before.mem) poke(processor, Number.parseInt(before.mem[0], 16), before.mem[1]);
  poke(processor, processor.registers.pc, code);
  processor.refresh();
  processor.now = 0;
}

function stateOf(processor, { before, after }) {
  const state = { rstk: before.rstk.map(() => hex(processor.pop(), 5)) };
  for (const [at, name] of WIDE.entries()) state[name] = hex(processor.wide[at], 16);
  for (const name in HEX_WIDTHS) state[name] = hex(processor.registers[name], HEX_WIDTHS[name]);
  for (const name in NUMBERS) state[name] = processor.registers[NUMBERS[name]];
  const [address, nibbles] = after.mem ?? before.mem ?? [];
  if (address)
    state.mem = [
      address,
      [...nibbles].map((_, at) => hex(processor.peek(Number.parseInt(address, 16) + at, 1), 1)).join(''),
    ];
  return state;
}

function expectResult(processor, one) {
  const label = `${one.group}: ${one.code}`;
  expect(stateOf(processor, one), label).toEqual({ ...one.before, ...one.after });
  // The counts are advisory, so only the set that was written from our tables is held to them.
  if (!OTHER_CASES) expect(processor.now, label).toBe(one.cycles);
}

test.for(['quick', 'plain'])('the %s core passes every case', (core, context) => {
  const processor = bareProcessor(core);
  for (const one of readCases(context)) {
    prepare(processor, one);
    processor.runTo(1);
    expectResult(processor, one);
  }
  processor.dispose();
});

/** Nothing if the instruction at PC has no translation. One starts only with cycles enough, so the least are looked for. */
function runTranslated(processor) {
  const { kernel, translator } = processor.chip;
  const { registers } = processor;
  translator.enter = undefined;
  translator.install([registers.pc]);
  if (!translator.enter) return undefined;
  const op = new Uint32Array(kernel.memory.buffer, kernel.decodeForTranslation(registers.pc), 1)[0];
  kernel.markBlock(registers.pc, 0);
  for (let cycles = 1; cycles <= MOST_CYCLES; cycles++) {
    processor.aimAt(cycles);
    translator.enter();
    if (registers.executed > 0) return { op, hasRun: true };
  }
  return { op, hasRun: false };
}

test('translated code passes every case that it takes, and every translation runs', (context) => {
  const processor = bareProcessor('quick');
  const ran = new Set();
  for (const one of readCases(context)) {
    prepare(processor, one);
    const { op, hasRun } = runTranslated(processor) ?? {};
    if (hasRun) {
      expectResult(processor, one);
      ran.add(op);
    } else if (op !== undefined && !OTHER_CASES) {
      // It may decline digits in decimal mode, and memory that is near code or is not plain storage.
      expect(one.before.dec === 1 || [Op.Load, Op.Store, Op.JumpThrough].includes(op), one.code).toBe(true);
    }
  }
  processor.dispose();
  const all = Array.from({ length: Op.Rtnsxm - Op.Add }, (_, at) => Op.Add + at);
  if (!OTHER_CASES)
    expect(
      all.filter((op) => !ran.has(op)),
      'the numbers of the operations whose translation never ran',
    ).toEqual([]);
});

// The recordings have most instructions in one mode only, and random programs may never hit the digit that matters.
test('with the other arithmetic mode, carry and P, every case gives the same in both cores and translated', (context) => {
  const [plain, quick] = [bareProcessor('plain'), bareProcessor('quick')];
  const digitsOf = (value) => value.replace(/[a-f]/gi, '9');
  let translated = 0;
  for (const [index, recorded] of readCases(context).entries()) {
    const before = {
      ...recorded.before,
      dec: 1 - recorded.before.dec,
      carry: 1 - recorded.before.carry,
      p: index % 16,
    };
    if (before.dec) for (const name of WIDE) before[name] = digitsOf(before[name]);
    const one = { ...recorded, before };
    const resultOf = (processor) => JSON.stringify([stateOf(processor, one), processor.now]);
    for (const processor of [plain, quick]) {
      prepare(processor, one);
      processor.runTo(1);
    }
    const expected = resultOf(plain);
    expect(resultOf(quick), one.code).toBe(expected);
    prepare(quick, one);
    if (!runTranslated(quick)?.hasRun) continue;
    expect(resultOf(quick), `translated ${one.code}`).toBe(expected);
    translated++;
  }
  for (const processor of [plain, quick]) processor.dispose();
  if (!OTHER_CASES) expect(translated).toBeGreaterThan(4000);
});
