import { failureReport } from './failures';
import { type Markup, markup } from './markup';
import type { ReelResult } from './result';
import { countOf, diagnosis, type Summary } from './summary';

function testCase(result: ReelResult): Markup {
  const { name, each = 'keyreel', seconds, error, failures, next, warnings } = result;
  const lines = [...(error ? [error] : []), ...failureReport(name, failures, next)].join('\n');
  const problem = error
    ? markup`<error message="${error.split('\n')[0]}">${lines}</error>`
    : failures.length > 0 &&
      markup`<failure type="${diagnosis(result)}" message="${failures[0].message}">${lines}</failure>`;
  const remark = !problem && result.checksNothing && markup`<system-out>${diagnosis(result)}</system-out>`;
  const warned = warnings.length > 0 && markup`<system-err>${warnings.join('\n')}</system-err>`;
  return markup`    <testcase classname="${each}" name="${name}" file="${name}" time="${seconds.toFixed(3)}">${problem}${remark}${warned}</testcase>\n`;
}

export function* junitReport(summary: Summary): Generator<string> {
  const { results } = summary;
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0).toFixed(3);
  const counts = markup`tests="${results.length}" failures="${countOf(summary, 'failed')}" errors="${countOf(summary, 'error')}" time="${seconds}"`;
  yield markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="keyreel" ${counts}>
`.text;
  for (const result of results) yield testCase(result).text;
  yield '  </testsuite>\n</testsuites>\n';
}
