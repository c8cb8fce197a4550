import { expect, test } from 'vitest';
import { expectRefusal, inTurn, scratch, spawnKeyreel } from '../support/cli';

const EASY = '7#|#@-$-.#|#5-#|7#';
const LOST = '6#|#$@-.#|6#';
const LONG = '30#|#@$25-.#|30#';
const FILES = { 'a.xsb': [EASY, LOST, LONG].join('\n\n') };
const byLevel = (run) => run.jsonLines().sort((one, other) => one.level - other.level);

test('each level gets one line of JSON, the same from one thread or several', async () => {
  const box = scratch(FILES);
  const [alone, shared] = await inTurn([1, 2], (jobs) => box.run(`move solve a.xsb --json --nodes 10 --jobs ${jobs}`));
  expect(byLevel(alone)).toMatchObject([
    { level: 1, result: 'solved', lurd: 'rRR' },
    { level: 2, result: 'unsolvable', lurd: null },
    { level: 3, result: 'gave-up', lurd: null, nodes: 10 },
  ]);
  expect(byLevel(shared)).toEqual(byLevel(alone));
  expect([alone.status, shared.status, alone.stderr]).toEqual([1, 1, '']);
});

test('--reel writes a regression test, which fails when the level changes', async () => {
  const box = scratch(FILES);
  expect((await box.run('move solve a.xsb --level 3 --reel tests/long.reel')).status).toBe(0);
  expect((await box.run('run tests/long.reel --json')).json()).toMatchObject({
    passed: true,
    probes: { 'last.pushes': 26 },
  });
  box.write('a.xsb', [EASY, LOST, EASY].join('\n\n'));
  expect((await box.run('run tests/long.reel')).status).toBe(1);
});

test('a broken level is reported, and the others are still solved', () => {
  const { stdout, stderr, status } = spawnKeyreel('move solve -', { input: `6#|#@$$.#|6#\n\n${EASY}` });
  expect(stderr).toMatch(/:1: level 1 cannot be played/);
  expect(stdout).toBe('level 2: solved, 3 moves, 2 pushes\nrRR\n1 of 2 levels solved\n');
  expect(status).toBe(1);
});

test.for([
  ['--level 4', /no level 4/],
  ['--seconds 0', /seconds above 0/],
  ['--memory 10', /--memory/],
  ['--reel one.reel', /choose one with --level/],
])('%s is refused', async ([flags, message]) => {
  expectRefusal(await scratch(FILES).run(`move solve a.xsb ${flags}`), message);
});
