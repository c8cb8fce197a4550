// Single instructions as a real 8086 ran them, and the 80186's additions as a real 286 did.
// KEYREEL_8086_CASES names another file of the same form.

import { expect, onTestFinished, test } from 'vitest';
import { RECORDS } from '#kernels/x86';
import { Area, History, Op } from '../../hardware/pc/x86/kernel/terms';
import { addressOf } from '../../hardware/pc/x86/memory';
import { TRANSLATIONS } from '../../hardware/pc/x86/translator/region';
import { copyOfRecord } from '../../hardware/rig/wasm/record';
import { casesIn } from '../support/cases';
import { shared } from '../support/needs';
import { bareProcessor, REGISTERS, registersIn, step } from './processor';

const OTHER_CASES = process.env.KEYREEL_8086_CASES;

/** The 286 has them unchanged, but its addresses do not wrap at one megabyte, and its top four flags are clear. */
function readCasesOfAdditions(context) {
  const isInFirstMegabyte = ({ ram }) => ram.every(([address]) => address <= 0xfffff);
  return casesIn(shared(context, 'vectors/i286/cases.jsonl.gz'))
    .filter(({ id }) => /^(6[0-289A-F]|C[019])\b/i.test(id))
    .filter(({ initial, final }) => isInFirstMegabyte(initial) && isInFirstMegabyte(final))
    .map((each) => ({ ...each, model: '80186' }));
}

function readCases(context) {
  if (OTHER_CASES) return casesIn(OTHER_CASES);
  const [cases, additions] = [casesIn(shared(context, 'vectors/i8086/cases.jsonl.gz')), readCasesOfAdditions(context)];
  expect([cases.length, additions.length]).toEqual([12_840, 633]);
  return [...cases, ...additions];
}

function eachModel() {
  const processors = { 8086: bareProcessor('8086'), 80186: bareProcessor('80186') };
  for (const processor of Object.values(processors)) onTestFinished(() => processor.dispose());
  return processors;
}

function prepare({ memory, registers }, { initial }) {
  Object.assign(registers, initial.regs, { shadow: 0 });
  for (const [address, byte] of initial.ram) memory.setByte(address, byte);
}

function faultsOf(processor, { id, name, initial, final, flagsMask = 0xffff, interrupt }) {
  const { memory } = processor;
  const expected = { ...initial.regs, ...final.regs };
  const faults = Object.entries(registersIn(processor))
    .filter(([register, value]) => (value ^ expected[register]) & (register === 'flags' ? flagsMask : 0xffff))
    .map(([register, value]) => `${register} is ${value}, not ${expected[register]}`);
  const isFault = interrupt !== undefined || (expected.cs === 0 && expected.ip === 0x400);
  const pushedFlags = isFault ? [4, 5].map((at) => addressOf(expected.ss, (expected.sp + at) & 0xffff)) : [];
  for (const [address, byte] of final.ram) {
    const mask = pushedFlags.includes(address) ? flagsMask >> (8 * pushedFlags.indexOf(address)) : 0xff;
    if ((memory.byte(address) ^ byte) & mask) faults.push(`[${address}] is ${memory.byte(address)}, not ${byte}`);
  }
  return faults.map((fault) => `${id} ${name}: ${fault}`);
}

test('every recorded case gives the registers and memory that the chip did', (context) => {
  const cases = readCases(context);
  const processors = eachModel();
  expect(cases.length).toBeGreaterThan(0);
  const faults = [...cases, ...OWN_CASES].flatMap((each) => {
    const processor = processors[each.model ?? '8086'];
    prepare(processor, each);
    step(processor);
    return faultsOf(processor, each);
  });
  expect(faults.slice(0, 20)).toEqual([]);
});

/** At 1000:0000, with SI at 11h 22h in DS, 33h 44h in ES at the same offset, and DI further on in ES, just below SP. */
function ownCase(name, code, flags, regs, stored) {
  const zeroes = Object.fromEntries(REGISTERS.map((register) => [register, 0]));
  const ram = [
    ...code.map((byte, at) => [0x10000 + at, byte]),
    [0x20010, 0x11],
    [0x20011, 0x22],
    [0x30010, 0x33],
    [0x30011, 0x44],
  ];
  const before = { ...zeroes, cs: 0x1000, ds: 0x2000, es: 0x3000, ss: 0x3000, sp: 0x22, si: 0x10, di: 0x20, flags };
  return {
    id: 'own',
    name,
    initial: { regs: before, ram: [...ram, [0x30020, 0], [0x30021, 0]] },
    final: { regs: { ip: code.length, ...regs }, ram: stored.map((byte, at) => [0x30020 + at, byte]) },
  };
}

const [UPWARD, DOWNWARD] = [0xf002, 0xf402];
/** The recordings have no MOVS and no WAIT, so these are from Intel's manual. */
const OWN_CASES = [
  ownCase('movsb', [0xa4], UPWARD, { si: 0x11, di: 0x21 }, [0x11, 0]),
  ownCase('movsb', [0xa4], DOWNWARD, { si: 0x0f, di: 0x1f }, [0x11, 0]),
  ownCase('movsw', [0xa5], UPWARD, { si: 0x12, di: 0x22 }, [0x11, 0x22]),
  ownCase('es movsw', [0x26, 0xa5], DOWNWARD, { si: 0x0e, di: 0x1e }, [0x33, 0x44]),
  ownCase('wait', [0x9b], UPWARD, {}, [0, 0]),
];

/** Translates the instruction at CS:IP alone, and enters that. Gives its operation, if it was carried out. */
function stepTranslated(processor) {
  const { kernel, translator } = processor.chip;
  const { cs, ip } = processor.registers;
  const { buffer } = kernel.memory;
  const address = addressOf(cs, ip);
  const { op, length } = copyOfRecord(RECORDS.Instruction, new Int32Array(buffer, kernel.decodeAt(ip)));
  // Only code that has run, and has not been changed since, is translated.
  const history = new Uint8Array(buffer, Area.History + address, length).fill(0);
  history[0] = History.Run;
  translator.translate(kernel, cs, ip);
  history[0] = 0;
  const entry = new Int32Array(buffer, Area.Entries)[address];
  processor.aimAt(processor.now + 1);
  if (entry !== 0) translator.enter(entry);
  translator.dropAll(kernel);
  return processor.registers.executed === 1 ? op : undefined;
}

test('translated code gives the same for every case that it takes, and every translation runs', (context) => {
  const pairs = [eachModel(), eachModel()];
  // IN and OUT are translated only for the VGA, with which `vga-access.test.ts` runs them.
  const translatedOps = Object.keys(TRANSLATIONS).filter((op) => !['In', 'Out'].includes(Op[op]));
  const runs = new Map(translatedOps.map((op) => [Op[op], 0]));
  const faults = [...readCases(context), ...OWN_CASES].flatMap((each) => {
    const [translated, interpreted] = pairs.map((processors) => processors[each.model ?? '8086']);
    for (const processor of [translated, interpreted]) {
      prepare(processor, each);
      processor.now = 0;
    }
    const op = stepTranslated(translated);
    if (op === undefined) return [];
    runs.set(Op[op], runs.get(Op[op]) + 1);
    step(interpreted);
    // The cases have no clocks, and leave some flags open.
    const [ours, theirs] = [translated, interpreted].map(
      ({ now, registers }) => `${now} clocks, flags ${registers.flags}`,
    );
    return [...faultsOf(translated, each), ...(ours === theirs ? [] : [`${each.name}: ${ours}, not ${theirs}`])];
  });
  expect(faults.slice(0, 20)).toEqual([]);
  if (!OTHER_CASES) expect([...runs].filter(([, count]) => count === 0)).toEqual([]);
});
