// A command that is ended, or that ends a process or a thread of its own, leaves nothing behind.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bash, CLI, expectRefusal, scratch } from '../support/cli';
import { PATIENCE } from '../support/tmux';

const reels = (line) => ({ 'a.reel': `rom mine\n${line}`, 'b.reel': `rom mine\n${line}`, 'temp/.keep': '' });

/** A ROM that adds its process to the file `pids` when `isThere` holds as it loads, and then does `next`. */
const romThat = (isThere, next) => `
  import { appendFileSync, existsSync } from 'node:fs';
  import { isMainThread, threadId } from 'node:worker_threads';
  import { defineRom, pc } from 'keyreel';
  if (${isThere}) { appendFileSync('pids', process.pid + ' '); ${next} }
  export default defineRom({ name: 'mine', summary: '', machine: pc, options: {}, controls: [], probes: {},
    boot: () => ({ stateful: [], tick() {}, describe: () => 0 }) });`;

const foldersOf = (box) => readdirSync(box.path('temp')).filter((name) => name.startsWith('keyreel'));

const STALL = 'await new Promise((go) => setTimeout(go, 30000));';

const BY_STATUS = [130, null];
const BY_SIGNAL = [null, 'SIGINT'];

const PLACES = [
  ['the other side of compare', 'compare a.reel --other-module rom.ts', "process.argv.includes('--trace')", BY_STATUS],
  ['a side of bench', `bench a.reel --other-build ${dirname(CLI)}`, "process.argv.includes('--json')", BY_STATUS],
  ['a thread of test', 'test a.reel b.reel --jobs 2', '!isMainThread', BY_SIGNAL],
];
const MOMENTS = [
  ['is loading its module', STALL],
  ['goes on from there', ''],
];

for (const [place, command, isThere, how] of PLACES) {
  test.each(MOMENTS)(`an interrupt while ${place} %s leaves no process and no folder`, async (_, next) => {
    const box = scratch({ ...reels('wait 90000000'), 'rom.ts': romThat(isThere, next) });
    const env = { ...process.env, TMPDIR: box.path('temp') };
    const child = spawn(process.execPath, [CLI, ...command.split(' '), '--rom-module', 'rom.ts'], {
      cwd: box.folder,
      env,
    });
    onTestFinished(() => void child.kill());
    const ending = once(child, 'exit');
    await vi.waitFor(() => expect(box.read('pids')).toMatch(/\d/), PATIENCE);
    child.kill('SIGINT');
    expect(await ending).toEqual(how);
    const states = () => bash(box, 'for pid in $(cat pids); do ps -o stat= -p $pid; done').stdout;
    await vi.waitFor(() => expect(states()).toMatch(/^(Z.*\n)*$/), PATIENCE);
    expect(foldersOf(box)).toEqual([]);
  });
}

test('an interrupt that comes as a module finishes loading is not lost', () => {
  const box = scratch({ ...reels('wait 3'), 'rom.ts': romThat('true', "process.kill(process.pid, 'SIGINT');") });
  const { status, stderr } = bash(box, 'TMPDIR=$PWD/temp keyreel test --jobs 1 --rom-module rom.ts');
  expect([status, stderr, foldersOf(box)]).toEqual([130, 'keyreel: interrupted\n', []]);
});

test('--bail leaves no folder of a thread that was still loading its module', () => {
  // The first thread, which has the first reel, waits until the second is stuck.
  const waitForOther = `if (threadId === 1) while (!existsSync('stuck')) await new Promise(setImmediate);
    else { appendFileSync('stuck', ''); ${STALL} }`;
  const box = scratch({ ...reels('expect frame none.png'), 'rom.ts': romThat('!isMainThread', waitForOther) });
  const { status, stdout } = bash(box, 'TMPDIR=$PWD/temp keyreel test --bail --jobs 2 --rom-module rom.ts');
  expect([status, stdout]).toEqual([1, expect.stringContaining('0 passed, 1 failed')]);
  expect(foldersOf(box)).toEqual([]);
});

test.each(['compare a.reel --other-module rom.ts', 'test --jobs 2'])('%s, left to end, leaves no folder', (command) => {
  const box = scratch({ ...reels('wait 3'), 'rom.ts': romThat('false', '') });
  expect(bash(box, `TMPDIR=$PWD/temp keyreel ${command} --rom-module rom.ts`).status).toBe(0);
  expect(foldersOf(box)).toEqual([]);
});

test('a folder for temporary files that is not there gets one message', () => {
  const box = scratch({ ...reels('wait 3'), 'rom.ts': romThat('false', ''), plain: '' });
  expectRefusal(
    bash(box, 'TMPDIR=$PWD/plain/temp keyreel run a.reel --rom-module rom.ts'),
    /cannot write .*plain\/temp/,
  );
});
