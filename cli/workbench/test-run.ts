// One round of `keyreel test`: choose the reels, run them, write what was accepted and report.

import { InputError } from '../../hardware/rig/input-error';
import type { Rom } from '../../hardware/rig/rom';
import { ROMS } from '../../roms/list';
import { refuse } from '../flags/common';
import { checkClaim, OUTPUT, removeFile, writeFile } from '../host/custody';
import { noteInput } from '../host/files';
import { findReels, isFolder } from '../host/folders';
import { interruptibly } from '../host/interrupt';
import { reserveStandardOutput, warn } from '../host/output';
import { STANDARD_STREAM } from '../host/paths';
import { loadRoms, modulesOf } from '../host/rom-modules';
import { noteOutcome } from '../host/status';
import type { ReelResult } from './examine';
import { LastPasses } from './last-pass';
import { nextStep } from './next-step';
import { htmlReport } from './reports/html';
import { junitReport } from './reports/junit';
import { jsonReport, printTextReport } from './reports/plain';
import type { Summary } from './reports/summary';
import { runSuite } from './suite';
import { unusedFrameClaim, unusedFrames } from './unused-frames';
import { acceptUpdates } from './updates';
import { nextChange } from './watch';

export const REPORTERS = ['text', 'json', 'junit', 'html'] as const;

export interface TestFlags {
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
  readonly maxTicks?: number;
  readonly romModule?: readonly string[];
}

const REPORTS = { json: jsonReport, junit: junitReport, html: htmlReport };

function chooseReels(paths: readonly string[], { filter, shard }: TestFlags): string[] {
  const matching = findReels(paths).filter((path) => path.toLowerCase().includes(filter?.toLowerCase() ?? ''));
  if (matching.length === 0) refuse(`no reel has "${filter}" in its path`);
  return shard ? matching.filter((_, at) => at % shard.count === shard.index - 1) : matching;
}

/** Other threads have read some of them. */
function noteInputs(results: readonly ReelResult[]): void {
  for (const path of new Set(results.flatMap(({ path, files }) => [path, ...files]))) noteInput(path);
  for (const path of new Set(results.flatMap(({ frames }) => frames.map((frame) => frame.path))))
    noteInput(path, 'golden');
}

/** Remembers the reels that passed, and gives each of the others its next step. */
async function withNextSteps(
  results: readonly ReelResult[],
  roms: readonly Rom[],
  flags: TestFlags,
): Promise<ReelResult[]> {
  const passes = await LastPasses.open(modulesOf(roms));
  passes?.remember(results.filter(({ status }) => status === 'passed'));
  return results.map((result) => {
    const { path, status, isCrash, failures, underTest, rom } = result;
    if (status !== 'failed' && !isCrash) return result;
    const situation = {
      path,
      kinds: isCrash ? (['crash'] as const) : failures.map(({ kind }) => kind),
      hasPassedBefore: passes?.before(result) !== undefined,
      underTest: Object.keys(underTest),
      isOwnRom: !ROMS.some(({ name }) => name === rom),
    };
    return { ...result, next: nextStep(situation, flags) };
  });
}

function report(summary: Summary, { reporter, out }: TestFlags): void {
  for (const { status, error, isCrash, warnings } of summary.results) {
    for (const text of [...warnings, error]) if (text) warn(text);
    noteOutcome(status !== 'error' ? status : isCrash ? 'fault' : 'badInput');
  }
  if (out === STANDARD_STREAM) reserveStandardOutput();
  if (reporter === 'text' || out) printTextReport(summary);
  if (reporter !== 'text') writeFile(out ?? STANDARD_STREAM, `${REPORTS[reporter](summary)}\n`);
}

async function runOnce(
  paths: readonly string[],
  flags: TestFlags,
  beforeReport: (results: readonly ReelResult[]) => void,
): Promise<void> {
  const { failures: failuresFolder, maxTicks, jobs, bail, romModule: romModules } = flags;
  const update = flags.updateAll ? 'all' : flags.update ? 'pictures' : undefined;
  const isWhole = paths.every(isFolder) && flags.filter === undefined && !flags.shard;
  if (update && paths.includes(STANDARD_STREAM)) refuse('a reel on standard input cannot be updated');
  if (flags.prune && !isWhole) refuse('--prune needs every reel to be run: name folders, without --filter or --shard');
  if (flags.out && flags.reporter === 'text') refuse('--out needs --reporter json, junit or html');
  if (flags.out) checkClaim(flags.out, OUTPUT);
  const reels = chooseReels(paths, flags);
  const roms = await loadRoms(romModules);
  let results = await runSuite(reels, roms, {
    examination: { update, failuresFolder, maxTicks },
    jobs,
    bail,
    romModules,
  });
  let updated: string[] = [];
  if (update || flags.out || flags.prune) noteInputs(results);
  if (update) await interruptibly([results], (examined) => ({ results, updated } = acceptUpdates(examined, roms)));
  const wereAllRun = isWhole && results.length === reels.length && results.every(({ status }) => status !== 'error');
  const unused = wereAllRun ? unusedFrames(paths, results, roms, failuresFolder) : [];
  if (flags.prune) for (const path of unused) removeFile(path, unusedFrameClaim(roms));
  results = await withNextSteps(results, roms, flags);
  beforeReport(results);
  const skipped = reels.length - results.length;
  report({ results, updated, unusedFrames: unused, isPruned: Boolean(flags.prune), skipped }, flags);
  if (flags.prune && !wereAllRun) refuse('nothing was pruned, because not every reel was read and run');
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
