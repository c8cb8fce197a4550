// How long `test --each` takes for a class, and how much memory: `npm run bench:grading -- [STUDENTS...]`. It needs nasm.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { costOf } from '../commands/weigh';
import { writeClass } from './class';

const sizes: number[] = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [300, 3000];

for (const students of sizes) {
  const folder = mkdtempSync(join(tmpdir(), 'keyreel-'));
  writeClass(folder, students);
  for (const reporter of ['csv', 'html']) {
    const flags = ['--each', 'program=students/*/SUM.COM', '--reporter', reporter, '--out', `marks.${reporter}`];
    const { seconds, megabytes } = costOf(['test', 'tests', ...flags], folder);
    const kilobytes = Math.round(readFileSync(join(folder, `marks.${reporter}`)).length / 1024);
    console.log(
      `${students} students, ${reporter}: ${seconds.toFixed(1)} s, ${megabytes} MB; the report is ${kilobytes} KB`,
    );
  }
  rmSync(folder, { recursive: true });
}
