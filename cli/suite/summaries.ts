import type { Rom } from '../../hardware/rig/contract/rom';
import { ROMS } from '../../roms/list';
import type { Context } from '../host/context';
import { keepHeapsSmall } from '../host/engine';
import { interruptibly } from '../host/interrupt';
import { removeFile } from '../host/safe-write';
import { LastPasses } from '../passes/last-pass';
import { protect, type Readings } from '../reels/readings';
import { modulesOf } from '../reels/rom-modules';
import type { CoverageSums } from '../reports/coverage';
import type { Grid } from '../reports/grid';
import { commandLine, nextStep } from '../reports/next-step';
import type { ReelResult } from '../reports/result';
import type { Summary } from '../reports/summary';
import { tasksOf, threadsFor } from './each';
import { KeptResult } from './kept-result';
import { runSuite } from './suite';
import { isWhole, repeatedFlags, settingsOf, type TestFlags } from './test-flags';
import { unusedFrameClaim, unusedFrames } from './unused-frames';
import { acceptUpdates } from './updates';

/** What a round has read, as far as it got. */
export interface Round {
  /** The reels, and the files of `--each`. */
  found: readonly string[];
  modules: Readings;
  readonly readings: Readings[];
  /** Whether this process has run the suite before. */
  readonly isRepeat: boolean;
  readonly coverage: CoverageSums;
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

/** Runs each reel once, and writes and removes what is asked for. */
export async function summarise(
  context: Context,
  paths: readonly string[],
  reels: readonly string[],
  roms: readonly Rom[],
  flags: TestFlags,
  round: Round,
): Promise<Summary> {
  const settings = settingsOf(flags, round.isRepeat);
  const { update } = settings.examination;
  const tasks = reels.map((path) => ({ path }));
  let results = await runSuite(context, tasks, roms, { ...settings, coverage: round.coverage });
  for (const { readings } of results) round.readings.push(readings);
  let updated: string[] = [];
  if (update || flags.out || flags.coverage || flags.prune) protect(context, round.readings);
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
export async function summariseEach(
  context: Context,
  grid: Grid,
  roms: readonly Rom[],
  flags: TestFlags,
  round: Round,
): Promise<Summary> {
  const { examination, ...settings } = settingsOf(flags, round.isRepeat);
  const isBrief = flags.reporter === 'text' || flags.reporter === 'csv';
  const tasks = tasksOf(grid);
  keepHeapsSmall();
  const results = await runSuite(context, tasks, roms, {
    ...settings,
    coverage: round.coverage,
    jobs: flags.jobs ?? threadsFor(tasks),
    examination: isBrief ? { ...examination, failuresFolder: undefined } : examination,
    keep: (result) => {
      if (flags.watch) round.readings.push(result.readings);
      if (flags.out || flags.coverage) protect(context, [result.readings]);
      return new KeptResult(result, grid, flags);
    },
  });
  return { results, grid, updated: [], unusedFrames: [], isPruned: false, skipped: tasks.length - results.length };
}
