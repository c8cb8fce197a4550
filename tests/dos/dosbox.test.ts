// Programs of our own try each family of calls, errors included, here and under DOSBox.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli';
import { program } from '../support/needs';
import { assembleFile, PROGRAMS, run } from './support';

const FAMILIES = ['handles', 'folders', 'fcbs', 'process', 'system', 'video'];
const CONFIGURATION =
  '[cpu]\ncycles=fixed 50000\n[dos]\nxms=false\nems=false\numb=false\n[mixer]\nnosound=true\n[midi]\nmididevice=none\n';

/** DOSBox's line, and ours, where it departs from MS-DOS. docs/2-reference/dos.md lists these. */
const DIFFERENCES = {
  'records: 0005 0003': 'records: 0002 0003',
  'open in no such mode: 0005': 'open in no such mode: 000C',
  'and gone: 0000': 'band gone: 0000',
};

test('the BIOS and DOS give the output and files that DOSBox does', (context) => {
  const box = scratch({ 'dosbox.conf': CONFIGURATION });
  execFileSync(program(context, 'bcc'), ['-ansi', '-Md', join(PROGRAMS, 'words.c'), '-o', box.path('words')]);
  const lines = ['@echo off', ...FAMILIES.map((name) => `${name} > ${name}.out`), 'set name=list.txt'];
  const files = {
    'ALL.BAT': [...lines, 'words %name% two < input.txt > words.out', 'echo done>> words.out', ''].join('\r\n'),
    'INPUT.TXT': 'first\r\nsecond\r\n',
    'WORDS.COM': box.bytes('words'),
    ...Object.fromEntries(
      FAMILIES.map((name) => [`${name.toUpperCase()}.COM`, assembleFile(context, join(PROGRAMS, `${name}.asm`))]),
    ),
  };
  for (const [name, content] of Object.entries(files)) box.write(`c/${name}`, content);
  execFileSync(
    program(context, 'dosbox'),
    ['-conf', 'dosbox.conf', '-c', 'mount c c', '-c', 'c:', '-c', 'call all', '-c', 'exit'],
    {
      cwd: box.folder,
      env: { ...process.env, HOME: box.folder, SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'dummy' },
      stdio: 'ignore',
      timeout: 30_000,
      killSignal: 'SIGKILL',
    },
  );

  const ours = run('wait until exit = 0 within 20s', files);
  const linesOf = (bytes) => Buffer.from(bytes).toString('latin1').split('\r\n');
  const theirs = (name) => linesOf(box.bytes(`c/${name}`)).map((line) => DIFFERENCES[line] ?? line);
  const made = readdirSync(box.path('c')).filter((name) => !(name in files));
  expect(ours.failures).toEqual([]);
  expect(made).toEqual(expect.arrayContaining(['MADE.TXT', 'MOVED.TXT', 'REC.OLD', 'LIST.TXT', 'VIDEO.OUT']));
  expect(Object.fromEntries([...ours.program.written()].map(([name, bytes]) => [name, linesOf(bytes)]))).toEqual(
    Object.fromEntries(made.map((name) => [name, theirs(name)])),
  );
});
