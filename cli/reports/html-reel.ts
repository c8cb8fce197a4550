// What the HTML report shows of one reel: its failures, each with its lines and pictures.

import { counted, decodeText } from '../../hardware/rig/base/text';
import type { Region } from '../../hardware/rig/contract/picture';
import { pngSize } from '../../hardware/rig/judge/frame-check';
import { linesOf } from '../../hardware/rig/reel/words';
import { peekBytes } from '../host/files';
import { STANDARD_STREAM } from '../host/paths';
import type { ReportedFailure } from './failures';
import { type Markup, markup } from './markup';
import type { ReelResult } from './result';
import { postMortemLines } from './steps';
import { diagnosis } from './summary';

const LINES_BEFORE = 3;
/** A small screen is enlarged by whole pixels, up to this. */
const FULL_WIDTH = 1000;
const LONGEST_LINE = 200;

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

function inside({ postMortem, debug = [] }: ReportedFailure): Markup {
  const lines = postMortem && markup`<pre class="stack">${postMortemLines(postMortem).join('\n')}</pre>`;
  return markup`${lines}${debug.map((command) => markup`<p class="next">Debug: <code>${command}</code></p>`)}`;
}

const textAt = (path: string): string => (path === STANDARD_STREAM ? '' : decodeText(peekBytes(path)));

function excerpt(source: string, failing: number): Markup[] {
  const rows: Markup[] = [];
  for (const { number, text } of linesOf(source)) {
    if (number > failing) break;
    if (number < failing - LINES_BEFORE) continue;
    rows.push(
      markup`<span class="${number === failing ? 'failing' : 'line'}"><i>${number}</i>${text.slice(0, LONGEST_LINE)}</span>`,
    );
  }
  return rows;
}

/** `source` is the text of the file that has its line. */
function failureBlock(failure: ReportedFailure, source: string, group: string): Markup {
  const { file, line, includeLine, tick, message, actual } = failure;
  const words = message.replace(`; see ${actual}`, '\0').split('\0')[0];
  const way = file !== undefined && ` of ${file}, included from line ${includeLine}`;
  return markup`<h3>Line ${line}${way}, tick ${tick}</h3><p>${words}</p><pre>${excerpt(source, line)}</pre>${pictures(failure, group)}${witnessed(failure)}${inside(failure)}`;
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

export function warningList(warnings: readonly string[]): Markup | false {
  return warnings.length > 0 && markup`<ul class="warnings">${warnings.map((text) => markup`<li>${text}</li>`)}</ul>`;
}

export function reelBody(
  result: ReelResult,
  id: string,
  failures: readonly ReportedFailure[] = result.failures,
): Markup {
  const { path, name, each, warnings } = result;
  const paths = failures.map(({ file = path }) => file);
  const sources = new Map([...new Set(paths)].map((file) => [file, textAt(file)]));
  const blocks = failures.map((failure, at) => failureBlock(failure, sources.get(paths[at]) as string, `${id}-${at}`));
  const verdict = diagnosis(result) ?? `it passed, with ${counted(warnings.length, 'warning')}`;
  return markup`<h2>${each !== undefined && `${each}: `}${name} <b>${verdict}</b></h2>${warningList(warnings)}${blocks}${errorBlock(result)}${nextBlock(result)}`;
}
