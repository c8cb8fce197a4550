// One page that needs nothing else: its pictures are inside it, and it has no script.
import { linesOf } from '../../../hardware/rig/reel/words';
import { counted, decodeText } from '../../../hardware/rig/text';
import type { ReportedFailure } from '../../failures';
import { readBytes, STANDARD_INPUT } from '../../files';
import type { ReelResult } from '../examine';
import { Markup, markup } from './markup';
import style from './report.css?raw';
import { diagnosis, type Summary, totals } from './summary';

const LINES_BEFORE = 3;
const LONGEST_LINE = 200;

function picture(caption: string, path: string | undefined): Markup | undefined {
  if (path === undefined) return undefined;
  const base64 = Buffer.from(readBytes(path)).toString('base64');
  return markup`<figure><img alt="${caption}" src="data:image/png;base64,${base64}"><figcaption>${caption}</figcaption></figure>`;
}

function excerpt(reel: string, failing: number): Markup[] {
  const rows: Markup[] = [];
  for (const { number, text } of linesOf(reel)) {
    if (number > failing) break;
    if (number < failing - LINES_BEFORE) continue;
    rows.push(
      markup`<span class="${number === failing ? 'failing' : 'line'}"><i>${number}</i>${text.slice(0, LONGEST_LINE)}</span>`,
    );
  }
  return rows;
}

function failureBlock({ line, tick, message, expected, actual, diff }: ReportedFailure, reel: string): Markup {
  const pictures = actual && [picture('expected', expected), picture('actual', actual), picture('difference', diff)];
  const words = actual ? message.slice(0, message.lastIndexOf(`; see ${actual}`)) : message;
  return markup`<h3>Line ${line}, tick ${tick}</h3><p>${words}</p><pre>${excerpt(reel, line)}</pre>${pictures && markup`<div class="pictures">${pictures}</div>`}`;
}

function reelSection(result: ReelResult): Markup {
  const { path, name, error, failures } = result;
  const reel = error || path === STANDARD_INPUT ? '' : decodeText(readBytes(path));
  const blocks = failures.map((failure) => failureBlock(failure, reel));
  return markup`<section><h2>${name} <b>${diagnosis(result)}</b></h2>${error && markup`<p>${error}</p>`}${blocks}</section>\n`;
}

function list(title: string, items: readonly string[]): Markup | false {
  return (
    items.length > 0 &&
    markup`<details><summary>${title} (${items.length})</summary><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul></details>\n`
  );
}

export function htmlReport(summary: Summary): string {
  const passed = summary.results.filter(({ status }) => status === 'passed');
  const others = summary.results.filter(({ status }) => status !== 'passed');
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>keyreel: ${totals(summary)}</title>
<style>${new Markup(style)}</style>
<h1 class="${others.length > 0 ? 'bad' : 'good'}">${totals(summary)}</h1>
${others.map(reelSection)}${[
  list('Updated', summary.updated),
  list(summary.isPruned ? 'Removed frames' : 'Unused frames', summary.unusedFrames),
  list(
    'Passed',
    passed.map(({ name, ticks }) => `${name}: ${counted(ticks, 'tick')}`),
  ),
]}</html>`.text;
}
