// A check sees all that a user of the calculator could.
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SX } from '../../hardware/hp48sx/models';
import { Playback } from '../../hardware/rig/judge/playback';
import { stampReel } from '../../hardware/rig/record/stamp';
import { contentsOf } from '../../roms/hp48/rpl/contents';
import { RplMemory } from '../../roms/hp48/rpl/memory';
import { ScreenReader } from '../../roms/hp48/screen/screen-reader';
import { hostOf, reelOf } from '../support/rig';
import { binaryFile, IDLE, imageOf, ownImage, playOn, STAND_IN } from './support';

const RUN = `load a\npress eval\n${IDLE}`;

function stamper(image, body) {
  const host = (a) => hostOf({ image, a });
  const stamp = (source) => stampReel(reelOf(`rom hp48\nset firmware image\n${body}`), host(source)).text;
  const kindsOf = (text, source) => {
    const playback = new Playback(reelOf(text), host(source));
    playback.runTo();
    return playback.failures().map(({ kind }) => kind);
  };
  return { stamp, kindsOf };
}

test.for([
  ['[ 1 2 3 4 5 6 7 8 9 10 11 12 13 14 ]', '14', '15'],
  ["1 'R' STO", '1', '2'],
  ["1 'R' STO", 'R', 'S'],
  ['(1,2)', '2', '3'],
  ["'X^2' 'X' ∂", '2', '3'],
  ["'D' CRDIR D 1 'R' STO HOME", '1', '2'],
  ["'D' CRDIR 'E' CRDIR D", ' D', ' E'],
  ['1 :0:B STO', '1', '2'],
  ['ERASE { # 1h # 2h } PIXON', '2', '3'],
  ['20 SF', '20', '21'],
  ['-20 SF', '20', '21'],
  ['{ SIN } 1 GET', 'SIN', 'COS'],
])('the game diverges from %s when %s becomes %s', ([source, from, to], context) => {
  const { stamp, kindsOf } = stamper(imageOf(context), RUN);
  const reel = stamp(`« ${source} »`);
  expect(kindsOf(reel, `« "garbage" DUP + DROP ${source} »`)).not.toContain('game');
  expect(kindsOf(reel, `« ${source.replace(from, to)} »`)).toEqual(['game']);
});

test('an object that shows only as its type is covered by its nibbles', () => {
  const complex = (digit) => binaryFile(`77920 000 000000000001 0 000 00000000000${digit} 0`);
  const { stamp, kindsOf } = stamper(STAND_IN, 'load a');
  expect([kindsOf(stamp(complex(2)), complex(2)), kindsOf(stamp(complex(2)), complex(3))]).toEqual([[], ['game']]);
});

test('every nibble of a variable, of port 0, of PICT and of the flags is covered', () => {
  const cell = (value) => [...value.toString(16).padStart(5, '0')].reverse().join('');
  const real = '33920 000 000000000001 0';
  // HOME, with no libraries and the one variable R.
  const home = `69A20 000 ${cell(10)} 00000 10 25 10 ${real}`.replaceAll(' ', '');
  const [HOME, PICT] = [0x7e000, 0x71000];
  const parts = [
    [HOME, home],
    [0x70592, cell(HOME) + cell(HOME + home.length) + cell(HOME)],
    [PICT, `E1B20${cell(17)}${cell(1)}${cell(8)}00`],
    [0x70565, cell(PICT)],
  ];
  const contentsWith = (...more) => {
    const { machine } = playOn(STAND_IN, '').session;
    for (const [address, nibbles] of [...parts, ...more])
      for (const [at, nibble] of [...nibbles].entries()) machine.memory.setNibble(address + at, parseInt(nibble, 16));
    return contentsOf(new RplMemory(machine));
  };
  const before = contentsWith();
  expect(Object.keys(before.variables)).toEqual(['R']);
  const changes = { variables: HOME + home.length - 1, ports: 0x7ffff, pict: PICT + 21, flags: 0x706e4 };
  for (const [field, address] of Object.entries(changes)) {
    const after = contentsWith([address, '9']);
    expect(Object.keys(before).filter((name) => !isDeepStrictEqual(before[name], after[name]))).toEqual([field]);
  }
});

test.for(['1 300 START NEXT', '3 WAIT'])(
  'the last check is after the result of a program that does %s first',
  (delay, context) => {
    const { stamp, kindsOf } = stamper(imageOf(context), 'load a\npress eval');
    const reel = stamp(`« ${delay} 42 »`);
    expect([kindsOf(reel, `« ${delay} 42 »`), kindsOf(reel, `« ${delay} 43 »`)]).toEqual([[], ['game']]);
  },
);

test('checks outlive a change to the text of a program that is running', (context) => {
  const { stamp, kindsOf } = stamper(imageOf(context), 'load a\npress eval\nwait 10s');
  const reel = stamp('« 1 600 START NEXT 7 »');
  expect(kindsOf(reel, '« 1 601 START NEXT 7 »')).toEqual([]);
  expect(kindsOf(reel, '« 1 600 START NEXT 8 »')).toEqual(['game']);
});

test('a program on the stack is covered while the calculator is idle, and not while it is busy', () => {
  const program = (digit) => binaryFile(`D9D20 33920 000 00000000000${digit} 0 B2130`);
  const { stamp, kindsOf } = stamper(STAND_IN, 'load a');
  expect(kindsOf(stamp(program(2)), program(3))).toEqual(['game']);
  const stateOf = (a) => playOn(STAND_IN, 'load a\nhold eval\nwait 1', { a }).session.state();
  expect(stateOf(program(2))).toBe(stateOf(program(3)));
});

test("names differ by case, and a type's name does not", () => {
  const [name, list] = ['84E20 10 87', '47A20 84E20 10 16 B2130'].map(binaryFile);
  const body =
    "load name\nload list\nexpect stack.2 = 'x'\nexpect stack.2 = 'X'\nexpect stack.1 = { a }\nexpect stack.1 = { A }";
  expect(playOn(STAND_IN, `${body}\nexpect stack.3 = EMPTY`, { name, list }).failures).toEqual([
    `expected stack.2 = "'X'", actual "'x'"`,
    'expected stack.1 = "{ A }", actual "{ a }"',
  ]);
});

test('an undefined instruction is a crash', () => {
  expect(playOn(ownImage('81B0'), 'set start cold\nwait 9').failures).toEqual([
    expect.stringMatching(/crashed at 00200/),
  ]);
});

test('so is a warm start that a program brings about, but not one from the keyboard', (context) => {
  const failuresOf = (body) =>
    playOn(imageOf(context), `${body}\nwait 5s\n${IDLE}`, { a: '« # 0h SYSEVAL »' }).failures;
  expect(failuresOf(RUN)).toEqual([expect.stringMatching(/crashed: it ran through address 0/)]);
  for (const keys of ['c', 'a f'])
    expect(failuresOf(`hold on\nwait 5\nhold ${keys}\nwait 9\nrelease ${keys}\nwait 5\nrelease on`)).toEqual([]);
  expect(failuresOf('set start cold\npress f')).toEqual([]);
});

describe('the LCD', () => {
  const linesAfter = (context, source, keys = '') =>
    playOn(imageOf(context), `${RUN}\n${keys}`, { a: source }).session.text();

  test('is read in all three fonts, plain and inverse', (context) => {
    expect(linesAfter(context, '« "Hi, x." 1 0 / »').map((line) => line.trim())).toEqual([
      '/ Error:',
      'Infinite Result',
      '4:',
      '3:            "Hi, x."',
      '2:                   1',
      '1:                   0',
      '',
      'PARTS PROB HYP MATR VECTR BASE',
    ]);
    const body = `${RUN}\nexpect no text "Error"\nexpect text "Infinite" at 0 1\nexpect text "0" at 21 5`;
    expect(playOn(imageOf(context), body, { a: '« 1 0 / »' }).failures).toEqual([
      expect.stringMatching(/but it is in row 0/),
    ]);
  });

  test('is read off the grid too, and a drawing is no text', (context) => {
    const put = (x, y, text, size) => `PICT { # ${x}d # ${y}d } "${text}" ${size} →GROB`;
    const show = '{ # 0d # 0d } PVIEW 7 FREEZE';
    const lines = linesAfter(
      context,
      `« ERASE ${put(7, 13, 'Small 1.5', 1)} REPL ${put(31, 33, 'Big', 3)} NEG REPL ${show} »`,
    );
    expect(lines.map((line) => line.trim()).filter(Boolean)).toEqual(['SMALL 1.5', 'Big']);
    expect(linesAfter(context, `« 'SIN(X)' STEQ RAD ERASE DRAX DRAW ${show} »`).join('')).toBe('');
  });

  test('is read wherever it stands, to the very edges, in a font of random glyphs', () => {
    const LETTERS = [...'ABCDEFGH'];
    const rowsOf = fc.sample(fc.array(fc.nat(31), { minLength: 7, maxLength: 7 }), {
      seed: 48,
      numRuns: LETTERS.length,
    });
    // A dot in two corners gives each glyph its full size.
    for (const rows of rowsOf) [rows[0], rows[6]] = [rows[0] | 1, rows[6] | 16];
    const rom = new Uint8Array(0x40000);
    for (const [at, rows] of rowsOf.entries()) {
      const nibbles = rows.flatMap((row) => [row & 15, row >> 4]);
      const start = 0x7951b + 16 * (LETTERS[at].charCodeAt(0) - 31);
      for (const [offset, nibble] of nibbles.entries())
        rom[(start + offset) >> 1] |= nibble << (4 * ((start + offset) & 1));
    }
    const word = fc.array(fc.nat(LETTERS.length - 1), { minLength: 4, maxLength: 4 });
    const property = fc.property(
      word,
      fc.nat(131 - 23),
      fc.nat(64 - 7),
      fc.boolean(),
      (letters, left, top, isInverse) => {
        const screen = new Uint8Array(17 * 64).fill(isInverse ? 0xff : 0);
        for (const [at, letter] of letters.entries())
          for (const [y, row] of rowsOf[letter].entries())
            for (let bit = 0, x = left + 6 * at; bit < 5; bit++, x++)
              screen[17 * (top + y) + (x >> 3)] ^= ((row >> bit) & 1) << (x & 7);
        fc.pre(!(isInverse && top === 57));
        expect(new ScreenReader(rom, SX).read(screen).join('').trim()).toBe(letters.map((at) => LETTERS[at]).join(''));
      },
    );
    const corners = [
      [0, 0],
      [108, 57],
    ].map((place) => [[0, 1, 2, 3], ...place, false]);
    fc.assert(property, { numRuns: 40, examples: corners });
  });

  test("is read in the image's own glyphs, and not at all in one that has none", () => {
    // The stand-in shows its count of keys in the first row of pixels. A medium "A" of one dot reads that.
    const image = STAND_IN.slice();
    const address = 0x7951b + 16 * ('A'.charCodeAt(0) - 31);
    image[address >> 1] |= 1 << (4 * (address & 1));
    expect(playOn(image, 'wait 1').session.text().join('')).toContain('A');
    expect(() => playOn(STAND_IN, 'expect no text "Error"')).toThrow(/test.reel:3: hp48 has no text that can be read/);
  });
});

test('text is compiled as it stands, with its counted strings, tags and comments', (context) => {
  const source = '\\<< C$ 2 5" "A    B" "me@x.org" 7 @ ☃ "\n :a  b: 5 OBJ\\-> \\>>';
  const { session } = playOn(imageOf(context), RUN, { a: source });
  expect(session.program.stack).toEqual(['"a  b"', '5', '7', '"me@x.org"', '"A    B"', '"5""']);
  expect(
    playOn(imageOf(context), RUN, { a: `« ${'@ more than memory holds\n'.repeat(2000)} 5 »` }).session.program.stack,
  ).toEqual(['5']);
  expect(playOn(imageOf(context), 'load a', { a: '1 @ ☃\n"me@x ✓"' }).failures).toEqual([
    expect.stringMatching(/^a:2: .*"✓"/),
  ]);
});

test('with the clock on show, the calculator is idle between keys', (context) => {
  const { session, failures } = playOn(imageOf(context), `type "-40 SF\\n"\ntype "12 'AB'\\n"\n${IDLE}`);
  expect([failures, session.program.stack, session.tick < 3000]).toEqual([[], ["'AB'", '12'], true]);
});
