import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { CLI, expectRefusal, scratch } from '../support/cli';
import { need } from '../support/needs';

const LONG = { 'a.reel': 'rom move\nwait 90000' };
const shell = (box, line) =>
  spawnSync('bash', ['-c', line], {
    cwd: box.folder,
    encoding: 'utf8',
    env: { ...process.env, NODE: process.execPath, CLI },
  });

test('a closed pipe ends the run quietly', () => {
  expect(shell(scratch(LONG), '"$NODE" "$CLI" run a.reel --trace | head -c 8')).toMatchObject({
    stdout: '{"tick":',
    stderr: '',
  });
});

test('a write that runs out of room leaves the old file whole, and nothing else', () => {
  const box = scratch(LONG);
  expectRefusal(shell(box, 'ulimit -f 1; "$NODE" "$CLI" stamp a.reel'), /cannot write a.reel: file too large/);
  expect([readdirSync(box.folder), box.read('a.reel')]).toEqual([['a.reel'], LONG['a.reel']]);
});

test('a full device and a folder that cannot be made each get one message', async (context) => {
  need(context, existsSync('/dev/full') && existsSync('/proc'), '/dev/full or /proc');
  const box = scratch(LONG);
  expectRefusal(shell(box, '"$NODE" "$CLI" run a.reel > /dev/full'), /no space left/);
  expectRefusal(await box.run('run a.reel --png a.reel/a.png'), /cannot write a.reel\/a.png: not a directory/);
  expectRefusal(await box.run('run a.reel --png /proc/none/a.png'), /cannot write/);
});

test('an interrupt during an export leaves whole pictures only', async () => {
  const box = scratch(LONG);
  const child = spawn(process.execPath, [CLI, 'run', 'a.reel', '--frames', 'out', '--scale', '8'], { cwd: box.folder });
  await vi.waitFor(() => expect(box.has('out/frame-000005.png')).toBe(true), 30_000);
  child.kill('SIGINT');
  const [[message], [status]] = await Promise.all([once(child.stderr, 'data'), once(child, 'exit')]);
  expect([String(message), status]).toEqual(['keyreel: interrupted\n', 130]);
  const frames = readdirSync(box.path('out'));
  expect(frames.filter((name) => !name.endsWith('.png'))).toEqual([]);
  expect(frames.length).toBeLessThan(90_000);
  for (const name of frames.slice(-3)) expect(PNG.sync.read(box.bytes(`out/${name}`)).width).toBe(8 * 131);
});
