// The rounds of `keyreel test`: choose the reels, have them run, and report.

import { InputError, refuse } from '../../hardware/rig/base/input-error';
import type { Context } from '../host/context';
import { findReels } from '../host/folders';
import { displayName, STANDARD_STREAM } from '../host/paths';
import { writeFile } from '../host/safe-write';
import { withoutParts } from '../reels/included';
import { newReadings, protect } from '../reels/readings';
import { loadRoms } from '../reels/rom-modules';
import { CoverageSums, lcovReport, TRACEFILE } from '../reports/coverage';
import { csvReport } from '../reports/csv';
import { htmlReport } from '../reports/html';
import { junitReport } from '../reports/junit';
import { jsonReport, printTextReport } from '../reports/plain';
import type { Summary } from '../reports/summary';
import { gridOf, matchesOf } from './each';
import { namedByOthers } from './other-reels';
import { type Round, summarise, summariseEach } from './summaries';
import { refuseMisuse, type TestFlags } from './test-flags';
import { broughtUpToDate, nextChange } from './watch';

const REPORTS = { json: jsonReport, junit: junitReport, html: htmlReport, csv: csvReport };

function chooseReels(found: readonly string[], { filter, shard }: TestFlags): string[] {
  const matching = found.filter((path) => path.toLowerCase().includes(filter?.toLowerCase() ?? ''));
  if (matching.length === 0) refuse(`no reel has "${filter}" in its path`);
  return shard ? matching.filter((_, at) => at % shard.count === shard.index - 1) : matching;
}

function report(context: Context, summary: Summary, { reporter, out }: TestFlags): void {
  // What is wrong with a file that many runs share is said once.
  const said = new Set<string>([...(summary.grid?.warnings ?? []), ...(summary.warnings ?? [])]);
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

function withCoverage(context: Context, summary: Summary, sums: CoverageSums, path: string): Summary {
  const coverage = sums.files();
  writeFile(context, path, lcovReport(coverage), TRACEFILE);
  return { ...summary, coverage, warnings: sums.warnings };
}

const newRound = (isRepeat: boolean): Round => ({
  found: [],
  modules: newReadings(),
  readings: [],
  isRepeat,
  coverage: new CoverageSums(),
});

async function runOnce(context: Context, paths: readonly string[], flags: TestFlags, round: Round): Promise<void> {
  refuseMisuse(context, paths, flags);
  const found = findReels(paths);
  if (flags.watch) round.found = await watchedPaths(found, flags);
  const roms = await loadRoms(context, flags.romModule, round.modules);
  const reels = chooseReels(withoutParts(context, found, roms, flags), flags);
  const summary = flags.each
    ? await summariseEach(context, await gridOf(context, flags.each, reels, roms, flags), roms, flags, round)
    : await summarise(context, paths, reels, roms, flags, round);
  if (flags.out && (reels.length < found.length || summary.skipped > 0))
    protect(context, namedByOthers(context, found, summary.results, roms));
  report(
    context,
    flags.coverage === undefined ? summary : withCoverage(context, summary, round.coverage, flags.coverage),
    flags,
  );
  if (flags.prune && !summary.isPruned) refuse('nothing was pruned, because not every reel was read and run');
}

/** What `--watch` looks for the coming and going of. */
async function watchedPaths(reels: readonly string[], { each }: TestFlags): Promise<string[]> {
  return [...reels, ...(each ? await matchesOf(each.text) : [])];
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
    await nextChange([round.modules, ...round.readings], round.found, () => watchedPaths(findReels(paths), flags));
  }
}
