// A class of students for `test --each`, with five reels. It needs nasm.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const SOURCE: string = resolve('bench/grading/sum.asm');

/** Of each hundred students, how many have this fault. The first seven are definitions in sum.asm. */
const FAULTS = { WRONG: 10, HANGS: 4, STOPS: 3, STAYS: 3, FLOODS: 1, CRASHES: 4, PROTECTED: 1, EMPTY: 2, MISSING: 2 };

export type Fault = keyof typeof FAULTS | 'NONE';

const HUNDRED: readonly Fault[] = Object.entries(FAULTS).flatMap(([fault, count]) => new Array(count).fill(fault));
const QUESTIONS: readonly (readonly [number, number])[] = [
  [2, 3],
  [10, 20],
  [999, 1],
  [7, 8],
  [40, 2],
];

export function assembleSum(folder: string, fault: Fault): Uint8Array {
  const path = join(folder, `${fault}.COM`);
  execFileSync('nasm', [`-D${fault}`, '-o', path, SOURCE]);
  return readFileSync(path);
}

/** Gives each student's fault, in the order of their folders. No two programs have the same bytes. */
export function writeClass(folder: string, students: number): Fault[] {
  mkdirSync(join(folder, 'tests'));
  writeFileSync(join(folder, 'tests/start.steps'), 'rom dos\nwait until text "Numbers?" within 5s\n');
  for (const [at, [a, b]] of QUESTIONS.entries()) {
    const body = `type "${a} ${b}\\n"\nwait until exit = 0 within 10s\nexpect output matching /^Sum = ${a + b}$/\n`;
    writeFileSync(join(folder, `tests/${at + 1}.reel`), `include start.steps\n${body}`);
  }
  const programs = new Map<Fault, Uint8Array>();
  return Array.from({ length: students }, (_, student) => {
    // 37 and 100 have no common factor, so the faults are spread out.
    const fault = HUNDRED[(37 * student) % 100] ?? 'NONE';
    const home = join(folder, 'students', String(student).padStart(5, '0'));
    const program = programs.get(fault) ?? assembleSum(folder, fault);
    programs.set(fault, program);
    mkdirSync(home, { recursive: true });
    if (fault === 'MISSING') symlinkSync('gone', join(home, 'SUM.COM'));
    else writeFileSync(join(home, 'SUM.COM'), fault === 'EMPTY' ? '' : Buffer.concat([program, Buffer.from(home)]));
    return fault;
  });
}
