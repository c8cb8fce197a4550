// Single instructions as a real 8086 ran them, and the 80186's additions as a real 286 did.
// KEYREEL_8086_CASES names another file of the same form.

import { expect, test } from 'vitest';
import { Op } from '../../hardware/pc/x86/kernel/terms';
import { TRANSLATIONS } from '../../hardware/pc/x86/translator/region';
import { casesIn } from '../support/cases';
import { shared } from '../support/needs';
import { interpretedFaults, translatedFaults } from './cases';
import { REGISTERS } from './processor';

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

const allCases = (context) => [...readCases(context), ...OWN_CASES].map((each) => ({ model: '8086', ...each }));

test('every recorded case gives the registers and memory that the chip did', (context) => {
  const cases = allCases(context);
  expect(cases.length).toBeGreaterThan(OWN_CASES.length);
  expect(interpretedFaults(cases).slice(0, 20)).toEqual([]);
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

/**
 * IN, OUT and INT are translated only for the VGA and for kept answers, in `vga-access.test.ts` and `tests/dos/shortcuts.test.ts`. The
 * rest are the 386's, in `i386-translation.test.ts`.
 */
const RUN_ELSEWHERE = 'Shld Shrd Bt Bts Btr Btc SetIf Movzx Movsx In Out Int X87 Wait'.split(' ');

test('translated code gives the same for every case, and every translation runs', (context) => {
  const { faults, runs } = translatedFaults(allCases(context));
  expect(faults.slice(0, 20)).toEqual([]);
  const neverRun = Object.keys(TRANSLATIONS)
    .map((op) => Op[op])
    .filter((name) => !runs[name]);
  if (!OTHER_CASES) expect(neverRun).toEqual(RUN_ELSEWHERE);
});
