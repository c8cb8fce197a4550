// The quick core and the translator are held to the plain core, on random programs that change themselves and the map.
import { expect, onTestFinished, test, vi } from 'vitest';
import { seededPick } from '../../engines/random';
import { GX, SX } from '../../hardware/hp48sx/models';
import { assemble } from '../../hardware/hp48sx/saturn/listing';
import { digest } from '../../hardware/rig/base/digest';
import { backwards, bareProcessor } from './saturn-support';

const PROGRAMS = Number(process.env.KEYREEL_SATURN_PROGRAMS ?? 12);
const INSTRUCTIONS = 400;
const RUNS = 2500;
/** Each is just below the edge of a page. */
const [IN_ROM, IN_RAM] = [0x01d00, 0x71d00];
const NEVER = 2 ** 30;

/** `x` is any digit, `a` a field's code, `f` one that may be A, and `l` a digit below 8. Capitals stand for themselves. */
const FORMS = `
  Axx Axx Bxx Bxx Cx Dx Ex Fx 0Efx 818fxx 819f1 819f2 81Af0x 81Af1x 81Af2x 81l 81C 81F 10x 11x 12x 13x 13l 14x 14x 15la 15xa
  16x 17x 18x 1Cx 19xx 1Axxxx 1Dxx 1Exxxx 30x 31xx 34xxxxx 35xxxxxx 37xxxxxxxx 80820x 80823xxxx 2x 2x 0C 0D 809 80Cx 80Dx 80Fx
  04 04 05 06 07 08 09 0A 0B 82x 84x 85x 8084x 8089x 9xx? 9xx? 8Ax? 8Bx? 83x? 86x? 87x? 88x? 89x? 8086x? 8087x? 808Ax? 808Bx?
  4? 5? 804 805 801 803 806 81B4`
  .trim()
  .split(/\s+/);

/** A GX also gets its latch, DA19, and both cards, of which the smaller shows more than once. */
const DATA = [0x00100, 0x01f00, 0x70ff0, IN_RAM, IN_RAM + 0x200, 0x75000, 0x7ffe0, 0xf1d00, 0xfffe0];
const GX_DATA = [...DATA, 0x00120, 0x2f030, 0x2f040, 0x81d00, 0x91d00, 0xc1d00];

function randomListing(pick, origin, places) {
  const among = (choices) => choices[pick(choices.length)];
  const digit = (kind) => among({ x: '0123456789ABCDEF', a: '01234567', l: '01234567', f: '01234567F' }[kind]);
  const data = () => among(places) + pick(32);
  // A program with few kinds of instruction has long blocks, and runs of them that an even mix would hardly ever have.
  const forms = pick(2) ? FORMS : [...Array.from({ length: 12 }, () => among(FORMS)), '14x', '15xa'];
  const lines = Array.from({ length: INSTRUCTIONS }, (_, at) => {
    const near = `n${Math.max(0, Math.min(INSTRUCTIONS - 1, at + pick(8) - 2))}`;
    const far = `n${pick(INSTRUCTIONS)}`;
    const special = [
      `1B ${backwards(data())}`,
      `1F ${backwards(data())}`,
      among([`6 jump3(${far})`, `8C jump4(${far})`, `8D address5(${far})`, `20 34 address5(${far}) 81B3`]),
      among([`7 call3(${far})`, `8E call4(${far})`, `8F address5(${far})`, '01', '02', '03', '400', '8A200']),
      `20 34 address5(p${at}) 808E p${at}: address5(${far})`,
    ];
    const usual = among(forms)
      .replace(/[xalf]/g, digit)
      .replace('?', ` jump2(${near})`);
    return `n${at}: ${pick(6) === 0 ? among(special) : usual}`;
  });
  return `@${origin.toString(16).toUpperCase().padStart(5, '0')} ${lines.join('\n')} 8D address5(n0)`;
}

/** At 40000, 41000 and so on: RAM made smaller, mirrored, moved over the program in ROM, and put back. */
const REMAPPINGS = [
  [0xfe000, 0x70000],
  [0x70000, 0x70000],
  [0xf0000, 0x00000],
  [0xf0000, 0x70000],
];

/** The latch at 2F000, port 1 at 80000 and port 2 at C0000. */
const GX_PORTS = '34 000FF 805 34 000F2 805 34 0000C 805 34 00008 805 34 0000C 805 34 0000C 805';

function remapping([mask, base], model) {
  return `20 80A 34 00100 805 34 ${backwards(mask)} 805 34 ${backwards(base)} 805 ${model === GX ? GX_PORTS : ''} 807`;
}

function romOf(pick, model) {
  const listing = (origin) => randomListing(pick, origin, model === GX ? GX_DATA : DATA);
  const remappings = REMAPPINGS.map((one, at) => `@4${at}000 ${remapping(one, model)}`);
  const inRom = assemble(`${remappings.join(' ')} ${listing(IN_ROM)}`, model.wiring.firmwareNibbles);
  const inRam = assemble(listing(IN_RAM));
  // The ROM under the RAM has a program too, which runs when the RAM is moved away.
  inRom.set(assemble(listing(IN_RAM + 0x300)).subarray(0x38000), 0x38000);
  if (model === GX) inRom.set(assemble(listing(0x41d00)).subarray(0x20000, 0x28000), 0x60000);
  return [inRom, inRam.subarray(0x38000)];
}

/** What the processor is like after each of many short runs. */
function* historyOf(seed, core, patience, tally = {}) {
  const pick = seededPick(seed);
  const model = seed % 3 === 0 ? GX : SX;
  const [rom, ram] = romOf(pick, model);
  const told = [];
  const processor = bareProcessor(core, told);
  const { translator } = processor.chip;
  processor.insert(rom, model.wiring, model === GX ? [32, 256] : [0, 0]);
  translator.startOver(patience, 0.01);
  const randomDigits = (base) =>
    BigInt(
      `0x${Array.from({ length: 16 }, () => (pick(3) ? pick(base) : [0, base - 1][pick(2)]).toString(16)).join('')}`,
    );
  for (let run = 0; run < RUNS; run++) {
    if (run % 100 === 0) {
      // Every 32 KB of each chip gets the program, but for the first bank, so that switching banks shows.
      for (const [chip, bytes] of [processor.memory.ram, ...processor.cards].entries())
        for (let at = chip === 2 ? 0x20000 : 0; at < bytes.length; at += ram.length) bytes.set(ram, at);
      processor.refresh();
    }
    if (run % 4 === 0) {
      const base = pick(3) ? 10 : 16;
      for (const at of processor.wide.keys()) processor.wide[at] = pick(8) ? randomDigits(base) : processor.wide[0];
      const starts = [IN_ROM, IN_ROM, IN_ROM, IN_RAM, IN_RAM + 0x300, ...(model === GX ? [0x81d00, 0xc1d00] : [])];
      processor.registers.pc = starts[pick(starts.length)] + (pick(4) ? pick(1500) : 0);
    }
    const isRemapped = run % 100 === 70 || run % 100 === 80;
    if (isRemapped) processor.registers.pc = 0x40000 + 0x1000 * (run % 100 === 80 ? 3 : run === 1270 ? 2 : pick(2));
    const before = translator.enter;
    if (before) translator.enter = () => before(tally.entries++);
    const wrapped = translator.enter;
    processor.runTo(processor.now + (isRemapped ? 1000 : 1 + pick(1500)));
    if (translator.enter === wrapped) translator.enter = before;
    const memory = run % 50 === 49 ? [processor.memory.ram, ...processor.cards].map((bytes) => digest(bytes)) : '';
    yield [processor.now, Buffer.from(processor.state).toString('hex'), told.splice(0), memory].join(' ');
  }
  processor.dispose();
}

test('all three agree after every run, to the cycle', () => {
  const tally = { entries: 0 };
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const others = { interpreted: historyOf(seed, 'quick', NEVER), translated: historyOf(seed, 'quick', 1000, tally) };
    let run = 0;
    for (const expected of historyOf(seed, 'plain', NEVER)) {
      for (const [name, history] of Object.entries(others)) {
        const actual = history.next().value;
        if (actual !== expected) expect(actual, `${name}, seed ${seed}, run ${run}`).toBe(expected);
      }
      run++;
    }
    for (const history of Object.values(others)) history.next();
  }
  expect(tally.entries).toBeGreaterThan(PROGRAMS * 500);
}, 600_000);

/** Plays the same on both cores. It is translated as soon as the quick one has interpreted so many instructions. */
function onBothCores(listing, patience, play) {
  const [plain, quick] = ['plain', 'quick'].map((core) => {
    const processor = bareProcessor(core);
    onTestFinished(() => processor.dispose());
    processor.insert(assemble(listing), SX.wiring, [0, 0]);
    processor.chip.translator.startOver(patience, 0.01);
    processor.refresh();
    const states = [];
    play(processor, (pc) => {
      processor.registers.pc = pc;
      for (let run = 0; run < 40; run++) processor.runTo(processor.now + 500);
      states.push([processor.now, Buffer.from(processor.state).toString('hex')]);
    });
    return { processor, states };
  });
  expect(quick.states).toEqual(plain.states);
  return quick.processor;
}

test.for([NEVER, 50])(
  'an instruction that ends on the next page changes when RAM is put there, at patience %i',
  (patience) => {
    // The jump's last two nibbles are on that page. As zeros, they make it lead to 00100.
    const listing = `@00100 E6 8D address5(across) @01100 E4 8D address5(across) @01FFB across: 8D 00110
    @40000 ${remapping([0xff000, 0x02000], SX).replace(/807$/, '')} stay: 6 jump3(stay)`;
    onBothCores(listing, patience, (_, runFrom) => {
      for (const pc of [0x01ffb, 0x40000, 0x01ffb]) runFrom(pc);
    });
  },
);

test('a translated routine that changes its return address goes where that leads', () => {
  const listing = '@01000 again: 7 call3(skip) E4 E5 6 jump3(again) skip: E7 07 E6 E6 06 01';
  const { wide } = onBothCores(listing, 50, (_, runFrom) => runFrom(0x01000));
  expect([wide[0], wide[1] > 100n]).toEqual([0n, true]);
});

test('a profile with too much in it leaves the translation as it is', () => {
  const processor = onBothCores('@01000 again: E4 6 jump3(again)', 50, (_, runFrom) => runFrom(0x01000));
  const { chip } = processor;
  const { enter } = chip.translator;
  chip.translator.translate(chip.kernel.LOG_LENGTH.value + 1);
  expect(chip.translator.enter).toBe(enter);
  const entered = vi.spyOn(chip.translator, 'enter');
  processor.runTo(processor.now + 500);
  expect(entered).toHaveBeenCalled();
  entered.mockRestore();
});
