import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './needs';

/** Makes the scratch folder a TypeScript project with the packed package in it. Other packages are linked, so it needs no network. */
export function installPackage(box) {
  const pack = ['pack', '--ignore-scripts', '--json', '--pack-destination', box.folder];
  const [{ filename }] = JSON.parse(execFileSync('npm', pack, { cwd: ROOT }));
  mkdirSync(box.path('node_modules/keyreel'), { recursive: true });
  execFileSync('tar', ['xzf', box.path(filename), '--strip-components=1', '-C', box.path('node_modules/keyreel')]);
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const name of ['vitest', '@types', ...Object.keys(dependencies)])
    symlinkSync(join(ROOT, 'node_modules', name), box.path(`node_modules/${name}`));
  box.write('package.json', '{"type": "module"}');
  box.write(
    'tsconfig.json',
    '{"compilerOptions": {"strict": true, "module": "nodenext", "outDir": "dist", "skipDefaultLibCheck": true}}',
  );
  const env = { PATH: process.env.PATH, NO_COLOR: '1' };
  const node = (...args) => spawnSync(process.execPath, args, { cwd: box.folder, encoding: 'utf8', env });
  return {
    node,
    keyreel: (args) => node('node_modules/keyreel/dist/keyreel.cjs', ...args.split(' ')),
    tsc: () => node(join(ROOT, 'node_modules/typescript/bin/tsc')),
    vitest: (...flags) => node(join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--exclude', 'dist', ...flags),
  };
}
