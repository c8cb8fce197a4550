// One instruction at a time, against what three other emulators agree on.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { shared } from '../support/needs';
import { bareProcessor, WIDE } from './saturn-support';

const HEX_WIDTHS = { pc: 5, d0: 5, d1: 5, st: 4, out: 3 };
const NUMBERS = { p: 'p', hst: 'hst', carry: 'carry', dec: 'decimal' };
const hex = (value, digits) => value.toString(16).toUpperCase().padStart(digits, '0');

function readCases(path) {
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

function poke({ memory }, address, nibbles) {
  for (const [at, digit] of [...nibbles].entries()) memory.setNibble(address + at, Number.parseInt(digit, 16));
}

function outcomeOf(processor, { code, before, after }) {
  for (const [at, name] of WIDE.entries()) processor.wide[at] = BigInt(`0x${before[name]}`);
  for (const name in HEX_WIDTHS) processor.set(name, Number.parseInt(before[name], 16));
  for (const name in NUMBERS) processor.set(NUMBERS[name], before[name]);
  for (const address of before.rstk.toReversed()) processor.push(Number.parseInt(address, 16));
  if (before.mem) poke(processor, Number.parseInt(before.mem[0], 16), before.mem[1]);
  poke(processor, processor.get('pc'), code);
  processor.refresh();
  processor.run(1);
  const state = { rstk: before.rstk.map(() => hex(processor.pop(), 5)) };
  for (const [at, name] of WIDE.entries()) state[name] = hex(processor.wide[at], 16);
  for (const name in HEX_WIDTHS) state[name] = hex(processor.get(name), HEX_WIDTHS[name]);
  for (const name in NUMBERS) state[name] = processor.get(NUMBERS[name]);
  const [address, nibbles] = after.mem ?? before.mem ?? [];
  if (address)
    state.mem = [
      address,
      [...nibbles].map((_, at) => hex(processor.peek(Number.parseInt(address, 16) + at, 1), 1)).join(''),
    ];
  return state;
}

test.for(['quick', 'plain'])('the %s core passes every case', (core, context) => {
  const other = process.env.KEYREEL_SATURN_CASES;
  const cases = readCases(other || shared(context, 'vectors/saturn/cases.jsonl.gz'));
  expect(cases.length).toBeGreaterThan(other ? 0 : 6829);
  const processor = bareProcessor(core);
  for (const one of cases) {
    const label = `${one.group}: ${one.code}`;
    expect(outcomeOf(processor, one), label).toEqual({ ...one.before, ...one.after });
    // The counts are advisory, so only the set that was written from our tables is held to them.
    if (!other) expect(1 - processor.budget, label).toBe(one.cycles);
  }
});
