// One page that needs nothing else: its pictures are inside it, and it has no script.

import { counted, decodeText } from '../../hardware/rig/base/text';
import type { Region } from '../../hardware/rig/contract/picture';
import { pngSize } from '../../hardware/rig/judge/frame-check';
import { linesOf } from '../../hardware/rig/reel/words';
import { peekBytes } from '../host/files';
import { STANDARD_STREAM } from '../host/paths';
import type { ReportedFailure } from './failures';
import { cellOf, type Grid, rowsOf } from './grid';
import { Markup, markup } from './markup';
import style from './report.css?raw';
import type { ReelResult } from './result';
import { adviceToRaise, checkingNothing, diagnosis, type Summary, totals } from './summary';

const LINES_BEFORE = 3;
/** A small screen is enlarged by whole pixels, up to this. */
const FULL_WIDTH = 1000;
const LONGEST_LINE = 200;
const MOST_IN_A_CELL = 3;

/** Each view is a radio button, so a click enlarges a picture, and another flips to what it is held against. */
function picture(
  view: string,
  path: string | undefined,
  group: string,
  flipsTo: string,
  area?: Region,
): Markup | undefined {
  if (path === undefined) return undefined;
  const bytes = peekBytes(path);
  const { width = 1, height = 1 } = pngSize(bytes) ?? {};
  const share = (pixels: number, whole: number): string => `${((100 * pixels) / whole).toFixed(2)}%`;
  const place =
    area &&
    `left:${share(area.x, width)};top:${share(area.y, height)};width:${share(area.width, width)};height:${share(area.height, height)}`;
  const size = `--full:${width * Math.max(1, Math.floor(FULL_WIDTH / width))}px`;
  return markup`<figure class="${view}" style="${size}"><div><img alt="${view}" src="data:image/png;base64,${Buffer.from(bytes).toString('base64')}">${
    place && markup`<mark style="${place}"></mark>`
  }<label class="enlarge" for="${group}-${view}"></label><label class="flip" for="${group}-${flipsTo}"></label></div><figcaption>${view}</figcaption></figure>`;
}

function pictures({ expected, actual, diff, area }: ReportedFailure, group: string): Markup | undefined {
  if (!actual) return undefined;
  const views = ['all', expected && 'expected', 'actual', diff && 'difference'].filter((view) => view !== undefined);
  const buttons = views.map(
    (view) =>
      markup`<label><input type="radio" name="${group}" id="${group}-${view}" value="${view}"${view === 'all' && markup` checked`}>${view === 'all' ? 'overview' : view}</label>`,
  );
  return markup`<div class="viewer"><nav>${buttons}</nav><div class="pictures">${[
    picture('expected', expected, group, 'actual', area),
    picture('actual', actual, group, expected ? 'expected' : 'all', area),
    picture('difference', diff, group, 'all', area),
  ]}</div></div>`;
}

function witnessed({ shownProbes = {}, text = [] }: ReportedFailure): Markup {
  const values = Object.entries(shownProbes).map(([name, value]) => markup`<li>${name} <b>${value}</b></li>`);
  return markup`${values.length > 0 && markup`<ul class="probes">${values}</ul>`}${text.length > 0 && markup`<details><summary>The screen's text</summary><pre class="screen">${text.join('\n')}</pre></details>`}`;
}

function excerpt(path: string, failing: number): Markup[] {
  const rows: Markup[] = [];
  for (const { number, text } of linesOf(path === STANDARD_STREAM ? '' : decodeText(peekBytes(path)))) {
    if (number > failing) break;
    if (number < failing - LINES_BEFORE) continue;
    rows.push(
      markup`<span class="${number === failing ? 'failing' : 'line'}"><i>${number}</i>${text.slice(0, LONGEST_LINE)}</span>`,
    );
  }
  return rows;
}

function failureBlock(failure: ReportedFailure, reelPath: string, group: string): Markup {
  const { file, line, includeLine, tick, message, actual } = failure;
  const words = message.replace(`; see ${actual}`, '\0').split('\0')[0];
  const way = file !== undefined && ` of ${file}, included from line ${includeLine}`;
  return markup`<h3>Line ${line}${way}, tick ${tick}</h3><p>${words}</p><pre>${excerpt(file ?? reelPath, line)}</pre>${pictures(failure, group)}${witnessed(failure)}`;
}

/** What the failures do not tell of an error. Of a ROM's exception, that is the stack. */
function errorBlock({ error, isFault, failures }: ReelResult): Markup | undefined {
  if (error === undefined || failures.some(({ kind }) => kind === 'refusal')) return undefined;
  if (!isFault) return markup`<p>${error}</p>`;
  return markup`<details open><summary>Stack trace</summary><pre class="stack">${error}</pre></details>`;
}

function nextBlock({ cause, next }: ReelResult): Markup | undefined {
  if (next === undefined) return undefined;
  return markup`<p class="next">Next: ${cause === 'input' && 'put that right, then run '}<code>${next}</code></p>`;
}

function warningList(warnings: readonly string[]): Markup | false {
  return warnings.length > 0 && markup`<ul class="warnings">${warnings.map((text) => markup`<li>${text}</li>`)}</ul>`;
}

function reelBody(result: ReelResult, id: string, failures: readonly ReportedFailure[] = result.failures): Markup {
  const { path, name, each, warnings } = result;
  const blocks = failures.map((failure, at) => failureBlock(failure, path, `${id}-${at}`));
  const verdict = diagnosis(result) ?? `it passed, with ${counted(warnings.length, 'warning')}`;
  return markup`<h2>${each !== undefined && `${each}: `}${name} <b>${verdict}</b></h2>${warningList(warnings)}${blocks}${errorBlock(result)}${nextBlock(result)}`;
}

const hasNews = ({ status, warnings }: ReelResult): boolean => status !== 'passed' || warnings.length > 0;

/** A cell links to its run's section, which is on show only while it is the link's target. */
function* gridParts(grid: Grid, results: readonly ReelResult[]): Generator<Markup | false> {
  yield warningList(grid.warnings);
  const heads = [grid.name, ...grid.reels, 'passed'].map((head) => markup`<th scope="col">${head}</th>`);
  yield markup`<table class="grid"><thead><tr>${heads}</tr></thead><tbody>\n`;
  for (const { file, first, runs, passed } of rowsOf(grid, results)) {
    const cells = runs.map((run, at) => {
      const word = run && hasNews(run) ? markup`<a href="#run${first + at}">${cellOf(run)}</a>` : cellOf(run);
      return markup`<td class="${cellOf(run)}">${word}</td>`;
    });
    yield markup`<tr><th scope="row">${file}</th>${cells}<td>${passed}</td></tr>\n`;
  }
  yield markup`</tbody></table>\n`;
  for (const [at, result] of results.entries()) {
    if (!hasNews(result)) continue;
    const { failures, cause } = result;
    // A crash or a refusal comes last, and gave the cell its word.
    const gravest = failures.find((failure) => failure.cause === cause);
    const shown = failures.filter((failure, place) => place < MOST_IN_A_CELL || failure === gravest);
    const rest = failures.length - shown.length;
    yield markup`<section class="${result.status} run" id="run${at}"><a class="close" href="#closed">close</a>${reelBody(result, `f${at}`, shown)}${rest > 0 && markup`<p>That shows ${counted(rest, 'more failure')}.</p>`}</section>\n`;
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
