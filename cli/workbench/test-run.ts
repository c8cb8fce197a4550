// One round of `keyreel test`: choose the reels, run them, write what was accepted and report.
import { rmSync } from 'node:fs';
import { InputError } from '../../hardware/rig/input-error';
import type { TestFlags } from '../commands/test';
import { attempt, STANDARD_INPUT, writeFile } from '../files';
import { refuse } from '../flags';
import { print, STATUS, warn } from '../output';
import { findReels, isFolder } from '../reels';
import { loadRoms } from '../rom-modules';
import type { ReelResult } from './examine';
import { htmlReport } from './reports/html';
import { junitReport } from './reports/junit';
import { jsonReport, printTextReport } from './reports/plain';
import { countOf, type Summary } from './reports/summary';
import { runSuite } from './suite';
import { unusedFrames } from './unused-frames';
import { refuseConflicts, writeUpdates } from './updates';
import { nextChange } from './watch';

const REPORTS = { json: jsonReport, junit: junitReport, html: htmlReport };

function chooseReels(paths: readonly string[], { filter, shard }: TestFlags): string[] {
  const matching = findReels(paths).filter((path) => path.toLowerCase().includes(filter?.toLowerCase() ?? ''));
  if (matching.length === 0) refuse(`no reel has "${filter}" in its path`);
  return shard ? matching.filter((_, at) => at % shard.count === shard.index - 1) : matching;
}

function report(summary: Summary, { reporter, out }: TestFlags): void {
  for (const { error } of summary.results) if (error) warn(error);
  if (reporter === 'text' || out) printTextReport(summary);
  if (reporter === 'text') return;
  if (out) writeFile(out, `${REPORTS[reporter](summary)}\n`);
  else print(REPORTS[reporter](summary));
}

async function runOnce(
  paths: readonly string[],
  flags: TestFlags,
  beforeReport: (results: readonly ReelResult[]) => void,
): Promise<void> {
  const { failures: failuresFolder, maxTicks, jobs, bail, romModule: romModules } = flags;
  const update = flags.updateAll ? 'all' : flags.update ? 'pictures' : undefined;
  const isWhole = paths.every(isFolder) && flags.filter === undefined && !flags.shard;
  if (update && paths.includes(STANDARD_INPUT)) refuse('a reel on standard input cannot be updated');
  if (flags.prune && !isWhole) refuse('--prune needs every reel to be run: name folders, without --filter or --shard');
  if (flags.out && flags.reporter === 'text') refuse('--out needs --reporter json, junit or html');
  const reels = chooseReels(paths, flags);
  const results = refuseConflicts(
    await runSuite(reels, { examination: { update, failuresFolder, maxTicks }, jobs, bail, romModules }),
  );
  const updated = writeUpdates(results);
  const wereAllRun = isWhole && results.length === reels.length && results.every(({ status }) => status !== 'error');
  const unused = wereAllRun ? unusedFrames(paths, results, await loadRoms(romModules), failuresFolder) : [];
  if (flags.prune) for (const path of unused) attempt('remove', path, () => rmSync(path));
  const summary = {
    results,
    updated,
    unusedFrames: unused,
    isPruned: Boolean(flags.prune),
    skipped: reels.length - results.length,
  };
  beforeReport(results);
  report(summary, flags);
  if (flags.prune && !wereAllRun) refuse('nothing was pruned, because not every reel was read and run');
  process.exitCode =
    countOf(summary, 'error') > 0 ? STATUS.badInput : countOf(summary, 'failed') > 0 ? STATUS.failed : STATUS.passed;
}

export async function runTests(paths: readonly string[], flags: TestFlags): Promise<void> {
  if (!flags.watch) return runOnce(paths, flags, () => {});
  const folders = paths.filter(isFolder);
  for (let known: readonly ReelResult[] = []; ; ) {
    let change: Promise<void> | undefined;
    try {
      await runOnce(paths, flags, (results) => {
        known = results;
        change = nextChange(folders, results, flags.failures);
      });
    } catch (error) {
      // Once it has run, a reel that is gone for a moment is no reason to stop.
      if (!(error instanceof InputError) || known.length === 0) throw error;
      warn(error.message);
    }
    warn('Watching for changes. Ctrl-C stops.');
    await (change ?? nextChange(folders, known, flags.failures));
  }
}
