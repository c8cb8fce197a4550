// Objects out of the calculator and into it, and what a reel can expect of them.
import { describe, expect, test } from 'vitest';
import { ascOf } from '../../engines/rpl/asc';
import { objectFileOf } from '../../roms/hp48/rpl/object-export';
import { backwards } from '../hp48sx/saturn-support';
import { expectRefusal, scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import { firmware } from '../support/needs';
import { binaryFile, GX_STAND_IN, IDLE, imageOf, libraryOf, nibblesOf, playOn, STAND_IN } from './support';

const RUN = `load a\npress eval\n${IDLE}`;
const REAL = '33920 000 000000000051 9';
const ODD_MODES = '2 ENG -51 SF -16 SF -53 SF 8 STWS';

/** What a program leaves, and its text. */
const WITH_TEXT = [
  ['1', '1'],
  ['1 3 /', 0.333333333333],
  ['(1,2) 3 /', '(.333333333333,.666666666667)'],
  ['"a" 13 CHR + 10 CHR + "\\\\-> «é" + 34 CHR +', '"a\r\n\\-> «é""'],
  [ascOf(nibblesOf(REAL)), ascOf(nibblesOf(REAL))],
  ['[[ 1 2 ] [ 3 4.125 ]]', '[[ 1 2 ] [ 3 4.125 ]]'],
  ['[ (1,2) ]', '[ (1,2) ]'],
  ['{ 1 { } "a\n b" SIN # 1234d } 2 +', '{ 1 { } "a\n b" SIN # 1234d 2 }'],
  ["'Σx'", "'Σx'"],
  ['« → n « IF n THEN 1.125 END » »', '« → n « IF n THEN 1.125 END » »'],
  ["'X^2' 'X' ∂", "'2*X'"],
  ["-2 'ABCDEFGHIJKLM+NOPQRSTUVWXYZ*Y' *", "'-(2*(ABCDEFGHIJKLM+NOPQRSTUVWXYZ*Y))'"],
  ['# 12d', '# 12d'],
  ['GROB 8 2 FF10', 'GROB 8 2 FF10'],
  ['5 "v" →TAG', ':v: 5'],
  ['3_m 2_s /', "'1.5_m/s'"],
  ["'D' CRDIR D 1 'A' STO { B } 'B' STO HOME 'D' RCL", 'DIR B { B } A 1 END'],
  ['{ SIN } 1 GET', 'SIN'],
];
/** The system's own types, which have no text that compiles. */
const WITHOUT_TEXT = {
  'system binary': '11920 12345',
  'long real': '55920 00000 000000000000001 0',
  'long complex': `D9920 ${'00000 000000000000001 0'.repeat(2)}`,
  character: 'FB920 14',
  'linked array': 'A0A20 E1000 11920 10000 10000 50000 12345',
  library: libraryOf(0x345),
  backup: '26B20 F1000 10 14 10 11920 12345 11920 01234',
  'library data': '88B20 90000 1234',
  'extended pointer': 'AAB20 12345 12345',
  code: 'CCD20 90000 1234',
  'local name': 'D6E20 10 14',
  'library command': '29E20 543 100',
  program: 'D9D20 88130 B2130',
  list: '47A20 CCD20 90000 1234 B2130',
};

describe.each(['SX', 'GX'])('on the %s', (model) => {
  const play = (context, body, files) => playOn(imageOf(context, model), body, files);
  const objectsAfter = (context, body, files) => play(context, body, files).session.program.objects;

  test.for(WITH_TEXT)(
    '%j has its text in any modes, and comes back from both kinds of file',
    ([source, text], context) => {
      const objects = objectsAfter(context, RUN, { a: `« ${source} ${ODD_MODES} »` });
      expect(objects.text(1)).toBe(String(text).replace(/^0\./, '.'));
      const [binary, written] = ['binary', 'text'].map((form) => objectFileOf(objects, 1, form, 'R'));
      const back = objectsAfter(context, 'load binary\nload written', { binary, written });
      expect([back.nibbles(2), back.text(1)]).toEqual([objects.nibbles(1), objects.text(1)]);
      expect(objectFileOf(back, 1, 'text', 'R')).toEqual(written);
    },
  );

  test.for(Object.entries(WITHOUT_TEXT))(
    'a %s comes back as binary, and is refused as text',
    ([type, nibbles], context) => {
      const a = binaryFile(nibbles);
      const objects = objectsAfter(context, 'load a', { a });
      expect(Buffer.from(objectFileOf(objects, 1, 'binary', 'J'))).toEqual(a);
      expect(() => objectFileOf(objects, 1, 'text', 'J')).toThrow(`this ${type} has no text`);
    },
  );

  test("a command is saved as its address, and so is any of the firmware's objects but a small constant", (context) => {
    const { memory } = play(context, '').session.program;
    const isLongString = (at) =>
      memory.peek(at, 5) === 0x02a2c && memory.peek(at + 5, 5) > 60 && memory.peek(at + 5, 5) < 400;
    const a = binaryFile(backwards([...Array(0x70000).keys()].find(isLongString)));
    expect(Buffer.from(objectFileOf(objectsAfter(context, 'load a', { a }), 1, 'binary', 'J'))).toEqual(a);
    expect(objectFileOf(objectsAfter(context, 'load a', { a: '1' }), 1, 'binary', 'J')).toHaveLength(8 + 11);
    expect(objectFileOf(objectsAfter(context, RUN, { a: '« { SIN } 1 GET »' }), 1, 'binary', 'R')).toHaveLength(8 + 3);
  });

  test('an object goes by its text and by its type, and by nothing else', (context) => {
    const a = "« 3_m « → x 'x' » { 'A+1' 2 } [ 1 2 ] 'X^2' 'X' ∂ »";
    const right = [
      "1 = '2*X'",
      '1 = ALGEBRAIC',
      '2 = array',
      '2 = [ 1 2 ]',
      "3 = { 'A+1' 2 }",
      '3 = { algebraic 2 }',
      '3 = list',
    ];
    right.push(
      "4 = << -> x 'x' >>",
      "4 = \\<< \\-> x 'x' \\>>",
      '5 = 3_m',
      "5 = '3_m'",
      '6 = empty',
      '2 = [1 2.0]',
      "1 = '2 * X'",
    );
    const wrong = [
      "1 = '2*x'",
      '1 = array',
      '1 = 2',
      '1 = empty',
      '2 = [ 1 3 ]',
      "3 = { 'A+2' 2 }",
      '5 = 3_M',
      '6 = real',
      '2 = [ 1 2',
      '3 = {',
    ];
    const failing = (lines) =>
      play(context, [RUN, ...lines.map((line) => `expect stack.${line}`)].join('\n'), { a }).failures;
    const negated = (lines) => lines.map((line) => line.replace('=', '!='));
    expect([failing(right), failing(negated(wrong))]).toEqual([[], []]);
    expect([failing([...right, ...wrong]).length, failing([...wrong, ...right]).length]).toEqual([
      wrong.length,
      wrong.length,
    ]);
    expect([failing(wrong).length, failing(negated(right)).length]).toEqual([wrong.length, right.length]);
  });

  test('a variable is found from the current directory upward, in its own case, or by its path', (context) => {
    const a = "« 1 'A' STO 2 'a' STO 'X+1' 'ΣB' STO 'D' CRDIR 'E' CRDIR E 4 'C' STO HOME D 3 'A' STO »";
    const lines = [
      'A = 3',
      'a = 2',
      "ΣB = 'X+1'",
      '\\GSB = algebraic',
      'C = empty',
      'E/C = 4',
      'HOME/A = 1',
      'E = DIR C 4 END',
      'a = 9',
    ];
    expect(play(context, [RUN, ...lines.map((line) => `EXPECT VAR.${line}`)].join('\n'), { a }).failures).toEqual([
      'expected var.a = 9, actual 2',
    ]);
  });

  test('while it is busy, objects are as they were; a wait sees the new one; and looking changes nothing', (context) => {
    const files = { a: "« 'A+1' 'V' STO 'B+1' »", b: "« DROP 'V' PURGE 1 500 START NEXT 'C+1' »" };
    const body = (looks) => `${RUN}\nload b\npress eval\nwait 20\n${looks}\nwait 10s`;
    const looked = play(context, body("expect waiting = 0\nexpect stack.2 = 'B+1'\nexpect var.V = 'A+1'"), files);
    expect([looked.failures, looked.session.probes()]).toEqual([[], play(context, body(''), files).session.probes()]);
    expect(play(context, body("wait until stack.1 = 'C+1' within 1min\nexpect var.V = empty"), files).failures).toEqual(
      [],
    );
  });

  test('the text of binary integers follows a change of base', (context) => {
    const body = `load a\nexpect stack.1 = "« # 255d »"\ntype "HEX\\n"\n${IDLE}\nexpect stack.1 = "« # FFh »"`;
    expect(play(context, body, { a: '« # FFh »' }).failures).toEqual([]);
  });

  test('an alarm does not disturb a load or a text', (context) => {
    const a = "« 0 'N' STO DATE TIME .0005 HMS+ « 1 'N' STO+ » 8192 4 →LIST STOALARM DROP »";
    const body = `${RUN}\nwait 9s\nload b\nexpect stack.1 = 'X+1'\nexpect var.N > 2`;
    expect(play(context, body, { a, b: "'X+1'" }).failures).toEqual([]);
  });

  test('error is the last one, caught or not', (context) => {
    const errorAfter = (source) => play(context, RUN, { a: `« ${source} »` }).session.probes().error;
    expect(['1', '1 0 /', '"no" DOERR', 'IFERR DROP THEN END', 'IFERR DROP THEN END ERR0'].map(errorAfter)).toEqual([
      0, 0x305, 0x70000, 0x201, 0,
    ]);
  });
});

test('a full memory does not keep an object from its text, and one that can have none never passes', (context) => {
  const big = (bytes) => binaryFile(`E1B20${backwards(15 + 2 * bytes)}${backwards(bytes)}80000${'00'.repeat(bytes)}`);
  const files = { a: big(2000), b: big(11_000), c: big(26_000) };
  const { session } = playOn(imageOf(context), 'load b as B\nload b\nload a', files);
  expect(session.program.objects.text(1)).toBe(`GROB 8 2000 ${'00'.repeat(2000)}`);
  const { failures, session: full } = playOn(
    imageOf(context),
    'load c\nexpect stack.1 = GROB\nexpect stack.1 = 5',
    files,
  );
  expect(failures).toEqual(['expected stack.1 = "5", actual "GROB"']);
  expect(() => objectFileOf(full.program.objects, 1, 'text', 'J')).toThrow(/too little memory/);
  expect(() => playOn(imageOf(context), 'load c\nexpect stack.1 != GROB 8 1 00', files)).toThrow(
    /:4: .*too little memory/,
  );
});

test("reals are compared exactly, to the ends of the calculator's range", () => {
  const reals = {
    '-1E499': '994 000000000001 9',
    '-1E-400': '006 000000000001 9',
    0: '000 000000000000 0',
    '1E-499': '105 000000000001 0',
    '15E-401': '006 000000000051 0',
    '0x10': '100 000000000061 0',
    '1e400': '004 000000000001 0',
    '9.9E499': '994 000000000099 0',
  };
  const rising = ['-1E499', '-1E-400', '0', '1E-499', '15E-401', '0x10', '1e400', '9.9E499'];
  for (const [at, real] of rising.entries()) {
    const lines = rising.flatMap((other, to) =>
      ['<', '=', '>'].map((sign) => [`expect stack.1 ${sign} ${other}`, sign === '<=>'[Math.sign(at - to) + 1]]),
    );
    const failures = (holds) =>
      playOn(STAND_IN, ['load a', ...lines.filter(([, is]) => is === holds).map(([line]) => line)].join('\n'), {
        a: binaryFile(`33920 ${reals[real]}`),
      }).failures;
    expect([failures(true), failures(false).length], real).toEqual([[], 2 * rising.length]);
  }
});

test('long texts that differ late are shown where they differ', () => {
  const text = (last) => `"${'x'.repeat(80)}${last}"`;
  const a = binaryFile(`C2A20${backwards(5 + 2 * 81)}${'87'.repeat(80)}16`);
  expect(playOn(STAND_IN, `load a\nexpect stack.1 = ${JSON.stringify(text('b'))}`, { a }).failures).toEqual([
    expect.stringMatching(/\nexpected .*xb.*\nactual .*xa/),
  ]);
});

describe('like a file', () => {
  const inBox = (context, a) =>
    scratch({
      a,
      'a.reel': `rom hp48\nset firmware image\nload a\nexpect stack.1 like a.golden\n`,
      image: imageOf(context, 'GX'),
    });

  test.for([
    ["'X^2+Y'", "'X^2+Y'\n", "'X^2+y'"],
    ['« "a\\\\n\n b" »', '« "a\\\\n\n b" »\n', '« "a\\\\n\nb" »'],
    ['"a\\\\->"', '"a\\\\->"\n', '"a→"'],
    ['"a\\\\\\\\"', '"a\\\\\\\\"\n', '"a\\\\"'],
    ['{ "a" "b" }', '{ "a" "b" }\n', '{ C$ 5 a" "b }'],
    ['"\\013\n"', `%%HP: T(3)A(D)F(.);\n${ascOf(nibblesOf('C2A20 90000 D0A0'))}\n`, '"\n"'],
    [
      binaryFile(WITHOUT_TEXT.code),
      `%%HP: T(3)A(D)F(.);\n${ascOf(nibblesOf(WITHOUT_TEXT.code))}\n`,
      binaryFile('CCD20 90000 1235'),
    ],
  ])(
    'case %# is written by an update, holds as people save it, and fails for another object',
    async ([a, golden, other], context) => {
      const box = inBox(context, a);
      expect([(await box.run('test')).status, (await box.run('test --update')).status, box.read('a.golden')]).toEqual([
        1,
        0,
        golden,
      ]);
      box.write('a.golden', `\ufeff\r\n${golden.replaceAll('\n', '\r\n')}\r\n`);
      expect((await box.run('test')).status).toBe(0);
      box.write('a', other);
      expect(await box.run('test')).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(/a.reel:4: .*like a.golden/),
      });
    },
  );

  test('is read with a point for the fraction mark, whatever the mode', (context) => {
    const failuresFor = (list) =>
      playOn(imageOf(context), `${RUN}\nexpect stack.1 like g\nexpect stack.1 = {1.5}`, {
        a: `« ${list} -51 SF »`,
        g: '{1.5}',
      }).failures;
    expect([failuresFor('{ 1.5 }').length, failuresFor('{ 1 5 }').length]).toEqual([0, 2]);
  });

  test("is written for an object of the firmware's with none of it, and for an empty level with a warning", async (context) => {
    const box = inBox(context, binaryFile('18A30'));
    expect([
      (await box.run('test --update')).status,
      (await box.run('test')).status,
      box.bytes('a.golden').length,
    ]).toEqual([0, 0, 11]);
    box.write('a.reel', box.read('a.reel').replace('stack.1', 'stack.2'));
    const { stdout, stderr } = await box.run('test --update');
    expect([stdout + stderr, (await box.run('test')).status]).toEqual([expect.stringMatching(/a.golden is empty/), 0]);
  });

  test('that load takes holds if the objects are the same', (context) => {
    const failuresFor = (g) =>
      playOn(imageOf(context), `${RUN}\nexpect stack.1 like g`, { a: '« .5 2 * 2 2 →LIST »', g }).failures.length;
    const list = (digit) => binaryFile(`47A20 33920 000 000000000001 0 33920 000 00000000000${digit} 0 B2130`);
    const same = ['{1\n  2}', '%%HP: T(3);\r\n{ 1 2 }', list(2), 'list'];
    expect([...same, '{ 1 3 }', list(3), '', ')', 'array'].map(failuresFor)).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 1]);
    expect(() => failuresFor(list(2).subarray(0, 20))).toThrow(/test.reel:6: g: the list .* cut off/);
  });

  test('needs no firmware for a simple object, and cannot be waited for', () => {
    const failuresFor = (g) =>
      playOn(GX_STAND_IN, 'load a\nexpect stack.1 like g', { a: binaryFile(REAL), g }).failures.length;
    expect(['-1.50\r\n', binaryFile(REAL), binaryFile(REAL.replace('51', '61')), '-1.6', ''].map(failuresFor)).toEqual([
      0, 0, 1, 1, 1,
    ]);
    expect(() => playOn(STAND_IN, 'wait until stack.1 like g within 1')).toThrow(/cannot be waited for/);
  });
});

describe('run --object', () => {
  const boxOf = (body, image = GX_STAND_IN) =>
    scratch({ image, a: binaryFile(REAL), 'a.reel': `rom hp48\nset firmware image\n${body}\n` });

  test("writes level 1, with the image's revision", async () => {
    const box = boxOf('load a\npress 1');
    expect(await box.run('run a.reel --object out.hp')).toMatchObject({ status: 0 });
    expect(box.bytes('out.hp').toString('latin1')).toBe(binaryFile(REAL).toString('latin1').replace('-J', '-R'));
  });

  test('lets the calculator finish, and writes text by the name', async (context) => {
    const box = boxOf('type "« 1 900 START NEXT {1 «x»} » EVAL\\n"', imageOf(context, 'GX'));
    await box.run('run a.reel --object OUT.RPL');
    expect(box.read('OUT.RPL').replace(/\s+/g, ' ')).toBe('%%HP: T(3)A(D)F(.); { 1 \\<< x \\>> } ');
  });

  test.for([
    ['', 'b', /cannot write b: the stack is empty/],
    ['load a', 'a', /cannot write a: this command also reads it/],
    ['load a', 'image', /also reads it/],
    ['load a\nhold 1', 'b', /still busy/],
  ])('after %j, to %s, is refused', async ([body, path, message]) => {
    const box = boxOf(body);
    expectRefusal(await box.run(`run a.reel --object ${path}`), message);
    expect([box.has('b'), box.bytes('a')]).toEqual([false, binaryFile(REAL)]);
  });

  test('is only for the calculator, and hides no failure', async () => {
    expectRefusal(await scratch({ 'a.reel': 'rom move' }).run('run a.reel --object b'), /--object is for the HP48/);
    expect(await boxOf('expect depth = 1').run('run a.reel --object b')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/stack is empty/),
    });
  });
});

test("the manual's example passes on both models", async (context) => {
  const { 'slope.reel': reel, 'slope.rpl': source } = examplesIn('docs/2-reference/hp48-objects.md');
  for (const model of ['SX', 'GX']) {
    const box = scratch({ 'slope.reel': reel, 'slope.rpl': source });
    const { status } = await box.run('run slope.reel --object result.rpl', {
      env: { KEYREEL_HP48_ROM: firmware(context, model) },
    });
    expect([status, box.read('result.rpl')]).toEqual([0, "%%HP: T(3)A(D)F(.);\r\n'2*X'\r\n"]);
  }
});
