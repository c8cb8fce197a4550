import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { ROOT } from '../support/needs';

function lint(imports) {
  const tops = ['bench', 'cli', 'engines', 'hardware', 'roms'].map((top) => [`${top}/empty.ts`, '']);
  const files = Object.entries(imports).map(([file, from]) => [file, `import type { X } from '${from}';`]);
  const args = [
    '--import',
    'tsx',
    join(ROOT, '.ci/folder-cycles.ts'),
    scratch(Object.fromEntries([...tops, ...files])).folder,
  ];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
}

test('circles of folders are found at every depth, though no file is in one, and one-way folders are not blamed', () => {
  const { status, stderr } = lint({
    'cli/a/deep/x.ts': '../../b/y',
    'cli/b/z.ts': '../c/y',
    'cli/c/z.ts': '../a/y',
    'cli/d/z.ts': '../a/y',
    'roms/game/top.ts': './inner/y',
    'roms/game/inner/x.ts': '../other',
    'hardware/top.ts': './inner/y',
  });
  expect(stderr.match(/^\S+(?= is in a circle)/gm).sort()).toEqual([
    'cli/a',
    'cli/b',
    'cli/c',
    'roms/game/*.ts',
    'roms/game/inner',
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('cli/a/deep/x.ts imports ../../b/y')]);
});
