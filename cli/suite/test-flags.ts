// What `keyreel test` is asked to do.

import { resolve } from 'node:path';
import { refuse } from '../../hardware/rig/base/input-error';
import type { Setting } from '../../hardware/rig/contract/options';
import type { UpdateScope } from '../../hardware/rig/record/update';
import type { Context } from '../host/context';
import { isFolder } from '../host/folders';
import { STANDARD_STREAM } from '../host/paths';
import { checkClaim, OUTPUT } from '../host/safe-write';
import type { ReelFlags } from '../reels/reels';
import { TRACEFILE } from '../reports/coverage';
import { setFlags } from '../reports/next-step';
import type { SuiteSettings } from './suite';

export const REPORTERS = ['text', 'json', 'junit', 'html', 'csv'] as const;

export interface TestFlags extends ReelFlags {
  readonly update?: boolean;
  readonly updateAll?: boolean;
  readonly prune?: boolean;
  readonly set?: readonly Setting[];
  /** Its text is a glob. */
  readonly each?: Setting;
  readonly filter?: string;
  readonly shard?: { readonly index: number; readonly count: number };
  readonly jobs?: number;
  readonly bail?: boolean;
  readonly watch?: boolean;
  readonly reporter: (typeof REPORTERS)[number];
  readonly out?: string;
  readonly coverage?: string;
  readonly failures: string;
  readonly romModule?: readonly string[];
}

function updateScopeOf({ update, updateAll }: TestFlags): UpdateScope | undefined {
  if (updateAll) return 'all';
  return update ? 'pictures' : undefined;
}

/** The flags with which a reel is tried again. */
export function repeatedFlags({ update, updateAll, set = [] }: TestFlags): string[] {
  return [...(updateAll ? ['--update-all'] : []), ...(update && !updateAll ? ['--update'] : []), ...setFlags(set)];
}

export function refuseMisuse(context: Context, paths: readonly string[], flags: TestFlags): void {
  if (paths.includes(STANDARD_STREAM) && updateScopeOf(flags)) refuse('a reel on standard input cannot be updated');
  if (paths.includes(STANDARD_STREAM) && flags.each) refuse('a reel on standard input cannot be run for each file');
  if (flags.set?.some(({ name }) => name.toLowerCase() === flags.each?.name.toLowerCase()))
    refuse(`--set and --each both give ${flags.each?.name}`);
  if (flags.prune && !isWhole(paths, flags))
    refuse('--prune needs every reel to be run: name folders, without --filter or --shard');
  if (flags.out && flags.reporter === 'text') refuse('--out needs --reporter json, junit, html or csv');
  if (
    flags.coverage !== undefined &&
    [STANDARD_STREAM, flags.out].some((path) => path && resolve(path) === resolve(flags.coverage as string))
  )
    refuse('--coverage needs a file of its own');
  if (flags.out) checkClaim(context, flags.out, OUTPUT);
  if (flags.coverage !== undefined) checkClaim(context, flags.coverage, TRACEFILE);
}

export function isWhole(paths: readonly string[], { filter, shard }: TestFlags): boolean {
  return paths.every(isFolder) && filter === undefined && !shard;
}

export function settingsOf(flags: TestFlags, isRepeat: boolean): SuiteSettings {
  const { failures: failuresFolder, maxTicks, allow, set, jobs, bail, romModule: romModules } = flags;
  const examination = {
    update: updateScopeOf(flags),
    failuresFolder,
    maxTicks,
    allow,
    set,
    countsCoverage: flags.coverage !== undefined,
  };
  return { examination, jobs, bail, romModules, isRepeat };
}
