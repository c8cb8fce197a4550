// All that follows from the record of what a run read: what is pruned, overwritten, watched and compared.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { comOf, DO, TO_THE_END } from '../dos/support';
import { binaryFile, STAND_IN } from '../hp48/support';
import { CLI, expectRefusal, scratch } from '../support/cli';
import { PATIENCE } from '../support/tmux';

const dosReel = (program, body = TO_THE_END) => `rom dos\nset program ${program}\n${body}\n`;
const real = (digit) => binaryFile(`33920 000 00000000000${digit} 0`);
const OTHERS = { 'm.reel': 'rom move\nexpect moves = 0', 'n.reel': 'rom move\nexpect moves = 0' };

async function withFrames(box, ...names) {
  const reel = scratch({ 'a.reel': 'rom move' }).path('a.reel');
  for (const name of names) await box.run(['run', reel, name.endsWith('.grob') ? '--grob' : '--png', name]);
  return box;
}

describe.each(['1', '2'])('on %s thread(s)', (jobs) => {
  test('what any reel read is not pruned', async (context) => {
    const box = scratch({
      ...OTHERS,
      image: STAND_IN,
      'a.com': comOf(context, DO.show('ON.PNG')),
      'dos.reel': dosReel('a.com'),
    });
    box.write('hp.reel', 'rom hp48\nset firmware image\nload loaded.grob\nexpect depth = 1');
    await withFrames(box, 'loaded.grob', 'on.png', 'stray.png');
    expect((await box.run(`test --prune --jobs ${jobs} --json`)).json()).toMatchObject({
      passed: 4,
      unusedFrames: ['stray.png'],
    });
    expect(['loaded.grob', 'on.png', 'stray.png'].map(box.has)).toEqual([true, true, false]);
  });

  test('nor overwritten, even if its reel did not get as far, or was left out', async (context) => {
    const box = scratch({
      ...OTHERS,
      'a.com': comOf(context, DO.show('IN.TXT'), 'jmp 0:0'),
      'in.txt': 'input',
      'g.txt': 'golden',
    });
    box.write('z.reel', dosReel('a.com', 'wait 5\nexpect file X like g.txt'));
    for (const flags of ['--out in.txt', '--out g.txt', '--out g.txt --filter m.reel'])
      expectRefusal(await box.run(`test --json ${flags} --jobs ${jobs}`), /this command also reads it/);
    expect([box.read('in.txt'), box.read('g.txt')]).toEqual(['input', 'golden']);
  });
});

test('a frame that a reel elsewhere in the project needs is neither listed nor pruned', async (context) => {
  const box = scratch({
    '.git/HEAD': '',
    'suite/package.json': '{}',
    'suite/a.reel': 'rom move\nexpect moves = 0',
    'other/b.reel': 'rom move\nexpect frame ../suite/lent.png',
    'other/c.reel': 'rom unknown\nexpect frame "../suite/own rom.png" # cannot be parsed',
    'other/d.reel': dosReel('a.com', `set drive ../suite\n${TO_THE_END}`),
    'other/a.com': comOf(context, DO.show('READ.PNG')),
  });
  await withFrames(box, 'suite/lent.png', 'suite/read.png', 'suite/stray.png');
  box.write('suite/own rom.png', box.bytes('suite/lent.png'));
  expect((await box.run('test --prune --json', { cwd: box.path('suite') })).json().unusedFrames).toEqual(['stray.png']);
  expect(readdirSync(box.path('suite')).filter((name) => name.endsWith('.png'))).toEqual([
    'lent.png',
    'own rom.png',
    'read.png',
  ]);
});

describe('--watch', () => {
  /** Its output goes to `tests/log`. Gives the function that waits for one more round, and gives that round's totals. */
  function watching(box, flags = '') {
    box.write('tests/log', '');
    const line = `exec "${process.execPath}" "${CLI}" test tests --watch ${flags} > tests/log 2>&1`;
    const child = spawn('bash', ['-c', line], { cwd: box.folder });
    onTestFinished(() => child.kill() && once(child, 'exit'));
    const rounds = () => box.read('tests/log').split('Watching for changes').slice(0, -1);
    let seen = 0;
    const nextRound = async () => {
      await vi.waitFor(() => expect(rounds()).toHaveLength(seen + 1), PATIENCE);
      // It takes the sizes of listed files a moment after its report.
      await sleep(400);
      return rounds()[seen++].trim().split('\n').at(-1);
    };
    return { nextRound, rounds };
  }

  test('follows a loaded file, a file on C: and a build folder that is made again, and nothing else', async (context) => {
    const program = comOf(context, DO.show('IN.TXT'));
    const box = scratch({
      'build/a.com': program,
      'tests/lister.com': comOf(context, DO.list),
      image: STAND_IN,
      'tests/x': real(1),
    });
    box.write('tests/a.reel', dosReel('../build/a.com', `${TO_THE_END}\nexpect output "good"`));
    box.write('tests/b.reel', 'rom hp48\nset firmware ../image\nload x\nexpect stack.1 = 1');
    box.write('tests/c.reel', dosReel('lister.com'));
    const { nextRound, rounds } = watching(box);
    const after = (change) => {
      change();
      return nextRound();
    };
    expect(await nextRound()).toBe('2 passed, 1 failed');
    expect(await after(() => box.write('build/in.txt', 'good'))).toBe('3 passed, 0 failed');
    expect(await after(() => box.write('build/in.txt', 'poor'))).toBe('2 passed, 1 failed');
    expect(await after(() => box.write('tests/x', real(2)))).toBe('1 passed, 2 failed');
    await after(() => rmSync(box.path('build'), { recursive: true }));
    await after(() => box.write('build/a.com', program));
    expect(await after(() => box.write('build/in.txt', 'good'))).toBe('2 passed, 1 failed');
    expect(await after(() => box.write('tests/new/d.reel', OTHERS['m.reel']))).toBe('3 passed, 1 failed');
    const count = rounds().length;
    box.write('build/unread.txt', 'x');
    box.write('tests/a long name', 'x');
    await sleep(1000);
    expect(rounds()).toHaveLength(count);
  });

  test("follows the sources of a user's ROM, through a slip in them", async () => {
    const rom = `import { defineRom, pc } from 'keyreel'; import { N } from './n';
      export default defineRom({ name: 'mine', summary: '', machine: pc, options: {}, controls: [],
        probes: { n: { help: '', read: () => N } }, boot: () => ({ stateful: [], tick() {}, describe: () => N }) });`;
    const box = scratch({ 'rom.ts': rom, 'n.ts': 'export const N = 1;', 'tests/a.reel': 'rom mine\nexpect n = 2' });
    const { nextRound } = watching(box, '--rom-module rom.ts');
    expect(await nextRound()).toBe('0 passed, 1 failed');
    box.write('n.ts', 'export const N = ;');
    expect(await nextRound()).toContain('cannot load the module');
    box.write('n.ts', 'export const N = 2;');
    expect(await nextRound()).toBe('1 passed, 0 failed');
  });
});

describe('the last pass', () => {
  function withCache(files) {
    const box = scratch(files);
    const cache = box.path('.cache/keyreel/last-pass');
    const env = { XDG_CACHE_HOME: box.path('.cache') };
    return {
      ...box,
      cache,
      run: (args) => box.run(args, { env }),
      kept: () => readdirSync(cache).map((name) => join(cache, name)),
    };
  }
  const printing = (context, text) => comOf(context, DO.print(text));
  const expectDifference = async (box, pattern, reel = 'a.reel') =>
    expect(await box.run(`compare ${reel}`)).toMatchObject({ status: 1, stdout: expect.stringMatching(pattern) });

  test('keeps no copy of the firmware that the environment names', async () => {
    const box = scratch({ 'a.reel': 'rom hp48\nexpect depth = 0', image: STAND_IN });
    const env = { XDG_CACHE_HOME: box.path('.cache'), KEYREEL_HP48_ROM: box.path('image') };
    expect((await box.run('test', { env })).status).toBe(0);
    const kept = readdirSync(box.path('.cache'), { recursive: true }).map((name) =>
      statSync(box.path(`.cache/${name}`)),
    );
    expect(kept.some((stats) => stats.isFile())).toBe(true);
    expect(kept.map(({ size }) => size)).not.toContain(STAND_IN.length);
  });

  test('has every file that the run read, and every name that it saw or missed', async (context) => {
    const box = withCache({ 'go.bat': '@b\n@c', 'b.com': printing(context, 'one'), 'a.reel': dosReel('go.bat') });
    box.write('c.com', comOf(context, DO.show('IN.TXT'), DO.show('LATER')));
    box.write('in.txt', 'first');
    const changes = [
      [() => box.write('b.com', printing(context, 'two')), /here {2}1: two.*there 1: one/s],
      [() => box.write('in.txt', 'second'), /here {2}1: twosecond.*there 1: twofirst/s],
      [() => rmSync(box.path('in.txt')), /here {2}1: two\n.*there 1: twosecond/s],
      [() => box.write('later', '!'), /here {2}1: two!.*there 1: two\n/s],
    ];
    for (const [change, pattern] of changes) {
      expect((await box.run('test')).status).toBe(0);
      expectRefusal(await box.run('compare a.reel'), /has not passed .* with anything else/);
      change();
      await expectDifference(box, pattern);
    }
  });

  test('has a file that was loaded', async () => {
    const box = withCache({
      image: STAND_IN,
      x: real(1),
      'a.reel': 'rom hp48\nset firmware image\nload x\nexpect depth = 1',
    });
    await box.run('test');
    box.write('x', real(2));
    await expectDifference(box, /stack\[0\]: "2" here, "1" there/);
  });

  test('is private, keeps only what is needed, and mends itself', async (context) => {
    const box = withCache({
      'a.com': printing(context, '0'),
      'a.reel': dosReel('a.com'),
      'gone.reel': dosReel('a.com'),
    });
    chmodSync(box.path('a.com'), 0o600);
    await box.run('test');
    expect([box.cache, ...box.kept()].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
    const count = box.kept().length;
    rmSync(box.path('gone.reel'));
    for (const text of '123') {
      box.write('a.com', printing(context, text));
      await box.run('test');
    }
    expect(box.kept()).toHaveLength(count - 1);
    for (const damage of ['{}', '']) {
      for (const path of box.kept()) writeFileSync(path, damage);
      box.write('a.com', printing(context, 'old'));
      expect((await box.run('test')).status).toBe(0);
      box.write('a.com', printing(context, 'new'));
      await expectDifference(box, /there 1: old/);
    }
  });
});
