import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const vector = (name) => join(ROOT, 'tests/vectors', name);

/** Skips the test and says why. In CI nothing may be missing. */
export function need(context, isThere, what) {
  if (isThere) return;
  if (process.env.KEYREEL_NO_SKIPS) throw new Error(`${what} is missing, and no test may be skipped`);
  skip(context, `${what} is absent`);
}

function skip(context, why) {
  console.warn(`skipped "${context.task.name}": ${why}`);
  context.skip(why);
}

/** Other people's files, which stay outside the project. A clone may have none of them, even in CI. */
export function shared(context, name) {
  if (!existsSync(join(ROOT, '../shared'))) skip(context, '../shared is absent');
  const path = join(ROOT, '../shared', name);
  need(context, existsSync(path), `../shared/${name}`);
  return path;
}

export const sample = (context, name) => shared(context, `samples/${name}`);

/** HP's firmware, which only the user can supply. */
export function firmware(context) {
  if (!process.env.KEYREEL_HP48_ROM) skip(context, 'KEYREEL_HP48_ROM is not set');
  return process.env.KEYREEL_HP48_ROM;
}

/** The full path of an installed program, under the first of its names that is there. */
export function program(context, ...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/games'];
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  need(context, path, `the program ${names.join(' or ')}`);
  return path;
}

/** One of ImageMagick's commands. Unrelated programs go by the same plain names, so it is asked whose it is. */
export function imageMagick(context, name) {
  const path = program(context, name);
  const { stdout } = spawnSync(path, ['-version'], { encoding: 'utf8' });
  need(context, stdout?.startsWith('Version: ImageMagick'), `ImageMagick's ${name}`);
  return path;
}
