import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { audit } from '../../cli/search/audit';
import { runEpisode } from '../../cli/search/fuzz';
import { seededPick } from '../../engines/random';
import { configure } from '../../hardware/rig/contract/options';
import { pressLines } from '../../hardware/rig/reel/write';
import { ROMS } from '../../roms/list';
import { expectRefusal, keyreel, scratch } from '../support/cli';
import { imageMagick } from '../support/needs';
import { SELF_CONTAINED } from '../support/rig';

const LEVEL = '8#|#@--$-.#|#6-#|#6-#|8#';
const room = (body) => scratch({ 'room.xsb': LEVEL, 'a.reel': `rom move\nset levels room.xsb\n${body}\n` });
const bodyOf = (reel) => reel.trim().split('\n\n')[1];

test('shrink keeps the failure, and the result runs from another folder', async () => {
  const pick = seededPick(5);
  const keys = Array.from({ length: 3000 }, () => ['up', 'down', 'left', 'right'][pick(4)]);
  const box = room([...pressLines(keys), 'wait 99', 'expect level = 1', 'expect pushes = 0', 'press up'].join('\n'));
  expect((await box.run('shrink a.reel --out deep/short.reel')).status).toBe(0);
  expect(bodyOf(box.read('deep/short.reel'))).toBe('press right*3\nexpect pushes = 0');
  expect((await box.run('run deep/short.reel')).status).toBe(1);
});

test('what would fail with no input at all keeps its actual value', async () => {
  expect(
    bodyOf((await room('press down up right*2 left right\nwait 5\nexpect x = 6').run('shrink a.reel')).stdout),
  ).toBe('press right*2\nexpect x = 6');
});

test('a passing reel and a digest mismatch cannot be shrunk', async () => {
  expectRefusal(await room('press up').run('shrink a.reel'), /it passes/);
  expectRefusal(
    await room(`press up\ncheck ${'0'.repeat(16)} ${'0'.repeat(16)}`).run('shrink a.reel'),
    /a.reel:4: a digest mismatch cannot be shrunk/,
  );
});

test('--against names the first tick and probe that differ', async () => {
  const box = room('press right down right');
  const trace = (await box.run('run a.reel --trace')).stdout;
  const against = (text) => box.spawn('run a.reel --against -', { input: text });
  expect((await against(`\ufeffMy port\r\n${trace.replaceAll('\n', '\r\n')}`)).status).toBe(0);
  expect(await against('{"tick": 1, "x": 2}\n{"tick": 3, "x": 2, "y": 1}')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('a.reel:3: tick 3: y is 2 here and 1 in (standard input):2'),
  });
  expect((await against(trace.split('\n').slice(0, 4).join('\n'))).stdout).toContain('ends here, but the run goes on');
  expect((await against(`${trace}{"tick": 7, "x": 3}`)).stdout).toContain('the run ends here');
  expectRefusal(await against('{"tick": 1, "mvoes": 1}'), /:1: unknown probe "mvoes"/);
  expectRefusal(await box.run('run a.reel --against gone.jsonl'), /cannot read gone.jsonl/);
});

test('fuzz --until saves a short reel, the same for the same seed', async () => {
  const box = room('');
  const run = (out) =>
    box.run(['fuzz', 'move', '--set', 'levels=room.xsb', '--until', 'solved >= 1', '--episodes', '500', '--out', out]);
  expect([(await run('one.reel')).status, (await run('two.reel')).status, box.read('one.reel')]).toEqual([
    0,
    0,
    box.read('two.reel'),
  ]);
  expect((await scratch({ 'one.reel': box.read('one.reel') }).run('run one.reel --json')).json()).toMatchObject({
    passed: true,
    probes: { 'last.moves': 4 },
  });
  expect((await box.run(['fuzz', 'move', '--until', 'moves < 0', '--episodes', '2'])).status).toBe(1);
});

test.each(SELF_CONTAINED.map((rom) => rom.name))('a short seeded fuzz of %s finds nothing', async (name) => {
  expect(await scratch().run(`fuzz ${name} --episodes 4`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/4 episodes, [\d,]{3,} ticks: found nothing/),
  });
});

test("a GIF keeps the machine's time, merges short frames, and ends on the last picture", async (context) => {
  const box = room('wait 32\npress right down*2 right*3\nwait 84');
  await box.run('run a.reel --gif a.gif --png last.png');
  const magick = (name, ...args) => execFileSync(imageMagick(context, name), args, { cwd: box.folder });
  const delays = String(magick('identify', '-format', '%T ', 'a.gif'))
    .trim()
    .split(' ')
    .map(Number);
  expect([delays.length, delays.reduce((a, b) => a + b), Math.min(...delays) >= 2]).toEqual([7, 200, true]);
  expect(magick('convert', 'a.gif', '-coalesce', '-delete', '0--2', 'rgb:-')).toEqual(
    magick('convert', 'last.png', 'rgb:-'),
  );
});

test('a module that is no ROM is refused', async () => {
  const box = scratch({ 'a.mjs': 'export default {}', 'b.mjs': 'this is not code' });
  expectRefusal(await box.run('roms --rom-module a.mjs'), /a.mjs: its default export is not a ROM/);
  expectRefusal(await box.run('roms --rom-module b.mjs'), /b.mjs: cannot load the module/);
  expectRefusal(await keyreel('roms --rom-module gone.mjs'), /cannot read gone.mjs/);
});

test('the fuzzer leaves an episode, and its audit, when its time is up', () => {
  const rom = ROMS.find(({ name }) => name === 'snipes');
  const run = { rom, configuration: configure(rom.options, []), deadline: 0 };
  const moves = [{ kind: 'wait', count: 1e9 }];
  expect([runEpisode(run, moves), audit(run, moves, () => 0)]).toEqual([
    { finding: undefined, moves, ticks: 0 },
    undefined,
  ]);
});
