// Comparisons that have to run whole benchmarks.

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal, scratch } from '../support/cli';
import { ROOT } from '../support/needs';

test('bench --compare fails on a real slowdown', async () => {
  const box = scratch({ 'a.reel': 'rom move\npress up' });
  const [result] = (await box.run('bench a.reel --json')).json().results;
  box.write('fast.json', JSON.stringify({ results: [{ ...result, best: result.best * 1e6 }] }));
  expect(await box.run('bench a.reel --compare fast.json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('SLOWER'),
  });
  expectRefusal(await box.run('bench ray-trace --compare fast.json'), /has no result for/);
});

test('another build that does other work fails the comparison', async () => {
  const box = scratch();
  cpSync(join(ROOT, 'dist'), box.path('other/dist'), { recursive: true });
  box.write('other/dist/main.cjs', box.read('other/dist/main.cjs').replace(/(Math.imul\(sum\d*), 31\)/, '$1, 37)'));
  const result = await box.run('bench puck-decay --other-build other --json');
  expect([result.status, result.json().results]).toMatchObject([1, [{ checksumChanged: true, slower: false }]]);
  expectRefusal(await box.run('bench --threshold 5'), /needs --other-build/);
  expectRefusal(await box.run('bench --other-build other --threshold many'), /percentage/);
});
