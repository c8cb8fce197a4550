// The package as a user gets it, in an empty TypeScript project, with the examples from the docs.

import { expect, test } from 'vitest';
import { seededPick } from '../../engines/random';
import { pressLines } from '../../hardware/rig/reel/write';
import { scratch } from '../support/cli';
import { examplesIn } from '../support/docs';
import { installPackage } from '../support/package';
import { SELF_CONTAINED } from '../support/rig';

const EXAMPLES = Object.assign({}, ...['library', 'pc'].map((page) => examplesIn(`docs/2-reference/${page}.md`)));

const keysIn = (reel) =>
  [...reel.matchAll(/^(?:press|hold) (.*)/gm)]
    .flatMap(([, keys]) => keys.split(' '))
    .reduce((sum, key) => sum + Number(key.split('*')[1] ?? 1), 0);

test('the examples type-check and run, and a bug planted in the ROM is found and shrunk', () => {
  const box = scratch({
    ...EXAMPLES,
    'buggy.ts': EXAMPLES['lamps.ts'].replace('state.lit.length - 1', 'state.lit.length'),
    'reel.test.ts': `import 'keyreel/vitest';\nimport { expect, test } from 'vitest';\nimport lamps from './lamps.js';
      test('reels', () => { expect('lamps.reel').toPassAsReel({ roms: [lamps] }); expect('bad.reel').not.toPassAsReel(); });`,
    'updated.test.ts': `import 'keyreel/vitest';\nimport { expect, test } from 'vitest';
      test('a frame of a reel', () => expect('framed.reel').toPassAsReel());`,
    'framed.reel': 'rom move\nexpect frame framed.png',
    'bad.reel': 'rom move\nexpect moves = 1',
  });
  const { node, keyreel, tsc, vitest } = installPackage(box);
  expect(EXAMPLES['lamps.ts'].split('\n').length).toBeLessThan(100);
  expect(tsc()).toMatchObject({ stdout: '', status: 0 });

  expect(node('dist/search.js').stdout).toBe('solved in 6 moves\n');
  expect(node('dist/harbour.js').stdout).toContain('Fair winds.');
  for (const module of ['dice', 'hello'])
    expect(keyreel(`fuzz ${module} --episodes 5 --rom-module ${module}.ts`).status).toBe(0);
  expect(vitest('frame').stderr).toContain('the file is missing');
  expect([vitest('--update').status, vitest().status]).toEqual([0, 0]);
  box.write('frame.test.ts', EXAMPLES['frame.test.ts'].replace("'right*2'", "'right*2 left'"));
  expect(vitest('frame').stderr).toMatch(/differs in 10 pixels/);

  box.write('again.reel', EXAMPLES['lamps.reel']);
  expect(keyreel('test lamps.reel again.reel --jobs 2 --rom-module dist/lamps.js').stdout).toContain('2 passed');
  expect(keyreel('fuzz lamps --episodes 20 --rom-module dist/lamps.js')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('found nothing'),
  });
  expect(keyreel('fuzz lamps --episodes 20 --rom-module dist/buggy.js --out found.reel').status).toBe(1);
  expect(keyreel('run found.reel --rom-module dist/buggy.js').stdout).toContain(
    'expected that the cursor is on a lamp',
  );

  const pick = seededPick(3);
  const keys = Array.from({ length: 5000 }, () => ['left', 'right', 'enter', 'up'][pick(4)]);
  box.write('long.reel', ['rom lamps', ...pressLines(keys), 'expect invariants'].join('\n'));
  expect([
    keysIn(box.read('long.reel')),
    keysIn(keyreel('shrink long.reel --rom-module dist/buggy.js').stdout),
  ]).toEqual([5000, 5]);
});

test('init and then test pass for every ROM that needs no firmware, with no terminal', () => {
  const { keyreel } = installPackage(scratch());
  for (const { name } of SELF_CONTAINED) expect(keyreel(`init ${name}`)).toMatchObject({ status: 0, stderr: '' });
  expect(keyreel('test')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^5 passed, 0 failed\n$/m) });
  expect(keyreel('test move.reel --each levels=node_modules/keyreel/levels/*.sok').stdout).toMatch(/sok +passed +1\n$/);
});
