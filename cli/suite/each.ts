// `test --each`: the files to run a suite for.

import { availableParallelism, homedir } from 'node:os';
import { inFile, lookUp, refuse, unlessRefused } from '../../hardware/rig/base/input-error';
import { grouped } from '../../hardware/rig/base/text';
import type { Option, Setting } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import { placeOf } from '../../hardware/rig/reel/origin';
import { inputNamed, inputsOf } from '../../hardware/rig/reel/overrides';
import { checksNothing, type Reel } from '../../hardware/rig/reel/parse';
import type { Context } from '../host/context';
import { statsOf } from '../host/files';
import { besideReel, displayName } from '../host/paths';
import { loadReel, type ReelFile, type ReelFlags } from '../reels/reels';
import type { Grid } from '../reports/grid';
import type { Task } from './examine';

const MANY_RUNS = 200;
/** Unless more are asked for, since each takes some 70 MB. */
const MOST_THREADS = 3;
const MOST_RUNS = 1_000_000;

/** In order of name. DOS knows no letter case, and so nor do those who hand its programs in. */
export async function matchesOf(pattern: string): Promise<string[]> {
  const { globSync } = await import('glob');
  const whole = pattern.replace(/^~(?=\/)/, homedir());
  return globSync(whole, { nocase: true, posix: true }).sort();
}

/** Nothing for a file that a statement reads. Refuses a name that takes no file. */
function optionNamed({ name, source }: Setting, reel: Reel): Option | undefined {
  if (inputNamed(reel, name) !== undefined) return undefined;
  const inputs = inputsOf(reel).map((input) => [input.toLowerCase(), undefined]);
  const options = Object.entries(reel.rom.options).filter(
    ([, { type, namesFile }]) => type === 'file' || type === 'folder' || namesFile,
  );
  return inFile(`${source}: ${reel.name}`, () =>
    lookUp<Option | undefined>('option for a file', name, Object.fromEntries([...options, ...inputs])),
  );
}

/** The folders that the glob leads into and finds nothing in. Whoever owns one has no row. */
async function foldersWithout(pattern: string, files: readonly string[]): Promise<string[]> {
  const parts = pattern.split('/');
  // With `**`, the folders just below where it starts are taken for the owners'.
  const depth = parts.indexOf('**') + 1 || parts.slice(0, -1).findLastIndex((part) => /[*?[{]/.test(part)) + 1;
  if (depth === 0) return [];
  const homes = new Set(files.flatMap((file) => file.split('/').map((_, at, all) => all.slice(0, at).join('/'))));
  const folders = await matchesOf(parts.slice(0, depth).join('/').replace('**', '*'));
  return folders
    .filter((folder) => !homes.has(folder) && statsOf(folder)?.isDirectory())
    .map(
      (folder) => `${displayName(folder)}: warning: it has no ${parts.slice(depth).join('/') || 'file'}, and so no row`,
    );
}

/** Without one, every program would seem to be wrong. */
function refuseMissingGoldens({ path, reel }: ReelFile): void {
  const missing = reel.files.find(({ name, role }) => role === 'golden' && !statsOf(besideReel(path, name)));
  if (missing)
    refuse(
      `${placeOf(reel.name, missing.origin)}: ${missing.name} is missing; first write it from a correct program, with "keyreel test --update"`,
    );
}

/** A reel that cannot be read is left to fail in each row. */
export async function gridOf(
  context: Context,
  each: Setting,
  paths: readonly string[],
  roms: readonly Rom[],
  flags: ReelFlags,
): Promise<Grid> {
  const loaded: ReelFile[] = [];
  for (const path of paths) unlessRefused(() => loaded.push(loadReel(context, path, roms, flags)));
  for (const file of loaded) refuseMissingGoldens(file);
  const reels = loaded.map(({ reel }) => reel);
  const wantsFolders = reels.map((reel) => optionNamed(each, reel)).some((option) => option?.type === 'folder');
  // A link that leads nowhere counts as a file, so that its row says what is wrong.
  const files = (await matchesOf(each.text)).filter((path) => Boolean(statsOf(path)?.isDirectory()) === wantsFolders);
  if (files.length === 0) refuse(`${each.source}: no ${wantsFolders ? 'folder' : 'file'} matches ${each.text}`);
  if (files.length * paths.length > MOST_RUNS)
    refuse(`${each.source}: ${grouped(files.length)} files would take more than ${grouped(MOST_RUNS)} runs`);
  const empty = reels.filter(checksNothing).map(({ name }) => `${name}: warning: it checks nothing, so all pass it`);
  return { name: each.name, files, reels: paths, warnings: [...empty, ...(await foldersWithout(each.text, files))] };
}

export function tasksOf({ name, files, reels }: Grid): Task[] {
  return files.flatMap((text) => {
    const each = { name, text, source: '--each' };
    return reels.map((path) => ({ path, each }));
  });
}

/** Many runs go to threads from the first, so that this one's heap stays small. A few are left to the suite's own trial. */
export function threadsFor({ length }: readonly Task[]): number | undefined {
  return length < MANY_RUNS ? undefined : Math.min(availableParallelism(), MOST_THREADS);
}
