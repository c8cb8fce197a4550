import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { memoryHost } from '../../hardware/rig/memory-host';
import { Playback } from '../../hardware/rig/playback';
import { scratch } from '../support/cli';
import { program } from '../support/needs';
import { reelOf } from '../support/rig';

export const PROGRAMS = join(import.meta.dirname, 'programs');

export function assembleFile(context, path) {
  const box = scratch();
  execFileSync(program(context, 'nasm'), ['-f', 'bin', '-i', `${PROGRAMS}/`, '-o', box.path('out'), path]);
  return box.bytes('out');
}

/** A .COM file. `|` parts instructions as a new line does. */
export const assemble = (context, source) =>
  assembleFile(context, scratch({ 'a.asm': `org 100h\n${source.replaceAll('|', '\n')}` }).path('a.asm'));

export const hostWith = (files) =>
  memoryHost(new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));

export function start(body, files) {
  return new Playback(
    reelOf(/^rom /m.test(body) ? body : `rom dos\nset program ${Object.keys(files)[0]}\n${body}`),
    hostWith(files),
  );
}

/** Plays a reel on the first of these files. */
export function run(body, files) {
  const playback = start(body, files);
  playback.runTo();
  return { program: playback.session.program, failures: playback.failures().map(({ message }) => message) };
}
