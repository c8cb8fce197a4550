import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const vector = (name) => join(ROOT, 'tests/vectors', name);

/** Skips the test and says why. In CI nothing may be missing. */
export function need(context, isThere, what) {
  if (isThere) return;
  if (process.env.KEYREEL_NO_SKIPS) throw new Error(`${what} is missing, and no test may be skipped`);
  console.warn(`skipped "${context.task.name}": ${what} is absent`);
  context.skip(`${what} is absent`);
}

/** Other people's files, which stay outside the project. */
export function sample(context, name) {
  const path = join(ROOT, '../shared/samples', name);
  need(context, existsSync(path), '../shared/samples');
  return path;
}

/** The full path of an installed program. */
export function program(context, name) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/games'];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  need(context, path, `the program ${name}`);
  return path;
}
