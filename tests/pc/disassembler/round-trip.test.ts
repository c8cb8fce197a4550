// Many instructions, recorded and random, held to nasm and ndisasm.

import { expect, test } from 'vitest';
import { seededPick } from '../../../engines/random';
import { Op } from '../../../hardware/pc/x86/kernel/terms';
import { casesIn } from '../../support/cases';
import { shared } from '../../support/needs';
import { link } from '../i386/code';
import { FAMILIES } from '../i386/families';
import { hasNoForm, PREFIXES, X87_CODES } from './encodings';
import { confirm, ORIGIN, SLOT_BYTES } from './nasm';
import { bytesOf, disassemblerOf, hexOf, range } from './support';

function expectConfirmed(context, model, cases) {
  const { counts, faults } = confirm(context, model, cases);
  expect(faults.slice(0, 20)).toEqual([]);
  return counts;
}

/** Each gets the sixteen `bytes` at its CS:IP, with 0 for those that were not recorded. */
function recordedCases(context, chip) {
  const addressMask = chip === 'i8086' ? 0xfffff : 0x1fffff;
  return casesIn(shared(context, `vectors/${chip}/cases.jsonl.gz`)).map((each) => {
    const { cs, ip } = each.initial.regs;
    const ram = new Map(each.initial.ram);
    const bytes = range(0, 15).map((at) => ram.get((16 * cs + ((ip + at) & 0xffff)) & addressMask));
    return { ...each, bytes: Uint8Array.from(bytes) };
  });
}

test('every case that an 8086 ran assembles back', (context) => {
  const cases = recordedCases(context, 'i8086');
  expect(cases.length).toBe(12_840);
  expect(expectConfirmed(context, '8086', cases).data).toBe(211);
  // They are SETMO, and the escapes that no coprocessor has.
  const statuses = {};
  for (const { bytes, status } of cases) {
    if (hasNoForm('8086', bytes)) statuses[status] = (statuses[status] ?? 0) + 1;
  }
  expect(statuses).toEqual({ undocumented: 160, fpu: 51 });
});

test('every case that a 286 ran assembles back, as the 386 reads it', (context) => {
  const cases = recordedCases(context, 'i286');
  expect(cases.length).toBe(9660);
  expect(expectConfirmed(context, '386', cases).data).toBe(0);
});

test.for([
  ['i8086', '8086'],
  ['i286', '386'],
])('a direct jump or call that the %s took went to its destination', ([chip, model], context) => {
  const disassembler = disassemblerOf(model);
  let taken = 0;
  for (const { id, bytes, initial, final } of recordedCases(context, chip)) {
    const { destination, length } = disassembler.at(bytes, initial.regs.ip);
    const { cs, ip } = { ...initial.regs, ...final.regs };
    if (!destination || ip === ((initial.regs.ip + length) & 0xffff)) continue;
    expect({ segment: initial.regs.cs, ...destination }, id).toEqual({ segment: cs, offset: ip });
    taken++;
  }
  expect(taken).toBeGreaterThan(400);
});

test("the instructions of the 386's forms assemble back", (context) => {
  const disassembler = disassemblerOf('386');
  const cases = new Map();
  for (const { code } of Object.values(FAMILIES).flat()) {
    const bytes = Uint8Array.from(link(code, ORIGIN));
    for (let at = 0; at < bytes.length; ) {
      const { length, op } = disassembler.at(bytes.subarray(at), ORIGIN + at);
      cases.set(hexOf(bytes.subarray(at, at + length)), { bytes: bytes.subarray(at) });
      // The length of an invalid instruction is not defined, and nothing after it runs.
      at = op === Op.Invalid ? bytes.length : at + length;
    }
  }
  expect(cases.size).toBeGreaterThan(4000);
  expect(expectConfirmed(context, '386', [...cases.values()]).data).toBe(FAMILIES['invalid opcodes'].length);
});

/** Small numbers have shorter encodings, so they come often. */
const anyByte = (pick) => (pick(3) === 0 ? [0, 1, 0xff][pick(3)] : pick(256));

function randomCase(pick, model, head) {
  const others = Array.from({ length: [0, 0, 1, 2][pick(4)] }, () => PREFIXES[model][pick(PREFIXES[model].length)]);
  const sizes = model === '386' ? [0x66, 0x67].filter(() => pick(3) === 0) : [];
  const tail = range(1, 10).map(() => anyByte(pick));
  return { bytes: Uint8Array.from([...sizes, ...others, ...head, ...tail]) };
}

/** What follows the prefixes: each opcode with each reg field, in each of the four modes. */
function headsOf(pick, opcodes) {
  return opcodes.flatMap((opcode) => range(0, 31).map((modeAndReg) => [...opcode, (modeAndReg << 3) | pick(8)]));
}

test.for(['8086', '80186', '386'])('random forms of every opcode assemble back on the %s', (model, context) => {
  const pick = seededPick(Number(model));
  const firstMap = range(0, 0xff).filter((opcode) => !PREFIXES[model].includes(opcode));
  const secondMap = model === '386' ? range(0, 0xff).map((opcode) => [0x0f, opcode]) : [];
  const heads = headsOf(pick, [...firstMap.map((opcode) => [opcode]), ...secondMap]);
  const cases = heads.map((head) => randomCase(pick, model, head));
  expect(cases.length - expectConfirmed(context, model, cases).data).toBeGreaterThan(7000);
});

test.for(['8086', '386'])("all of the 387's codes assemble back on the %s", (model, context) => {
  const pick = seededPick(387);
  const cases = range(0, 0x7ff).map((code) => ({
    bytes: Uint8Array.of(0xd8 + (code >> 8), code & 0xff, pick(256), pick(256)),
  }));
  expect(expectConfirmed(context, model, cases).data).toBe(0x800 - X87_CODES.size);
});

/** Bytes for the 386, and a text that is nearly theirs. */
const NEAR_MISSES = {
  '03 c3': 'add bx, ax',
  '83 c3 ff': 'add bx, 0xff',
  '66 83 c3 ff': 'add ebx, 0xffff',
  '81 07 01 00': 'add byte [bx], 0x1',
  '66 68 01 00 00 00': 'push 0x1',
  '26 8b 47 00': 'mov ax, [bx]',
  '8b 47 80': 'mov ax, [bx+0x80]',
  '67 8b 04 6d 00 00 00 00': 'mov ax, [ebp*2]',
  '67 8b 05 10 00 00 00': 'mov ax, [0x10]',
  '74 00': 'jz $+3',
  '66 eb 00': 'jmp short $+3',
  '66 e9 00 00 00 00': 'jmp near $+6',
  '67 e2 00': 'loop $+3',
  'f2 a6': 'repe cmpsb',
  'f0 ff 07': 'inc word [bx]',
  'dc e1': 'fsub st1, st0',
  'd1 f0': 'db 0xd1, 0xf0',
  '63 d8': 'arpl ax, bx',
};

test('the check refuses texts that are nearly right', (context) => {
  const cases = Object.keys(NEAR_MISSES).map((code) => ({ bytes: bytesOf(code) }));
  const texts = Object.values(NEAR_MISSES);
  const mistaken = { at: (bytes, offset) => ({ text: texts[(offset - ORIGIN) / SLOT_BYTES], length: bytes.length }) };
  const { faults } = confirm(context, '386', cases, mistaken);
  expect(texts.filter((text) => !faults.some((fault) => fault.includes(` ${text}: `)))).toEqual([]);
});
