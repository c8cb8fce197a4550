import { symlinkSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csvReport } from '../../cli/reports/csv';
import { expectRefusal, scratch } from '../support/cli';
import { firmware } from '../support/needs';

const exitsWith = (code) => Uint8Array.of(0xb8, code, 0x4c, 0xcd, 0x21);
const HANGS = Uint8Array.of(0xeb, 0xfe);
const CRASHES = Uint8Array.of(0xea, 0, 0, 0, 0x90);
const NEEDS_A_386 = Uint8Array.of(0x0f, 0x01, 0xf0);
const EACH = '--each program=class/*/A.COM';

function classroom(more = {}) {
  const box = scratch({
    'tests/start.reel': 'rom dos\nset program NONE.COM',
    'tests/ends.reel': 'include start.reel\nwait until exit >= 0 within 9\nwait 5',
    'tests/zero.reel': 'include start.reel\nwait 3\nexpect exit = 0',
    'class/ann/A.COM': exitsWith(0),
    'class/bob/a.com': exitsWith(1),
    'class/cy/A.COM': HANGS,
    'class/di/A.COM': CRASHES,
    'class/ed/A.COM': NEEDS_A_386,
    'class/flo/A.COM': '',
    'class/gus/notes.txt': '',
    'class/hal/A.COM': 'for the link',
    'class/readme': '',
    ...more,
  });
  box.write('class/ida/notes.txt', '');
  symlinkSync('gone', box.path('class/ida/A.COM'));
  box.write('class/hal/A.COM', exitsWith(0));
  return box;
}

const MARKS = `program,tests/ends.reel,tests/zero.reel,passed
class/ann/A.COM,passed,passed,2
class/bob/a.com,passed,expectation,1
class/cy/A.COM,timeout,expectation,0
class/di/A.COM,crash,crash,0
class/ed/A.COM,unsupported,unsupported,0
class/flo/A.COM,input,input,0
class/hal/A.COM,passed,passed,2
class/ida/A.COM,input,input,0
`;

describe('test --each', () => {
  test.each([1, 2])('gives each program its own marks, in %i threads', async (jobs) => {
    const box = classroom();
    const { stdout, stderr, status } = await box.run(`test tests ${EACH} --reporter csv --jobs ${jobs}`);
    expect([stdout, status, box.has('keyreel-failures')]).toEqual([MARKS, 2, false]);
    expect(stderr.split('\n').filter((line) => line.includes('warning'))).toEqual([
      'class/gus: warning: it has no A.COM, and so no row',
    ]);
    expect(stderr.match(/cannot read class\/ida/g)).toHaveLength(1);
    expect(stderr).toMatch(/^class\/ed\/A.COM: tests\/ends.reel:2: /m);
  });

  test('ends its text with the table, and its command repeats one run', async () => {
    const box = classroom();
    const { stdout } = await box.run(`test tests ${EACH} --set mhz=8`);
    expect(stdout.split('\n\n').at(-1).replace(/ +/g, ',')).toBe(MARKS);
    expect(stdout).toContain('FAIL  class/bob/a.com: tests/zero.reel:3: tick 3: expected exit = 0, actual 1');
    const [, command] = /in full: keyreel (.*)/.exec(stdout);
    expect(command).toBe('test tests/zero.reel --set mhz=8 --set program=class/bob/a.com');
    expect(await box.run(command)).toMatchObject({ status: 1, stdout: expect.stringContaining('actual 1') });
  });

  test.each([
    ['{ann,hal}', 0],
    ['{ann,bob,di}', 1],
  ])('for %s has the status %i', async (who, status) => {
    expect((await classroom().run(`test tests --each program=class/${who}/A.COM`)).status).toBe(status);
  });

  test('keeps every run apart in JSON and JUnit, pictures too', async () => {
    const box = classroom();
    const { reels, passed, failed, errors } = (await box.run(`test tests ${EACH} --json`)).json();
    expect([reels.length, passed, failed, errors]).toEqual([16, 5, 5, 6]);
    expect(reels[3]).toMatchObject({
      path: 'tests/zero.reel',
      each: 'class/bob/a.com',
      failures: [{ probes: { exit: 1 } }],
    });
    const pictures = reels.flatMap(({ failures }) => failures.map(({ actual }) => actual));
    expect(new Set(pictures.filter(box.has)).size).toBe(7);
    const xml = parseXml((await box.run(`test tests ${EACH} --reporter junit`)).stdout);
    const cases = xml.root.children[1].children.filter(({ name }) => name === 'testcase');
    expect(cases[3].attributes).toMatchObject({ classname: 'class/bob/a.com', name: 'tests/zero.reel' });
  });

  test('links each cell of its page to the failure of that run, and shows names as text', async () => {
    const { stdout } = await classroom({ 'class/<b>/A.COM': exitsWith(7) }).run(`test tests ${EACH} --reporter html`);
    const rows = [...stdout.matchAll(/<tr><th scope="row">(.*?)<\/th>(.*)/g)];
    expect(rows).toHaveLength(9);
    for (const [, file, cells] of rows) {
      for (const [at, [, cause, id]] of [...cells.matchAll(/<td class="(\w+)">(?:<a href="#(\w+)")?/g)].entries()) {
        const heading = `id="${id}"><a class="close" href="#closed">close</a><h2>${file}: tests/${['ends', 'zero'][at]}.reel`;
        expect(stdout.includes(heading)).toBe(cause !== 'passed');
      }
    }
    expect(stdout).toContain('class/&#60;b&#62;/A.COM');
    expect(stdout).toContain('class/gus: warning');
  });

  test('ends a run at its first time-out, and goes on after other failures', async () => {
    const box = classroom({
      'a.reel': 'rom dos\nexpect exit = 5\nwait until exit = 0 within 4\nwait 90\nexpect exit = 0',
    });
    const [{ ticks, failures }] = (await box.run('test a.reel --each program=class/cy/A.COM --json')).json().reels;
    expect([ticks, failures.map(({ line }) => line)]).toEqual([4, [2, 3]]);
  });

  test.each(['class/**/A.COM', './class/*/A.COM', 'cl*/*/A.COM'])(
    'tells of the folder in which %s finds nothing',
    async (glob) => {
      const { warnings } = (await classroom().run(`test tests --filter zero --each program=${glob} --json`)).json();
      expect(warnings).toEqual([expect.stringMatching(/^class\/gus: warning/)]);
    },
  );

  test('is refused before a golden file is there', async () => {
    const box = classroom({ 'tests/more.reel': 'include start.reel\nexpect output like a.golden' });
    expectRefusal(await box.run(`test tests ${EACH}`), /more.reel:2: a.golden is missing/);
  });

  test('has what --set gives in every run', async () => {
    const box = scratch({ 'a.reel': 'rom move\nexpect level = 2', 'a.xsb': '5#|#@$.#|5#\n\n6#|#@$-.#|6#' });
    expect((await box.run('test a.reel --each levels=*.xsb --set level=2')).status).toBe(0);
  });

  test('marks what a bail has left out', async () => {
    const { stdout } = await classroom().run(`test tests ${EACH} --reporter csv --bail`);
    expect(stdout).toContain('class/bob/a.com,passed,expectation,1\nclass/cy/A.COM,skipped,skipped,0\n');
  });

  test('takes folders for an option that does, and warns of a reel that all pass', async () => {
    const box = classroom({ 'a.reel': 'rom dos\nexpect no file NOTES.TXT', 'b.reel': 'rom dos' });
    const { stdout, stderr } = await box.run('test a.reel b.reel --each drive=class/[ag]* --reporter csv');
    expect(stdout).toBe('drive,a.reel,b.reel,passed\nclass/ann,passed,passed,2\nclass/gus,expectation,passed,1\n');
    expect(stderr).toBe('b.reel: warning: it checks nothing, so all pass it\n');
  });

  test('stands each file in for the one that a calculator loads', async (context) => {
    const box = scratch({
      'a.reel': 'rom hp48\nload model/F.rpl\npress eval\nwait until waiting = 1 within 1min\nexpect stack.1 = 42',
      'class/ann/F.rpl': '« 6 7 * »',
      'class/bob/F.rpl': '« 6 7 + »',
      'class/cy/F.rpl': '« IF 1 »',
    });
    const env = { KEYREEL_HP48_ROM: firmware(context) };
    const { stdout } = await box.run('test a.reel --each F.rpl=class/*/F.rpl', { env });
    expect(stdout).toMatch(/ann.F.rpl +passed +1\nclass.bob.F.rpl +expectation +0\nclass.cy.F.rpl +expectation +0\n$/);
    expect(stdout).toMatch(/a.reel:2: tick \d+: class.cy.F.rpl:1: /);
  });

  test.each([
    ['--each program=nobody/*.COM', /no file matches nobody/],
    ['--each prog=class/*/A.COM', /did you mean "program"/],
    ['--each cpu=class/*/A.COM', /unknown option for a file "cpu"/],
    ['--each class/*/A.COM', /NAME=GLOB/],
    [`${EACH} ${EACH}`, /only once/],
    [`${EACH} --set Program=A.COM`, /both give program/],
    [`${EACH} --update`, /cannot be used with/],
    [`${EACH} --prune`, /cannot be used with/],
    [`${EACH} --filter ends --reporter csv --out class/ann/A.COM`, /also reads it/],
  ])('refuses %s', async (flags, message) => {
    const box = scratch({ 'ends.reel': 'rom dos\nexpect exit != 9', 'class/ann/A.COM': exitsWith(0) });
    const result = await box.run(`test ${flags}`);
    expectRefusal(result, message);
    expect([...box.bytes('class/ann/A.COM')]).toEqual([...exitsWith(0)]);
  });
});

describe('the CSV report', () => {
  const csvOf = (file) => [
    ...csvReport({ grid: { name: 'program', files: [file], reels: [file] }, results: [{ status: 'passed' }] }),
  ];

  test.each([
    ['=1+1', "'=1+1"],
    [' @a', "' @a"],
    ['-2', "'-2"],
    ['O\'Neil, "Pat"', '"O\'Neil, ""Pat"""'],
    ['a;+1', '"a;\'+1"'],
    ['a\nb-c', 'a\\u000ab-c'],
  ])('writes %j as %j', (file, cell) => {
    expect(csvOf(file)).toEqual([`program,${cell},passed\n`, `${cell},passed,1\n`]);
  });

  test('has three cells a row and no formula, whatever the names', () => {
    const name = fc.string({ unit: fc.constantFrom(...'=+-@",;\t\r\n a＝'), minLength: 1 });
    const property = fc.property(name, (file) => {
      for (const row of csvOf(file)) {
        const cells = row.match(/(?:"(?:[^"]|"")*"|[^,"\r\n]*)[,\n]/gy);
        expect([cells.length, cells.join('')]).toEqual([3, row]);
        expect([...cells, ...row.split(/[;\t]/)].filter((cell) => /^[\s"]*[=+\-@＝]/.test(cell))).toEqual([]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('has one row without --each', async () => {
    const box = scratch({ 'a.reel': 'rom move\nexpect moves = 0', 'b.reel': 'rom move\nexpect moves = 1' });
    expect((await box.run('test --reporter csv')).stdout).toBe('file,a.reel,b.reel,passed\n,passed,expectation,1\n');
  });
});

describe('test --set', () => {
  test.each([1, 2])('wins over every reel, in %i threads', async (jobs) => {
    const box = classroom();
    const statusOf = async (who) => (await box.run(`test tests --set program=class/${who} --jobs ${jobs}`)).status;
    expect([await statusOf('ann/A.COM'), await statusOf('bob/a.com')]).toEqual([0, 1]);
  });

  test('is what an update writes from, and is not remembered as a pass of the reel', async () => {
    const box = scratch({ 'a.reel': 'rom move\nexpect frame a.png' });
    expect((await box.run('test --set level=2 --update')).status).toBe(0);
    expect([(await box.run('test --set level=2')).status, (await box.run('test')).status]).toEqual([0, 1]);
    expect((await box.run('compare a.reel')).status).toBe(2);
  });

  test('keeps the pin of a file that it stands in for', async () => {
    const save = (level) =>
      `{"format":"keyreel move save","version":1,"level":1,"solved":0,"keys":[${level},35,34,36,31,32,33,55,52],"saved":null}`;
    const box = scratch({
      'a.reel': 'rom move\nset levels a.xsb\nset save s.json',
      'a.xsb': '5#|#@$.#|5#',
      'b.xsb': '5#|#@$.#|5#',
      's.json': save(25),
    });
    await box.run('stamp a.reel');
    box.write('s.json', save(24));
    expect((await box.run('test --update-all --set levels=b.xsb')).stdout).toContain('1 pin');
    expect(box.read('a.reel')).toContain('pin a.xsb');
  });
});
