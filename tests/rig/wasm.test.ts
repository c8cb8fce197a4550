// The edges of the encoding, which the translators' random programs seldom reach.
import { expect, test } from 'vitest';
import { block, branch, cases } from '../../hardware/rig/wasm/code';
import * as i32 from '../../hardware/rig/wasm/i32';
import * as i64 from '../../hardware/rig/wasm/i64';
import { compile } from '../../hardware/rig/wasm/module';

const memory = new WebAssembly.Memory({ initial: 1 });
const view = new DataView(memory.buffer);

test.for([63, 64, -64, -65, 2 ** 31 - 1, -(2 ** 31)])('the constant %i keeps its value in either width', (value) => {
  compile([i32.store(4, 0, value), i64.store(8, 128, value)], {}, { memory })();
  expect([view.getInt32(0, true), view.getBigInt64(128, true)]).toEqual([value, BigInt(value)]);
});

test('a constant may fill all 64 bits', () => {
  compile(i64.store(8, 0, i64.constant(0xfedcba9876543210n)), {}, { memory })();
  expect(view.getBigUint64(0, true)).toBe(0xfedcba9876543210n);
});

test('a branch finds its label from any depth', () => {
  const leave = 1;
  const labels = Array.from({ length: 300 }, (_, at) => 2 + at);
  const bodies = labels.map((_, at) => [i32.store(4, 0, at), branch(leave)]);
  const run = compile(block(leave, cases(i32.get(0), labels, bodies)), { parameters: [32] }, { memory });
  for (const index of [0, 127, 128, 171, 172, 299]) {
    run(index);
    expect(view.getInt32(0, true)).toBe(index);
  }
});
