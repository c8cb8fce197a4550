// The reports for a terminal and for other programs.

import { inert } from '../../hardware/rig/base/text';
import type { Context } from '../host/context';
import { STANDARD_STREAM } from '../host/paths';
import { coverageSummary, sharesOf } from './coverage';
import { failureLine, failureReport, failuresInJson } from './failures';
import { type Grid, gridTable } from './grid';
import { gravestOf, type ReelResult } from './result';
import { adviceToRaise, checkingNothing, countOf, countToRaise, diagnosis, type Summary, totals } from './summary';
import { table } from './table';

const LABELS = {
  passed: ['green', 'ok   '],
  empty: ['yellow', 'EMPTY'],
  failed: ['red', 'FAIL '],
  error: ['red', 'ERROR'],
} as const;
/** In a larger suite the failures would scroll away. */
const MOST_PASSES_LISTED = 50;

/** A line for each run that did not pass, and then the table. */
function printGrid({ output }: Context, summary: Summary, grid: Grid): void {
  for (const result of summary.results) {
    if (result.status === 'passed') continue;
    const { name, each } = result;
    const gravest = gravestOf(result);
    const [news] = gravest ? failureLine(name, gravest).split('\n') : [`${name}: ${diagnosis(result)}`];
    const [colour, label] = LABELS[result.status];
    output.printLabelled(colour, label, `${each}: ${news}`);
  }
  const failed = summary.results.find(({ status }) => status !== 'passed');
  if (failed) output.print(`to see one in full: ${failed.next}`);
  output.print(`${totals(summary)}\n`);
  output.print(table(gridTable(grid, summary.results), `${'l'.repeat(grid.reels.length + 1)}r`));
}

export function printTextReport(context: Context, summary: Summary): void {
  if (summary.grid) printGrid(context, summary, summary.grid);
  else printReels(context, summary);
  if (summary.coverage?.length) context.output.print(`\n${coverageSummary(summary.coverage)}`);
}

function printReels(context: Context, summary: Summary): void {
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

function reelInJson(result: ReelResult): object {
  const { each, status, cause, ticks, failures, error, next, warnings } = result;
  return {
    path: result.path === STANDARD_STREAM ? result.name : result.path,
    each,
    status,
    cause,
    diagnosis: diagnosis(result),
    ticks,
    failures: failuresInJson(failures),
    error,
    warnings: warnings.length > 0 ? warnings : undefined,
    next,
  };
}

/** A reel at a time, so that a long report is never held whole. */
export function* jsonReport(summary: Summary): Generator<string> {
  const { results, updated, unusedFrames, skipped } = summary;
  const json = (value: object): string => inert(JSON.stringify(value));
  const [passed, failed, errors] = (['passed', 'failed', 'error'] as const).map((status) => countOf(summary, status));
  const counts = { checkingNothing: checkingNothing(summary).length, toRaise: countToRaise(summary) };
  yield `${json({ passed, failed, errors, skipped, ...counts }).slice(0, -1)},"reels":[`;
  for (const [at, result] of results.entries()) yield (at > 0 ? ',' : '') + json(reelInJson(result));
  yield `],${json({ updated, unusedFrames, coverage: summary.coverage && sharesOf(summary.coverage), warnings: summary.grid?.warnings }).slice(1)}\n`;
}
