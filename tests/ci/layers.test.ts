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
    join(ROOT, '.ci/layers.ts'),
    scratch(Object.fromEntries([...tops, ...files])).folder,
  ];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
}

test('an import against the layers, or in a circle of folders though of no files, is named, and no other', () => {
  const wrong = {
    'engines/a.ts': '../hardware/rig/base/x',
    'roms/a.ts': '../tests/x',
    'cli/host/a.ts': '../commands/x',
    'cli/images/a.ts': '../reels/x',
    'cli/unheard-of/a.ts': '../host/x',
    'hardware/rig/base/deep/a.ts': '../../run/x',
    'hardware/pc/a/deep/x.ts': '../../b/y',
    'hardware/pc/b/z.ts': '../c/y',
    'hardware/pc/c/z.ts': '../a/y',
    'roms/game/top.ts': './inner/y',
    'roms/game/inner/x.ts': '../other',
  };
  const right = {
    'cli/commands/a.ts': '../host/x',
    'roms/b.ts': '../engines/x',
    'hardware/pc/d/z.ts': '../a/y',
    'hardware/pc/top.ts': './d/y',
  };
  const { status, stderr } = lint({ ...wrong, ...right });
  expect([status, stderr.match(/^\S+/gm).sort()]).toEqual([1, Object.keys(wrong).sort()]);
  expect(stderr).toContain('cli/host/a.ts imports ../commands/x: commands is not in a layer below host');
  expect(stderr).toMatch(
    /b\/z.ts imports ..\/c\/y: it closes a circle of folders, since .*c\/z.ts .* and .*deep\/x.ts/,
  );
});
