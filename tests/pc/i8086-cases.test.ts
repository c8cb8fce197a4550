// Single instructions as a real 8086 ran them. KEYREEL_8086_CASES names another file of the same form.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { addressOf } from '../../hardware/pc/x86/memory';
import { shared } from '../support/needs';
import { bareCpu, registersIn, step } from './processor';

function readCases(context) {
  const path = process.env.KEYREEL_8086_CASES || shared(context, 'vectors/i8086/cases.jsonl.gz');
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

function faultsOf(cpu, { id, name, initial, final, flagsMask = 0xffff }) {
  const { memory, registers } = cpu;
  Object.assign(registers, initial.regs, { shadow: 0 });
  for (const [address, byte] of initial.ram) memory.setByte(address, byte);
  step(cpu);

  const expected = { ...initial.regs, ...final.regs };
  const faults = Object.entries(registersIn(cpu))
    .filter(([register, value]) => (value ^ expected[register]) & (register === 'flags' ? flagsMask : 0xffff))
    .map(([register, value]) => `${register} is ${value}, not ${expected[register]}`);
  const isDivideError = expected.cs === 0 && expected.ip === 0x400;
  const pushedFlags = isDivideError ? [4, 5].map((at) => addressOf(expected.ss, (expected.sp + at) & 0xffff)) : [];
  for (const [address, byte] of final.ram) {
    const mask = pushedFlags.includes(address) ? flagsMask >> (8 * pushedFlags.indexOf(address)) : 0xff;
    if ((memory.byte(address) ^ byte) & mask) faults.push(`[${address}] is ${memory.byte(address)}, not ${byte}`);
  }
  return faults.map((fault) => `${id} ${name}: ${fault}`);
}

test('every recorded case gives the registers and memory that the chip did', (context) => {
  const cases = readCases(context);
  const cpu = bareCpu();
  expect(cases.length).toBeGreaterThan(process.env.KEYREEL_8086_CASES ? 0 : 12_839);
  expect(cases.flatMap((each) => faultsOf(cpu, each)).slice(0, 20)).toEqual([]);
  cpu.dispose();
});
