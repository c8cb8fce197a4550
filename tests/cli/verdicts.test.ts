// A failure never passes, and a truth never fails.

import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boot, playReel } from '../../roms/library';
import { bash, CLI, expectRefusal, inTurn, scratch } from '../support/cli';
import { SELF_CONTAINED } from '../support/rig';

const FRAGILE = `import { defineRom, pc } from '${CLI.replace('keyreel.cjs', 'library.js')}';
export default defineRom({ name: 'fragile', machine: pc, options: {}, controls: [],
  probes: { count: { help: 'presses of x', read: ({ state }) => state.count } },
  boot: (machine) => {
    const state = { count: 0 };
    const tick = () => {
      for (let event = machine.keys.next(); event; event = machine.keys.next()) state.count += event.character === 'x';
      if (state.count === 2) throw new RangeError('twice');
    };
    return { state, stateful: [state], describe: () => state, tick };
  } });`;

test.each([
  ['test --reporter html --out report.html', 'report.html'],
  ['run r0.reel --trace --png last.png', 'last.png'],
])('a closed pipe changes neither the status nor the files of %s', (args, file) => {
  const reels = Array.from({ length: 40 }, (_, at) => [`r${at}.reel`, 'rom move\nwait 500\nexpect moves = 1']);
  const box = scratch(Object.fromEntries(reels));
  expect(bash(box, `keyreel ${args} | true; exit \${PIPESTATUS[0]}`).status).toBe(1);
  expect(box.has(file)).toBe(true);
});

describe('a condition', () => {
  const passes = (line) => playReel(`rom snipes\nset level C3\n${line}`).passed;

  test('matches a bare word in any letter case', () => {
    expect(['= C3', '= c3', '= "C3"', '!= C3', '!= c3', '= D4'].map((rest) => passes(`expect level ${rest}`))).toEqual([
      true,
      true,
      true,
      false,
      false,
      false,
    ]);
  });

  test.each(['score != banana', 'score != 1.5', 'level != banana', 'level != "c3"', 'level < 5', 'mode > 1'])(
    'such as %s is refused with its line',
    (condition) => {
      expect(() => passes(`expect ${condition}`)).toThrow(/reel:3: /);
      expect(() => passes(`wait until ${condition} within 1`)).toThrow(/reel:3: /);
    },
  );

  test.each(SELF_CONTAINED.map((rom) => [rom.name, rom]))(
    'on any probe of %s takes its actual value, and no made-up word',
    (name, rom) => {
      const key = fc.constantFrom(...rom.controls.flatMap(({ keys }) => keys));
      fc.assert(
        fc.property(fc.array(key, { minLength: 1 }), (keys) => {
          const { game } = playReel(`rom ${name}\npress ${keys.join(' ')}`);
          const lines = Object.entries(game.probes()).map(
            ([probe, value]) => `expect ${probe} = ${JSON.stringify(value)}`,
          );
          expect(playReel(`rom ${name}\npress ${keys.join(' ')}\n${lines.join('\n')}`).failures).toEqual([]);
        }),
        { numRuns: 10 },
      );
      for (const probe in rom.probes)
        expect(() => playReel(`rom ${name}\nexpect ${probe} != banana`), probe).toThrow(/reel:2/);
    },
  );

  test("on a user's probe with no type is held to what that gives at the start", async () => {
    const box = scratch({ 'rom.mjs': FRAGILE, 'a.reel': 'rom fragile\nexpect count != banana' });
    expectRefusal(await box.run('run a.reel --rom-module rom.mjs'), /a.reel:2: count is a number/);
  });
});

test('a pin that checks nothing and a title that is nearly a statement get warnings', async () => {
  const box = scratch({ 'a.reel': `sett keys 1 2 3\nrom move\npin other.xsb ${'0'.repeat(16)}` });
  for (const command of ['run', 'test'])
    expect(await box.run(`${command} a.reel`)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/a.reel:1: warning: .*"set".*\n.*a.reel:3: warning: /),
    });
});

test('a scene file is pinned, and its layout is no change', async () => {
  const box = scratch({ 'a.reel': 'rom puck\nset scene s.json\n', 's.json': '{"hockey": {"puck": [500, 500]}}' });
  await box.run('stamp a.reel');
  box.write('s.json', 'My scene\r\n{ "note": 1,\r\n"hockey": {"period": 1, "puck": [500, 500]} }');
  expect((await box.run('run a.reel')).status).toBe(0);
  box.write('s.json', '{"hockey": {"puck": [500, 501]}}');
  expect((await box.run('run a.reel')).stdout).toContain('s.json has changed');
});

test('a reel behind a link runs once, with its own files, although links make a loop', async () => {
  const box = scratch({
    'suite/a.reel': 'rom move',
    'far/room.xsb': '5#|#@$.#|5#',
    'far/reels/b.reel': 'rom move\nset levels ../room.xsb\nexpect x = 9',
  });
  for (const name of ['one', 'two']) symlinkSync(box.path('far/reels'), box.path(`suite/${name}`));
  symlinkSync(box.path('suite'), box.path('far/reels/back'));
  expect((await box.run('test suite --reporter json')).json()).toMatchObject({ passed: 1, failed: 1, errors: 0 });
});

test('bench --compare fails on another checksum', async () => {
  const box = scratch({
    'a.reel': 'rom move\npress up',
    'old.json': '{"results": [{"name": "a.reel", "best": 1, "checksum": 1}]}',
  });
  expect(await box.run('bench a.reel --compare old.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('checksum'),
  });
});

test('a snapshot fits only a game with the same options, however they are spelt', () => {
  const moment = boot('snipes', { level: 'C3' }).step(5).snapshot();
  expect(() => boot('snipes', { level: 'Z9', rules: 'dos' }).restore(moment)).toThrow(/does not fit/);
  expect(boot('snipes', { level: 'c3', jenny: 'no' }).restore(moment).tick).toBe(5);
  expect(() => boot('snipes', { level: 'C3' }, { record: true }).restore(moment).reel()).toThrow(/record/);
});

test.each(['wait until solved = 1 within 5', 'expect solved = 1', 'expect event solved'])(
  'shrink says that it cannot keep the meaning of %s',
  async (line) => {
    expectRefusal(
      await scratch({ 'a.reel': `rom move\npress up down\n${line}` }).run('shrink a.reel'),
      /a.reel:3: this cannot be shrunk/,
    );
  },
);

test('a ROM that throws gets status 70 with the tick and the line, and is shrunk', async () => {
  const box = scratch({ 'rom.mjs': FRAGILE, 'a.reel': 'rom fragile\ntype "axb"\nwait 4\ntype "cxd"\nwait 9' });
  for (const command of ['test', 'run', 'stamp'])
    expect(await box.run(`${command} a.reel --rom-module rom.mjs`)).toMatchObject({
      status: 70,
      stderr: expect.stringMatching(/a.reel:4: tick 12: crashed: RangeError: twice\n.*rom.mjs:8/),
    });
  expect((await box.run('shrink a.reel --rom-module rom.mjs')).stdout).toBe('reel 2\nrom fragile\n\npress x*2\n');
  expect((await box.run('test --reporter junit --rom-module rom.mjs')).stdout).toMatch(
    /<error message="a.reel:4[^"]*">a.reel:4/,
  );
});

test.each([
  [['--png', ''], /--png names no file/],
  [['--gif', 'x.mp4'], /--gif writes a .gif file/],
  [['--to', '99'], /--to 99 is past/],
  [['--to', '1', '--to', '2'], /--to is given more than once/],
])('%j gets a warning', async (flags, warning) => {
  expect(await scratch({ 'a.reel': 'rom move\nwait 5' }).run(['run', 'a.reel', ...flags])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(warning),
  });
});

test('- is standard output, and then holds the picture alone', () => {
  const box = scratch({ 'a.reel': 'rom move' });
  expect(bash(box, 'keyreel run a.reel --png a.png && keyreel run a.reel --png - | cmp - a.png').status).toBe(0);
});

test("a file's name cannot forge a line of the report", async () => {
  const { stdout, stderr } = await scratch({
    'a\nok    b.reel': 'rom move\nexpect frame f.png',
    'c\nok    d.reel': 'rom none',
  }).run('test');
  expect(stdout + stderr).not.toMatch(/^ok/m);
  expect(stdout).toContain('0 passed, 2 failed');
});

test('a reel that checks nothing passes, and is listed and counted as that', async () => {
  const box = scratch({
    'a.reel': 'rom move\npress right\nwait 3',
    'b.reel': 'rom move\nwait until moves = 0 within 1',
  });
  expect(await box.run('test')).toMatchObject({
    status: 0,
    stdout: 'EMPTY a.reel: it checks nothing\nok    b.reel\n2 passed, 0 failed, 1 checking nothing\n',
  });
  expect((await box.run('test --json')).json().checkingNothing).toBe(1);
  for (const reporter of ['junit', 'html'])
    expect((await box.run(`test --reporter ${reporter}`)).stdout).toMatch(/hecking nothing|checks nothing/);
});

test("a ROM's sources find their own folders, its helpers may be CommonJS, and without text it refuses to be asked for any", async () => {
  const box = scratch({
    'src/rom.ts': `import { defineRom, hp48sx } from 'keyreel'; import { inner } from './lib/inner'; import helper from './lib/helper.cjs';
      const { dirname } = import.meta;
      const where = [dirname, inner, helper.folder].map(helper.base).join();
      export default defineRom({ name: 'mine', summary: '', machine: hp48sx, options: {}, controls: [],
        probes: { where: { help: '', type: 'text', read: () => where } }, boot: () => ({ stateful: [], tick() {}, describe: () => 0 }) });`,
    'src/lib/inner.ts': 'export const inner = import.meta.filename;',
    'src/lib/helper.cjs':
      "const path = require('node:path'); module.exports = { base: (name) => path.basename(name), folder: __dirname };",
    'a.reel': 'rom mine\nexpect where = "src,inner.ts,lib"',
    'b.reel': 'rom mine\nexpect no text "Error"',
  });
  expect(await box.run('test a.reel --rom-module src/rom.ts')).toMatchObject({ status: 0, stderr: '' });
  expectRefusal(await box.run('test b.reel --rom-module src/rom.ts'), /b.reel:2: mine has no text/);
});

test('a crash in a ROM in TypeScript names its own file and line', () => {
  const box = scratch({
    'rom.ts': `import { defineRom, pc } from 'keyreel'; import { tick } from './tick';
      export default defineRom({ name: 'mine', summary: '', machine: pc, options: {}, controls: [], probes: {},
        boot: () => ({ stateful: [], tick, describe: () => 0 }) });`,
    'tick.ts': "export function tick(): void {\n\n  throw new Error('no more');\n}",
    'a.reel': 'rom mine\nwait 1',
  });
  expect(bash(box, 'keyreel run a.reel --rom-module rom.ts 2>&1').stdout).toMatch(/no more\n +at .*\/tick\.ts:3:9\)/);
});

test('runs that differ only by --set leave their own frames', async () => {
  const box = scratch({ 'a.reel': 'rom move\nexpect moves = 9' });
  const frames = await inTurn(
    [1, 2],
    async (level) => (await box.run(`run a.reel --json --set level=${level}`)).json().failures[0].actual,
  );
  expect(box.bytes(frames[0])).not.toEqual(box.bytes(frames[1]));
});

test('a name is suggested only if it is near', async () => {
  const box = scratch({ 'far.reel': 'rom move\nimport a', 'near.reel': 'rom move\nperss up' });
  expect((await box.run('bench move-rep')).stderr).toContain('did you mean "move-replay"?');
  expect([(await box.run('run far.reel')).stderr, (await box.run('bench sokoban')).stderr].join()).not.toContain(
    'did you mean',
  );
  expect((await box.run('run near.reel')).stderr).toContain('did you mean "press"?');
});
