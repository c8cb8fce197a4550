import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { comOf, DO } from '../dos/support';
import { expectRefusal, scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import { ROOT } from '../support/needs';

const { 'lamps.ts': LAMPS, 'lamps.reel': LAMPS_REEL } = examplesIn('docs/2-reference/library.md');
const NAMED = { 'package.json': '{"keyreel": {"romModule": "lamps.ts"}}' };

/** Runs the command that a report ends with. */
const follow = (box, { stdout }) => box.run(/^\s*next: keyreel (.*)/m.exec(stdout)[1]);

/** Prints a line, writes it to OUT.TXT, and ends. */
function printer(line) {
  const text = `${line}\r\n`;
  const [name, message] = [0x124, 0x12c].map((address) => [address & 0xff, address >> 8]);
  const write = [0xb4, 0x40, 0xb9, text.length, 0, 0xba, ...message, 0xcd, 0x21];
  const create = [0xb4, 0x3c, 0x31, 0xc9, 0xba, ...name, 0xcd, 0x21, 0x93];
  const code = [0xbb, 1, 0, ...write, ...create, ...write, 0xcd, 0x20, 0x90];
  return Buffer.concat([Buffer.from(code), Buffer.from(`OUT.TXT\0${text}`)]);
}

describe('from a failing suite, the printed command leads to', () => {
  test.for([
    [
      'the first wrong field',
      ['state.cursor++', 'state.cursor += 2'],
      /tick 3 is the first.*"press enter right\*3 enter"\n {2}cursor: 2 here, 1 there/,
    ],
    [
      'the first wrong pixel',
      ['PITCH, 38', 'PITCH, 39'],
      /tick 0 is the first.*\n {2}the game's state is the same\n {2}picture: it differs in/,
    ],
  ])('%s of a ROM', async ([, [right, wrong], report]) => {
    const box = scratch({ ...NAMED, 'lamps.ts': LAMPS, 'lamps.reel': LAMPS_REEL });
    expect([(await box.run('stamp lamps.reel')).status, (await box.run('test')).status]).toEqual([0, 0]);
    box.write('lamps.ts', LAMPS.replace(right, wrong));
    const compared = await follow(box, await box.run('test'));
    expect(compared).toMatchObject({ status: 1, stdout: expect.stringMatching(report) });
  });

  test("the lines of a DOS program's screen, output and files that differ", async () => {
    const box = scratch({
      'A.COM': printer('total 12'),
      'a.reel': 'rom dos\nset program A.COM\nwait 3\nexpect output "total 12"',
    });
    expect((await box.run('test')).status).toBe(0);
    box.write('A.COM', printer('total 13'));
    const { status, stdout } = await follow(box, await box.run('test'));
    expect(status).toBe(1);
    for (const part of ['screen', 'output', 'OUT.TXT'])
      expect(stdout).toMatch(new RegExp(`${part}:\n.*total 1[23].*\n.*total 1[23]`));
  });
});

test('what differs at the end is named too, with a crash that comes after the first difference', async (context) => {
  const program = (text, ...end) => comOf(context, DO.print(text), DO.key, ...end);
  const box = scratch({
    'A.COM': program('a', DO.remove('DATA'), 'jmp 0:0'),
    'B.COM': program('b'),
    DATA: '',
    'a.reel': 'rom dos\nset program A.COM\nwait 3\npress x\nwait 3',
  });
  const { stdout } = await box.run('compare a.reel --other-set program=B.COM');
  expect(stdout).toMatch(/tick 1 is the first.*later here, the program crashed at 0000:0000/s);
  expect(stdout).toMatch(/removed\[0\], at the end: "DATA" here, nothing there/);
  expect(stdout).not.toContain('output.digest, at the end');
});

test('another build, module or option is the other side', async () => {
  const box = scratch({
    'lamps.ts': LAMPS,
    'old.ts': LAMPS.replace('<= 1 ?', '<= 0 ?'),
    'lamps.reel': LAMPS_REEL,
    'move.reel': 'rom move\npress right',
  });
  expect((await box.run('compare lamps.reel --rom-module lamps.ts --other-module old.ts --json')).json()).toMatchObject(
    {
      same: false,
      tick: 1,
      fields: [{ path: 'lit[1]', here: false, there: true }],
    },
  );
  expect((await box.run('compare move.reel --other-set level=2 --json')).json()).toMatchObject({
    same: false,
    tick: 0,
  });
  cpSync(join(ROOT, 'dist'), box.path('other/dist'), { recursive: true });
  expect(await box.run('compare move.reel --other-build other')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('the same'),
  });
  expectRefusal(await box.run('compare move.reel'), /name the other side/);
  expectRefusal(await box.run('compare move.reel --other-build .'), /no built keyreel/);
});

test('every report shows what was there, and the next step', async () => {
  const box = scratch({ 'a.reel': 'rom snipes\nwait 3\nexpect lives = 1' });
  for (const reporter of ['text', 'junit', 'html', 'json']) {
    const { stdout } = await box.run(`test --reporter ${reporter}`);
    for (const part of ['keyreel web a.reel', 'Hives', 'score']) expect(stdout, reporter).toContain(part);
  }
  const [failure] = (await box.run('test --json')).json().reels[0].failures;
  expect([failure.probes.lives, box.has(failure.actual)]).toEqual([5, true]);
});

test('run --events prints a line for each', async () => {
  const box = scratch({ 'a.reel': 'rom move\nset levels a.xsb\npress right', 'a.xsb': '6#|#@-$.#|6#' });
  expect((await box.run('run a.reel --events')).jsonLines()).toEqual([
    { tick: 0, event: 'start', args: [1] },
    { tick: 1, event: 'moved', args: ['r'] },
  ]);
});

describe('a ROM in TypeScript', () => {
  test('has its own lines in a stack trace', async () => {
    const source = LAMPS.replace('if (key === ENTER) {', "if (key === ENTER) { throw new Error('planted');");
    const line = source.split('\n').findIndex((text) => text.includes('planted')) + 1;
    const { status, stderr } = scratch({ 'lamps.ts': source, 'a.reel': LAMPS_REEL }).spawn(
      'run a.reel --rom-module lamps.ts',
    );
    expect([status, stderr]).toEqual([70, expect.stringContaining(`lamps.ts:${line}:`)]);
  });

  test.for([
    ['nondeterministic', ['state.cursor++', 'state.cursor += Math.random() < 0.5 ? 1 : 0']],
    ['unlisted-state', ['this.stateful = [this.state]', 'this.stateful = []']],
  ])('that is %s is found out by fuzz', async ([kind, [right, wrong]]) => {
    const { status, stdout } = await scratch({ ...NAMED, 'lamps.ts': LAMPS.replace(right, wrong) }).run(
      'fuzz lamps --episodes 50 --json',
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining(kind)]);
  });

  test('that breaks an invariant early, for one seed in a hundred, is found out by fuzz', async () => {
    const box = scratch({
      'rare.ts': `import { defineRom, hp48sx, integerOption, seededRandom } from 'keyreel';
        export default defineRom({ name: 'rare', summary: '', machine: hp48sx, probes: {}, controls: [{ keys: ['up'], does: '' }],
          options: { seed: integerOption('', 1, 1000000, 1) },
          boot: (_, { seed }) => { const state = { ticks: 0, isBad: seededRandom(seed).below(2000) < 17 };
            return { state, stateful: [state], tick() { state.ticks++; }, describe: () => state }; },
          invariants: { 'all is well': ({ state }) => !(state.isBad && state.ticks === 20) } });`,
    });
    expect((await box.run('fuzz rare --rom-module rare.ts --ticks 25 --episodes 1000')).stdout).toContain(
      'all is well',
    );
  });

  test('goes into the page that is published', async () => {
    const box = scratch({ 'lamps.ts': LAMPS });
    expect((await box.run('web --rom-module lamps.ts --out site')).status).toBe(0);
    expect(readFileSync(box.path('site/page.js'), 'utf8')).toContain('Put out all the lamps');
    expect((await box.run('web --out site')).status).toBe(0);
  });
});
