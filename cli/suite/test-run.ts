// One round of `keyreel test`: choose the reels, run them, write what was accepted and report.

import { InputError, refuse } from '../../hardware/rig/base/input-error';
import type { Rom } from '../../hardware/rig/contract/rom';
import type { UpdateScope } from '../../hardware/rig/record/update';
import { ROMS } from '../../roms/list';
import type { Context } from '../host/context';
import { findReels, isFolder } from '../host/folders';
import { interruptibly } from '../host/interrupt';
import { STANDARD_STREAM } from '../host/paths';
import { checkClaim, OUTPUT, removeFile, writeFile } from '../host/safe-write';
import { LastPasses } from '../passes/last-pass';
import { newReadings, protect, type Readings } from '../reels/readings';
import type { ReelFlags } from '../reels/reels';
import { loadRoms, modulesOf } from '../reels/rom-modules';
import { htmlReport } from '../reports/html';
import { junitReport } from '../reports/junit';
import { commandLine, nextStep } from '../reports/next-step';
import { jsonReport, printTextReport } from '../reports/plain';
import type { ReelResult } from '../reports/result';
import type { Summary } from '../reports/summary';
import { namedByOthers } from './other-reels';
import { runSuite } from './suite';
import { unusedFrameClaim, unusedFrames } from './unused-frames';
import { acceptUpdates } from './updates';
import { broughtUpToDate, nextChange } from './watch';

export const REPORTERS = ['text', 'json', 'junit', 'html'] as const;

export interface TestFlags extends ReelFlags {
  readonly update?: boolean;
  readonly updateAll?: boolean;
  readonly prune?: boolean;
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

const REPORTS = { json: jsonReport, junit: junitReport, html: htmlReport };

function updateScopeOf({ update, updateAll }: TestFlags): UpdateScope | undefined {
  if (updateAll) return 'all';
  return update ? 'pictures' : undefined;
}

function updateFlagsOf({ update, updateAll }: TestFlags): string[] {
  if (updateAll) return ['--update-all'];
  return update ? ['--update'] : [];
}

function chooseReels(paths: readonly string[], { filter, shard }: TestFlags): string[] {
  const matching = findReels(paths).filter((path) => path.toLowerCase().includes(filter?.toLowerCase() ?? ''));
  if (matching.length === 0) refuse(`no reel has "${filter}" in its path`);
  return shard ? matching.filter((_, at) => at % shard.count === shard.index - 1) : matching;
}

/** Remembers the reels that passed, and gives each of the others its next step. */
async function withNextSteps(
  context: Context,
  results: readonly ReelResult[],
  roms: readonly Rom[],
  flags: TestFlags,
): Promise<ReelResult[]> {
  const passes = await LastPasses.open(context, modulesOf(context, roms));
  passes?.remember(results.filter(({ status }) => status === 'passed'));
  return results.map((result) => {
    const { path, status, cause, failures, programOption, rom } = result;
    if (status === 'passed') return result;
    // No command can mend the input, so the step is to try this reel again.
    if (cause === 'input') return { ...result, next: commandLine('test', path, updateFlagsOf(flags), flags) };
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
  for (const { status, error, isFault, warnings } of summary.results) {
    for (const text of [...warnings, error]) if (text) context.output.warn(text);
    if (status === 'error') context.status.note(isFault ? 'fault' : 'badInput');
    else context.status.note(status);
  }
  if (out === STANDARD_STREAM) context.output.reserveStandardOutput();
  if (reporter === 'text' || out) printTextReport(context, summary);
  if (reporter !== 'text') writeFile(context, out ?? STANDARD_STREAM, `${REPORTS[reporter](summary)}\n`);
}

/** What a round has read, as far as it got. */
interface Round {
  reels: readonly string[];
  modules: Readings;
  readonly readings: Readings[];
}

const newRound = (): Round => ({ reels: [], modules: newReadings(), readings: [] });

async function runOnce(
  context: Context,
  paths: readonly string[],
  flags: TestFlags,
  round: Round,
  isRepeat = false,
): Promise<void> {
  const { failures: failuresFolder, maxTicks, allow, jobs, bail, romModule: romModules } = flags;
  const update = updateScopeOf(flags);
  const isWhole = paths.every(isFolder) && flags.filter === undefined && !flags.shard;
  if (update && paths.includes(STANDARD_STREAM)) refuse('a reel on standard input cannot be updated');
  if (flags.prune && !isWhole) refuse('--prune needs every reel to be run: name folders, without --filter or --shard');
  if (flags.out && flags.reporter === 'text') refuse('--out needs --reporter json, junit or html');
  if (flags.out) checkClaim(context, flags.out, OUTPUT);
  const reels = chooseReels(paths, flags);
  round.reels = reels;
  const roms = await loadRoms(context, romModules, round.modules);
  let results = await runSuite(context, reels, roms, {
    examination: { update, failuresFolder, maxTicks, allow },
    jobs,
    bail,
    romModules,
    isRepeat,
  });
  for (const { readings } of results) round.readings.push(readings);
  let updated: string[] = [];
  if (update || flags.out || flags.prune) protect(context, round.readings);
  if (flags.out && results.length < findReels(paths).length)
    protect(context, namedByOthers(findReels(paths), results, roms));
  if (update)
    await interruptibly([results], (examined) => ({ results, updated } = acceptUpdates(context, examined, roms)));
  const wereAllRun = isWhole && results.length === reels.length && results.every(({ status }) => status !== 'error');
  const unused = wereAllRun
    ? unusedFrames(context, paths, results, roms, { failuresFolder, maxTicks, allow }, flags.prune)
    : [];
  if (flags.prune) for (const path of unused) removeFile(context, path, unusedFrameClaim(roms));
  results = await withNextSteps(context, results, roms, flags);
  const skipped = reels.length - results.length;
  report(context, { results, updated, unusedFrames: unused, isPruned: Boolean(flags.prune), skipped }, flags);
  if (flags.prune && !wereAllRun) refuse('nothing was pruned, because not every reel was read and run');
}

export async function runTests(context: Context, paths: readonly string[], flags: TestFlags): Promise<void> {
  if (!flags.watch) return runOnce(context, paths, flags, newRound());
  for (let last: Round | undefined; ; ) {
    const round = newRound();
    try {
      await runOnce(context, paths, flags, round, last !== undefined);
    } catch (error) {
      // Once it has run, a reel that is gone for a moment is no reason to stop, and nor is a slip in a module.
      if (!(error instanceof InputError) || !last) throw error;
      context.output.warn(error.message);
      round.modules = broughtUpToDate(last.modules);
    }
    last = round;
    context.output.warn('Watching for changes. Ctrl-C stops.');
    await nextChange([round.modules, ...round.readings], round.reels, () => chooseReels(paths, flags));
  }
}
