// A profile as a table, and as a .cpuprofile for Chrome's DevTools and VS Code.

import { pathToFileURL } from 'node:url';
import { counted, grouped, onOneLine } from '../../hardware/rig/base/text';
import type { CallNode, Profile } from '../../roms/dos/debug/profile';
import type { Routine } from '../../roms/dos/debug/routines';
import { table } from './table';

const MOST_ROUTINES = 30;

/** DevTools takes a time of 0 for none, and then shows an empty profile. */
const START_TIME = 1_000_000;

const placeOf = ({ file, line, program = '' }: Routine): string => (file === undefined ? program : `${file}:${line}`);

export function profileReport(reelName: string, { clocks, isFromMark, routines }: Profile): string {
  const share = (part: number): string => `${((100 * part) / clocks).toFixed(1)}%`;
  const rows = routines
    .slice(0, MOST_ROUTINES)
    .map((each) => [
      grouped(each.self),
      share(each.self),
      grouped(each.total),
      share(each.total),
      grouped(each.calls),
      onOneLine(each.name),
      onOneLine(placeOf(each)),
    ]);
  const rest = routines.slice(MOST_ROUTINES);
  const restClocks = rest.reduce((sum, { self }) => sum + self, 0);
  if (rest.length > 0)
    rows.push([
      grouped(restClocks),
      share(restClocks),
      '',
      '',
      '',
      `${counted(rest.length, 'other')}, which --json lists`,
    ]);
  const heading = `${reelName}: ${counted(clocks, 'clock')}${isFromMark ? ' since its last mark' : ''}, not counting waits for a key`;
  return clocks === 0
    ? heading
    : `${heading}\n${table([['self', '', 'total', '', 'calls', 'routine'], ...rows], 'rrrrrll')}`;
}

export function profileInJson({ clocks, routines }: Profile): object {
  return {
    clocks,
    routines: routines.map(({ name, self, total, calls, ...place }) => ({ name, self, total, calls, ...place })),
  };
}

function callFrameOf({ name, file, line = 0 }: Routine): object {
  const url = file === undefined ? '' : pathToFileURL(file).href;
  return { functionName: name, scriptId: '0', url, lineNumber: line - 1, columnNumber: file === undefined ? -1 : 0 };
}

/** The format counts microseconds, and here each is one clock. A node has one sample, which lasts for all of its own clocks. */
export function cpuProfile({ clocks, nodes }: Profile): string {
  const ROOT = 1;
  const ids = new Map(nodes.map((node, at) => [node, ROOT + 1 + at]));
  const idsOf = (some: Iterable<CallNode>): unknown[] => [...some].map((node) => ids.get(node));
  const tops = nodes.filter(({ parent }) => !parent);
  const sampled: CallNode[] = [];
  for (let waiting = tops.toReversed(), node = waiting.pop(); node; node = waiting.pop()) {
    if (node.self > 0) sampled.push(node);
    for (const child of [...node.children.values()].reverse()) waiting.push(child);
  }
  return JSON.stringify({
    nodes: [
      { id: ROOT, callFrame: callFrameOf({ name: '(root)' }), hitCount: 0, children: idsOf(tops) },
      ...nodes.map((node) => ({
        id: ids.get(node),
        callFrame: callFrameOf(node.routine),
        hitCount: node.self,
        children: idsOf(node.children.values()),
      })),
    ],
    startTime: START_TIME,
    endTime: START_TIME + clocks,
    // A sample lasts until the next, so the last is given twice.
    samples: idsOf([...sampled, ...sampled.slice(-1)]),
    timeDeltas: sampled.length > 0 ? [0, ...sampled.map(({ self }) => self)] : [],
  });
}
