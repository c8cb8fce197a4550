import { expect, test } from 'vitest';
import { writeClass } from '../../bench/grading/class';
import { scratch, weighed } from '../support/cli';
import { program } from '../support/needs';

// biome-ignore format: by cause
const CELLS = {
  NONE: 'passed', WRONG: 'expectation', CRASHES: 'crash', PROTECTED: 'unsupported', EMPTY: 'input', MISSING: 'input',
  HANGS: 'timeout', STOPS: 'timeout', STAYS: 'timeout', FLOODS: 'timeout',
};

test('300 programs by 5 reels each get their due, in bounded memory', (context) => {
  program(context, 'nasm');
  const box = scratch();
  const faults = writeClass(box.folder, 300);
  const run = weighed(box, "test tests --jobs 2 --each program='students/*/SUM.COM' --reporter csv");
  const rows = run.stdout.trim().split('\n').slice(1);
  expect(rows.map((row) => row.split(',').slice(1))).toEqual(
    faults.map((fault) => [...new Array(5).fill(CELLS[fault]), fault === 'NONE' ? '5' : '0']),
  );
  expect(run.megabytes).toBeLessThan(300);
});
