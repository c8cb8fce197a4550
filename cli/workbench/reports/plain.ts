// The reports for a terminal and for other programs.

import { inert, print, printLabelled } from '../../host/output';
import { STANDARD_STREAM } from '../../host/paths';
import { failureReport } from '../failures';
import { countOf, diagnosis, type Summary, totals } from './summary';

const LABELS = { passed: 'ok   ', failed: 'FAIL ', error: 'ERROR' } as const;
/** In a larger suite the failures would scroll away. */
const MOST_PASSES_LISTED = 50;

export function printTextReport(summary: Summary): void {
  const { results, updated, unusedFrames, isPruned } = summary;
  for (const result of results) {
    const { name, status, failures, next } = result;
    if (status === 'passed' && results.length > MOST_PASSES_LISTED) continue;
    printLabelled(
      status === 'passed' ? 'green' : 'red',
      LABELS[status],
      [name, diagnosis(result)].filter(Boolean).join(': '),
    );
    for (const line of failureReport(name, failures, next)) print(`  ${line}`);
  }
  for (const change of updated) printLabelled('yellow', 'updated', change);
  for (const path of unusedFrames) printLabelled('yellow', isPruned ? 'removed' : 'unused', path);
  print(totals(summary));
}

export function jsonReport(summary: Summary): string {
  const { results, updated, unusedFrames, skipped } = summary;
  const reels = results.map((result) => {
    const { status, ticks, failures, error, next } = result;
    const path = result.path === STANDARD_STREAM ? result.name : result.path;
    return { path, status, diagnosis: diagnosis(result), ticks, failures, error, next };
  });
  const [passed, failed, errors] = (['passed', 'failed', 'error'] as const).map((status) => countOf(summary, status));
  return inert(JSON.stringify({ passed, failed, errors, skipped, reels, updated, unusedFrames }));
}
