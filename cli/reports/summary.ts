import { counted } from '../../hardware/rig/base/text';
import { VERSION_LINE } from '../../hardware/rig/reel/migrations';
import type { FileCoverage } from './coverage';
import type { Grid } from './grid';
import type { ReelResult } from './result';

export interface Summary {
  readonly results: readonly ReelResult[];
  /** With `--each`. */
  readonly grid?: Grid;
  /** A line for each file that an update wrote. */
  readonly updated: readonly string[];
  readonly unusedFrames: readonly string[];
  readonly isPruned: boolean;
  /** Reels that were not run, after a bail. */
  readonly skipped: number;
  /** With `--coverage`, and what is wrong with its symbols. */
  readonly coverage?: readonly FileCoverage[];
  readonly warnings?: readonly string[];
}

export function countOf({ results }: Summary, status: ReelResult['status']): number {
  return results.filter((result) => result.status === status).length;
}

/** The reels that passed only because they have no expectation and no check. */
export function checkingNothing({ results }: Summary): ReelResult[] {
  return results.filter(({ status, checksNothing }) => status === 'passed' && checksNothing);
}

export function countToRaise({ results }: Summary): number {
  return new Set(results.filter(({ gainsByRaising }) => gainsByRaising).map(({ path }) => path)).size;
}

/** Nothing unless some reel's checks are of an older version. */
export function adviceToRaise(summary: Summary): string | undefined {
  const count = countToRaise(summary);
  if (count === 0) return undefined;
  return `${counted(count, 'reel')} would gain by ${VERSION_LINE}, whose checks see more; "keyreel test --update" raises those that pass`;
}

export function totals(summary: Summary): string {
  const passed = countOf(summary, 'passed');
  const empty = checkingNothing(summary).length;
  const parts = [
    `${passed} passed, ${summary.results.length - passed} failed`,
    summary.skipped > 0 && `${summary.skipped} skipped`,
    empty > 0 && `${empty} checking nothing`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** What kind of change made a reel fail. */
export function diagnosis(result: ReelResult): string | undefined {
  const { status, cause, checksNothing } = result;
  if (status === 'passed') return checksNothing ? 'it checks nothing' : undefined;
  if (cause === 'crash') return 'it crashed';
  if (cause === 'unsupported') return 'it asks for what is not simulated';
  if (status === 'error') return 'it could not be run';
  const { failures } = result;
  if (failures.some(({ kind }) => kind === 'pin')) return 'a file that it names has changed';
  if (failures.some(({ kind }) => kind === 'game')) return 'the game diverged';
  return failures.every(({ kind }) => kind === 'frame' || kind === 'screen')
    ? 'only the picture differs'
    : 'an expectation failed';
}
