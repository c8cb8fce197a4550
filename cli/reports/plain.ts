// The reports for a terminal and for other programs.

import { inert } from '../../hardware/rig/base/text';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { failureReport, failuresInJson } from './failures';
import { adviceToRaise, checkingNothing, countOf, countToRaise, diagnosis, type Summary, totals } from './summary';

const LABELS = {
  passed: ['green', 'ok   '],
  empty: ['yellow', 'EMPTY'],
  failed: ['red', 'FAIL '],
  error: ['red', 'ERROR'],
} as const;
/** In a larger suite the failures would scroll away. */
const MOST_PASSES_LISTED = 50;

export function printTextReport(context: Context, summary: Summary): void {
  const { results, updated, unusedFrames, isPruned } = summary;
  for (const result of results) {
    const { name, failures, next, checksNothing } = result;
    const status = result.status === 'passed' && checksNothing ? 'empty' : result.status;
    if (status === 'passed' && results.length > MOST_PASSES_LISTED) continue;
    const [colour, label] = LABELS[status];
    context.output.printLabelled(colour, label, [name, diagnosis(result)].filter(Boolean).join(': '));
    for (const line of failureReport(name, failures, next)) context.output.print(`  ${line}`);
  }
  for (const change of updated) context.output.printLabelled('yellow', 'updated', change);
  for (const path of unusedFrames) context.output.printLabelled('yellow', isPruned ? 'removed' : 'unused', path);
  const advice = adviceToRaise(summary);
  if (advice) context.output.print(advice);
  context.output.print(totals(summary));
}

export function jsonReport(summary: Summary): string {
  const { results, updated, unusedFrames, skipped } = summary;
  const reels = results.map((result) => {
    const { status, cause, ticks, failures, error, next, warnings } = result;
    const path = result.path === STANDARD_STREAM ? result.name : result.path;
    return {
      path,
      status,
      cause,
      diagnosis: diagnosis(result),
      ticks,
      failures: failuresInJson(failures),
      error,
      warnings: warnings.length > 0 ? warnings : undefined,
      next,
    };
  });
  const [passed, failed, errors] = (['passed', 'failed', 'error'] as const).map((status) => countOf(summary, status));
  const counts = { checkingNothing: checkingNothing(summary).length, toRaise: countToRaise(summary) };
  return inert(JSON.stringify({ passed, failed, errors, skipped, ...counts, reels, updated, unusedFrames }));
}
