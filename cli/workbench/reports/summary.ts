import type { ReelResult } from '../examine';

export interface Summary {
  readonly results: readonly ReelResult[];
  /** A line for each file that an update wrote. */
  readonly updated: readonly string[];
  readonly unusedFrames: readonly string[];
  readonly isPruned: boolean;
  /** Reels that were not run, after a bail. */
  readonly skipped: number;
}

export function countOf({ results }: Summary, status: ReelResult['status']): number {
  return results.filter((result) => result.status === status).length;
}

export function totals(summary: Summary): string {
  const failed = summary.results.length - countOf(summary, 'passed');
  return `${countOf(summary, 'passed')} passed, ${failed} failed${summary.skipped > 0 ? `, ${summary.skipped} skipped` : ''}`;
}

/** What kind of change made a reel fail. */
export function diagnosis({ status, failures, isCrash }: ReelResult): string | undefined {
  if (isCrash) return 'it crashed';
  if (status !== 'failed') return status === 'error' ? 'it could not be run' : undefined;
  if (failures.some(({ kind }) => kind === 'pin')) return 'a file that it names has changed';
  if (failures.some(({ kind }) => kind === 'game')) return 'the game diverged';
  return failures.every(({ kind }) => kind === 'frame' || kind === 'screen')
    ? 'only the picture differs'
    : 'an expectation failed';
}
