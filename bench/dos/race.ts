// Small DOS programs under keyreel and under DOSBox's recompiler, and then an hour of waiting: `npm run bench:dos`. It needs
// nasm, dosbox and bash.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Program, WAITS, WORK } from './programs';

const RUNS = 3;
const KEYREEL: readonly string[] = [process.execPath, resolve('dist/keyreel.cjs'), 'run', 'a.reel'];
const DOSBOX: readonly string[] = ['dosbox', '-conf', 'a.conf', 'A.COM', '-exit'];
const TO_THE_END = 'wait until exit = 0 within 120min';

const folder = mkdtempSync(join(tmpdir(), 'keyreel-'));
const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);
write('a.conf', '[cpu]\ncore=dynamic\ncycles=fixed 2000000\n[mixer]\nnosound=true\n[midi]\nmididevice=none\n');

function prepare({ source, cpu }: Omit<Program, 'does'>, statements: string): void {
  write('a.asm', source.replaceAll('|', '\n'));
  execFileSync('nasm', ['a.asm', '-o', 'A.COM'], { cwd: folder });
  write('a.reel', `rom dos\nset program A.COM\nset cpu ${cpu}\n${statements}\n`);
}

/** Of the processor's time, since DOSBox sleeps. */
function secondsOf(command: readonly string[]): number {
  const env = { ...process.env, HOME: folder, SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'dummy', TIMEFORMAT: '%U %S' };
  const { status, stderr } = spawnSync('bash', ['-c', 'time "$@"', '-', ...command], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  const [user, system] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return user + system;
}

/** The commands run by turns. */
function mediansOf(...commands: (readonly string[])[]): number[] {
  const rounds = Array.from({ length: RUNS }, () => commands.map(secondsOf));
  return commands.map((_, at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[RUNS >> 1]);
}

try {
  prepare({ source: 'ret', cpu: '80186' }, TO_THE_END);
  const starts = mediansOf(KEYREEL, DOSBOX);
  for (const program of WORK) {
    prepare(program, TO_THE_END);
    const [ours, theirs] = mediansOf(KEYREEL, DOSBOX).map((seconds, at) => seconds - starts[at]);
    console.log(`${program.does}: ${ours.toFixed(2)} s, ${(theirs / ours).toFixed(1)}x DOSBox`);
  }
  for (const program of WAITS) {
    prepare(program, 'wait 60min\nexpect exit = -1');
    console.log(`${program.does}, for an hour on the ${program.cpu}: ${mediansOf(KEYREEL)[0].toFixed(1)} s`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
