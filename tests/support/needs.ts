import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { parseImage } from '../../hardware/hp48sx/image';
import { modelOf } from '../../hardware/hp48sx/models';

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
export function firmware(context, model = 'SX') {
  const variable = model === 'SX' ? 'KEYREEL_HP48_ROM' : 'KEYREEL_HP48_GX_ROM';
  const path = process.env[variable];
  if (!path) skip(context, `${variable} is not set`);
  if (modelOf(parseImage(readFileSync(path)).revision).name !== model) skip(context, `${variable} names no ${model}`);
  return path;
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
