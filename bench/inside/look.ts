// What it costs to look inside a DOS program: `npm run bench:inside`. It needs nasm.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { costOf } from '../commands/weigh';

const RUNS = 5;
const SHORT_REELS = 1000;
/** It never rests, and calls a routine once in every ten instructions. */
const CALLS = `org 100h
start:  mov di, 1000h
        mov cx, 200
.fill:  call next
        stosw
        loop .fill
        jmp start
next:   mov ax, [seed]
        add ax, ax
        adc ax, 12345
        xor al, ah
        mov [seed], ax
        ret
seed:   dw 1
`;

const folder = mkdtempSync(join(tmpdir(), 'keyreel-'));
const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);
cpSync('docs/examples/lake.asm', join(folder, 'lake.asm'));
cpSync('docs/examples/tally/tally.asm', join(folder, 'tally.asm'));
write('calls.asm', CALLS);
for (const name of ['lake', 'tally', 'calls']) {
  execFileSync('nasm', [`${name}.asm`, '-o', `${name}.com`, '-l', `${name}.lst`], { cwd: folder });
  write(`${name}.reel`, `rom dos\nset program ${name}.com\nwait 10min\nexpect exit = -1\n`);
}
mkdirSync(join(folder, 'suite'));
for (let at = 0; at < SHORT_REELS; at++)
  write(`suite/${at}.reel`, `rom dos\nset program ../tally.com\ntype "reel ${at}\\n"\nwait until exit = 0 within 5s\n`);

const tenMinutes = ['tally', 'calls', 'lake'].flatMap((name) =>
  ['test', 'test --coverage lcov.info', 'debug', 'profile'].map((command) => `${command} ${name}.reel`),
);
for (const command of ['test suite', 'test suite --coverage lcov.info', ...tenMinutes]) {
  const costs = Array.from({ length: RUNS }, () => costOf(command.split(' '), folder)).sort(
    (a, b) => a.seconds - b.seconds,
  );
  const { seconds, megabytes } = costs[RUNS >> 1];
  console.log(`${command}: ${seconds.toFixed(2)} s, ${megabytes} MB`);
}
rmSync(folder, { recursive: true });
