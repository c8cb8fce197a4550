import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/cli';
import { program, ROOT } from '../support/needs';

export const TO_THE_END = 'wait until exit >= 0 within 5s';
export const EXIT = 'mov ax,4C00h | int 21h';

/** Assembles NAME.asm in the folder, with its listing. Line 1 is the `org`, and each `|` begins another. */
export function build(context, box, name, source, { origin = '100h', ending = 'com' } = {}) {
  box.write(`${name}.asm`, `org ${origin}\n${source.replace(/\s*[|\n]\s*/g, '\n')}\n`);
  execFileSync(program(context, 'nasm'), [`${name}.asm`, '-o', `${name}.${ending}`, '-l', `${name}.lst`], {
    cwd: box.folder,
  });
}

/** A folder with a.com, built from this source, and a.reel. */
export function project(context, source, body = TO_THE_END) {
  const box = scratch({ 'a.reel': `rom dos\nset program a.com\n${body}\n` });
  build(context, box, 'a', source);
  return box;
}

/** The number of the line that has this text, as `file:line`. */
export function placeOf(box, text, file = 'a.asm') {
  const lines = box.read(file).split('\n');
  const found = lines.flatMap((line, at) => (line.includes(text) ? at + 1 : []));
  if (found.length !== 1) throw new Error(`${found.length} lines have ${text}`);
  return `${file}:${found[0]}`;
}

export const placesIn = (steps) => steps.map(({ file, line }) => `${file}:${line}`);

export function copyOf(folder, names) {
  return scratch(Object.fromEntries(names.map((name) => [name, readFileSync(join(ROOT, folder, name))])));
}

/** One program with a fault for each of three inputs, from NASM and from MASM 5.1, and a piece of each faulty line. */
export const WORD_COUNTERS = {
  'a NASM .COM': {
    open: () => copyOf('docs/examples/tally', ['tally.asm', 'tally.com', 'tally.lst', 'tally.reel']),
    program: 'tally.com',
    faults: { stack: 'tally.asm:56', pushed: 'tally.asm:44', store: 'tally.asm:18', loop: 'tally.asm:38' },
  },
  'a MASM .EXE': {
    open: () => copyOf('tests/debug/words', ['WORDS.ASM', 'WORDS.EXE', 'WORDS.LST', 'WORDS.MAP']),
    program: 'WORDS.EXE',
    faults: { stack: 'WORDS.ASM:34', pushed: 'WORDS.ASM:17', store: 'WORDS.ASM:58', loop: 'WORDS.ASM:75' },
  },
};

export const typing = (name, text, more = '') =>
  `rom dos\nset program ${name}\ntype "${text}\\n"\nwait until exit = 0 within 5s\n${more}`;

export const firstFailure = async (box, reel = 'a.reel') => (await box.run(`run ${reel} --json`)).json().failures[0];
export const postMortemOf = async (box, reel) => (await firstFailure(box, reel)).postMortem;
export const routinesOf = ({ calls }) => calls.map(({ routine }) => routine);
export const probesOf = async (box, reel = 'a.reel') => (await box.run(`run ${reel} --json`)).json().probes;
export const stepsOf = async (box, words = '') => (await box.run(`debug a.reel --json ${words}`.trim())).jsonLines();
export const wordsOfCommand = (command) => command.replaceAll("'", '').replace('keyreel ', '');
