// One page that needs nothing else: its pictures are inside it, and it has no script.

import { counted } from '../../hardware/rig/base/text';
import { cellOf, type Grid, rowsOf } from './grid';
import { reelBody, warningList } from './html-reel';
import { Markup, markup } from './markup';
import style from './report.css?raw';
import { gravestOf, type ReelResult } from './result';
import { adviceToRaise, checkingNothing, type Summary, totals } from './summary';

const MOST_IN_A_CELL = 3;

const hasNews = ({ status, warnings }: ReelResult): boolean => status !== 'passed' || warnings.length > 0;

/** A cell links to its run's section, which is on show only while it is the link's target. */
function* gridParts(grid: Grid, results: readonly ReelResult[]): Generator<Markup | false> {
  yield warningList(grid.warnings);
  const heads = [grid.name, ...grid.reels, 'passed'].map((head) => markup`<th scope="col">${head}</th>`);
  yield markup`<div class="grid"><table><thead><tr>${heads}</tr></thead><tbody>\n`;
  for (const { file, first, runs, passed } of rowsOf(grid, results)) {
    const cells = runs.map((run, at) => {
      const word = run && hasNews(run) ? markup`<a href="#run${first + at}">${cellOf(run)}</a>` : cellOf(run);
      return markup`<td class="${cellOf(run)}">${word}</td>`;
    });
    yield markup`<tr><th scope="row">${file}</th>${cells}<td>${passed}</td></tr>\n`;
  }
  yield markup`</tbody></table></div>\n`;
  for (const [at, result] of results.entries()) {
    if (!hasNews(result)) continue;
    const { failures } = result;
    // A crash or a refusal comes last, and gave the cell its word.
    const gravest = gravestOf(result);
    const shown = failures.filter((failure, place) => place < MOST_IN_A_CELL || failure === gravest);
    const rest = failures.length - shown.length;
    yield markup`<section class="${result.status} run" id="run${at}"><a class="close" href="#closed">close</a>${reelBody(result, `f${at}`, shown)}${rest > 0 && markup`<p>That command shows ${counted(rest, 'more failure')}.</p>`}</section>\n`;
  }
}

function list(title: string, items: readonly string[]): Markup | false {
  return (
    items.length > 0 &&
    markup`<details><summary>${title} (${items.length})</summary><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul></details>\n`
  );
}

function* suiteParts(summary: Summary): Generator<Markup | false> {
  const passed = summary.results.filter(({ status }) => status === 'passed');
  const others = summary.results.filter(({ status }) => status !== 'passed');
  for (const [at, result] of [...others, ...passed.filter(hasNews)].entries())
    yield markup`<section class="${result.status}">${reelBody(result, `f${at}`)}</section>\n`;
  const advice = adviceToRaise(summary);
  yield advice !== undefined && markup`<p>${advice}</p>\n`;
  yield list(
    'Checking nothing',
    checkingNothing(summary).map(({ name }) => name),
  );
  yield list('Updated', summary.updated);
  yield list(summary.isPruned ? 'Removed frames' : 'Unused frames', summary.unusedFrames);
  yield list(
    'Passed',
    passed.map(({ name, ticks }) => `${name}: ${counted(ticks, 'tick')}`),
  );
}

export function* htmlReport(summary: Summary): Generator<string> {
  const { grid, results } = summary;
  yield markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>keyreel: ${totals(summary)}</title>
<style>${new Markup(style)}</style>
<h1 class="${results.every(({ status }) => status === 'passed') ? 'good' : 'bad'}">${totals(summary)}</h1>
`.text;
  for (const part of grid ? gridParts(grid, results) : suiteParts(summary)) if (part) yield part.text;
  yield '</html>\n';
}
