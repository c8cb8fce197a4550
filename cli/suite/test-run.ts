// One round of `keyreel test`: choose the reels, run them, write what was accepted and report.

import { InputError, refuse } from '../../hardware/rig/base/input-error';
import type { Setting } from '../../hardware/rig/contract/options';
import type { Rom } from '../../hardware/rig/contract/rom';
import type { UpdateScope } from '../../hardware/rig/record/update';
import { ROMS } from '../../roms/list';
import type { Context } from '../host/context';
import { keepHeapsSmall } from '../host/engine';
import { findReels, isFolder } from '../host/folders';
import { interruptibly } from '../host/interrupt';
import { displayName, STANDARD_STREAM } from '../host/paths';
import { checkClaim, OUTPUT, removeFile, writeFile } from '../host/safe-write';
import { LastPasses } from '../passes/last-pass';
import { withoutParts } from '../reels/included';
import { newReadings, protect, type Readings } from '../reels/readings';
import type { ReelFlags } from '../reels/reels';
import { loadRoms, modulesOf } from '../reels/rom-modules';
import { csvReport } from '../reports/csv';
import type { Grid } from '../reports/grid';
import { htmlReport } from '../reports/html';
import { junitReport } from '../reports/junit';
import { commandLine, nextStep, setFlags } from '../reports/next-step';
import { jsonReport, printTextReport } from '../reports/plain';
import type { ReelResult } from '../reports/result';
import type { Summary } from '../reports/summary';
import { gridOf, KeptResult, matchesOf, tasksOf, threadsFor } from './each';
import { namedByOthers } from './other-reels';
import { runSuite, type SuiteSettings } from './suite';
import { unusedFrameClaim, unusedFrames } from './unused-frames';
import { acceptUpdates } from './updates';
import { broughtUpToDate, nextChange } from './watch';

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
  readonly failures: string;
  readonly romModule?: readonly string[];
}

const REPORTS = { json: jsonReport, junit: junitReport, html: htmlReport, csv: csvReport };

function updateScopeOf({ update, updateAll }: TestFlags): UpdateScope | undefined {
  if (updateAll) return 'all';
  return update ? 'pictures' : undefined;
}

/** The flags with which a reel is tried again. */
function repeatedFlags({ update, updateAll, set = [] }: TestFlags): string[] {
  return [...(updateAll ? ['--update-all'] : []), ...(update && !updateAll ? ['--update'] : []), ...setFlags(set)];
}

function chooseReels(found: readonly string[], { filter, shard }: TestFlags): string[] {
  const matching = found.filter((path) => path.toLowerCase().includes(filter?.toLowerCase() ?? ''));
  if (matching.length === 0) refuse(`no reel has "${filter}" in its path`);
  return shard ? matching.filter((_, at) => at % shard.count === shard.index - 1) : matching;
}

/** Remembers the reels that passed as they stand, and gives each of the others its next step. */
async function withNextSteps(
  context: Context,
  results: readonly ReelResult[],
  roms: readonly Rom[],
  flags: TestFlags,
): Promise<ReelResult[]> {
  const passes = flags.set ? undefined : await LastPasses.open(context, modulesOf(context, roms));
  passes?.remember(results.filter(({ status }) => status === 'passed'));
  return results.map((result) => {
    const { path, status, cause, failures, programOption, rom } = result;
    if (status === 'passed') return result;
    // No command can mend the input, so the step is to try this reel again.
    if (cause === 'input') return { ...result, next: commandLine('test', path, repeatedFlags(flags), flags) };
    const situation = {
      path,
      kinds: result.isFault ? (['crash'] as const) : failures.map(({ kind }) => kind),
      hasPassedBefore: passes?.before(path) !== undefined,
      programOption,
      isOwnRom: !ROMS.some(({ name }) => name === rom),
    };
    return { ...result, next: nextStep(situation, flags) };
  });
}

function report(context: Context, summary: Summary, { reporter, out }: TestFlags): void {
  // What is wrong with a file that many runs share is said once.
  const said = new Set<string>(summary.grid?.warnings);
  for (const { each, status, error, isFault, failures, warnings } of summary.results) {
    for (const text of warnings) said.add(text);
    if (error) said.add(each !== undefined && failures.length > 0 ? `${displayName(each)}: ${error}` : error);
    if (status === 'error') context.status.note(isFault ? 'fault' : 'badInput');
    else context.status.note(status);
  }
  for (const text of said) context.output.warn(text);
  if (out === STANDARD_STREAM) context.output.reserveStandardOutput();
  if (reporter === 'text' || out) printTextReport(context, summary);
  if (reporter !== 'text') writeFile(context, out ?? STANDARD_STREAM, REPORTS[reporter](summary));
}

/** What a round has read, as far as it got. */
interface Round {
  /** The reels, and the files of `--each`. */
  found: readonly string[];
  modules: Readings;
  readonly readings: Readings[];
  /** Whether this process has run the suite before. */
  readonly isRepeat: boolean;
}

const newRound = (isRepeat: boolean): Round => ({ found: [], modules: newReadings(), readings: [], isRepeat });

function refuseMisuse(context: Context, paths: readonly string[], flags: TestFlags): void {
  if (paths.includes(STANDARD_STREAM) && updateScopeOf(flags)) refuse('a reel on standard input cannot be updated');
  if (paths.includes(STANDARD_STREAM) && flags.each) refuse('a reel on standard input cannot be run for each file');
  if (flags.prune && !isWhole(paths, flags))
    refuse('--prune needs every reel to be run: name folders, without --filter or --shard');
  if (flags.out && flags.reporter === 'text') refuse('--out needs --reporter json, junit, html or csv');
  if (flags.out) checkClaim(context, flags.out, OUTPUT);
}

function isWhole(paths: readonly string[], { filter, shard }: TestFlags): boolean {
  return paths.every(isFolder) && filter === undefined && !shard;
}

function settingsOf(flags: TestFlags, { isRepeat }: Round): SuiteSettings {
  const { failures: failuresFolder, maxTicks, allow, set, jobs, bail, romModule: romModules } = flags;
  const examination = { update: updateScopeOf(flags), failuresFolder, maxTicks, allow, set };
  return { examination, jobs, bail, romModules, isRepeat };
}

/** Runs each reel once, and writes and removes what is asked for. */
async function summarise(
  context: Context,
  paths: readonly string[],
  reels: readonly string[],
  roms: readonly Rom[],
  flags: TestFlags,
  round: Round,
): Promise<Summary> {
  const settings = settingsOf(flags, round);
  const { update } = settings.examination;
  const tasks = reels.map((path) => ({ path }));
  let results = await runSuite(context, tasks, roms, settings);
  for (const { readings } of results) round.readings.push(readings);
  let updated: string[] = [];
  if (update || flags.out || flags.prune) protect(context, round.readings);
  if (update)
    await interruptibly([results], (examined) => ({ results, updated } = acceptUpdates(context, examined, roms)));
  const skipped = reels.length - results.length;
  const wereAllRun = isWhole(paths, flags) && skipped === 0 && results.every(({ status }) => status !== 'error');
  const unused = wereAllRun ? unusedFrames(context, paths, results, roms, flags, flags.prune) : [];
  if (flags.prune) for (const path of unused) removeFile(context, path, unusedFrameClaim(roms));
  results = await withNextSteps(context, results, roms, flags);
  return { results, updated, unusedFrames: unused, isPruned: Boolean(flags.prune) && wereAllRun, skipped };
}

/** Runs the reels for each file. Only a report that shows a failure in full has its pictures saved. */
async function summariseEach(
  context: Context,
  grid: Grid,
  roms: readonly Rom[],
  flags: TestFlags,
  round: Round,
): Promise<Summary> {
  const { examination, ...settings } = settingsOf(flags, round);
  const isBrief = flags.reporter === 'text' || flags.reporter === 'csv';
  const tasks = tasksOf(grid);
  keepHeapsSmall();
  const results = await runSuite(context, tasks, roms, {
    ...settings,
    jobs: flags.jobs ?? threadsFor(tasks),
    examination: isBrief ? { ...examination, failuresFolder: undefined } : examination,
    keep: (result) => {
      if (flags.watch) round.readings.push(result.readings);
      if (flags.out) protect(context, [result.readings]);
      return new KeptResult(result, grid, flags);
    },
  });
  return { results, grid, updated: [], unusedFrames: [], isPruned: false, skipped: tasks.length - results.length };
}

async function runOnce(context: Context, paths: readonly string[], flags: TestFlags, round: Round): Promise<void> {
  refuseMisuse(context, paths, flags);
  const found = findReels(paths);
  round.found = await findAll(paths, flags);
  const roms = await loadRoms(context, flags.romModule, round.modules);
  const reels = chooseReels(withoutParts(context, found, roms, flags), flags);
  const summary = flags.each
    ? await summariseEach(context, await gridOf(context, flags.each, reels, roms, flags), roms, flags, round)
    : await summarise(context, paths, reels, roms, flags, round);
  if (flags.out && (reels.length < found.length || summary.skipped > 0))
    protect(context, namedByOthers(context, found, summary.results, roms));
  report(context, summary, flags);
  if (flags.prune && !summary.isPruned) refuse('nothing was pruned, because not every reel was read and run');
}

/** What `--watch` looks for the coming and going of. */
async function findAll(paths: readonly string[], { watch, each }: TestFlags): Promise<string[]> {
  return watch ? [...findReels(paths), ...(each ? await matchesOf(each.text) : [])] : [];
}

export async function runTests(context: Context, paths: readonly string[], flags: TestFlags): Promise<void> {
  if (!flags.watch) return runOnce(context, paths, flags, newRound(false));
  for (let last: Round | undefined; ; ) {
    const round = newRound(last !== undefined);
    try {
      await runOnce(context, paths, flags, round);
    } catch (error) {
      // Once it has run, a reel that is gone for a moment is no reason to stop, and nor is a slip in a module.
      if (!(error instanceof InputError) || !last) throw error;
      context.output.warn(error.message);
      round.modules = broughtUpToDate(last.modules);
    }
    last = round;
    context.output.warn('Watching for changes. Ctrl-C stops.');
    await nextChange([round.modules, ...round.readings], round.found, () => findAll(paths, flags));
  }
}
