// The wall time and the peak memory of one command of the build.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const WEIGH = `if (require('worker_threads').isMainThread)
  process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));`;

export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

export function costOf(args: readonly string[], folder: string): Cost {
  writeFileSync(join(folder, 'weigh.cjs'), WEIGH);
  const began = performance.now();
  spawnSync(process.execPath, ['--require', './weigh.cjs', resolve('dist/keyreel.cjs'), ...args], {
    cwd: folder,
    stdio: 'ignore',
  });
  const seconds = (performance.now() - began) / 1000;
  return { seconds, megabytes: Math.round(Number(readFileSync(join(folder, 'peak'), 'utf8')) / 1024) };
}
