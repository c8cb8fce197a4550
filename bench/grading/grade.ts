// How long `test --each` takes for a class, and how much memory: `npm run bench:grading -- [STUDENTS...]`. It needs nasm.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { writeClass } from './class';

const WEIGH = `if (require('worker_threads').isMainThread)
  process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));`;
const sizes: number[] = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [300, 3000];

for (const students of sizes) {
  const folder = mkdtempSync(join(tmpdir(), 'keyreel-'));
  writeClass(folder, students);
  writeFileSync(join(folder, 'weigh.cjs'), WEIGH);
  for (const reporter of ['csv', 'html']) {
    const flags = ['--each', 'program=students/*/SUM.COM', '--reporter', reporter, '--out', `marks.${reporter}`];
    const args = ['--require', './weigh.cjs', resolve('dist/keyreel.cjs'), 'test', 'tests', ...flags];
    const began = performance.now();
    spawnSync(process.execPath, args, { cwd: folder, stdio: 'ignore' });
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    const megabytes = Math.round(Number(readFileSync(join(folder, 'peak'), 'utf8')) / 1024);
    const kilobytes = Math.round(readFileSync(join(folder, `marks.${reporter}`)).length / 1024);
    console.log(`${students} students, ${reporter}: ${seconds} s, ${megabytes} MB; the report is ${kilobytes} KB`);
  }
  rmSync(folder, { recursive: true });
}
