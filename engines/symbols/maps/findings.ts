// The names and lines of a map. It gives only where each line starts, so the ends are worked out here.

import type { Findings } from '../base/merge';
import type { FindSource, Line, Name, TextFile } from '../base/symbols';
import { fileNameOf } from '../base/text';
import type { LinkMap, MapLine, MapSegment } from './map';

/** How many of the ascending places are at or before this one. */
function countUpTo(places: readonly number[], place: number): number {
  let low = 0;
  let high = places.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (places[middle] <= place) low = middle + 1;
    else high = middle;
  }
  return low;
}

type SegmentAt = (place: number) => MapSegment | undefined;

function segmentFinder(map: LinkMap): SegmentAt {
  const segments = map.segments.filter(({ length }) => length > 0).sort((a, b) => a.place - b.place);
  const starts = segments.map(({ place }) => place);
  return (place) => {
    const segment = segments[countUpTo(starts, place) - 1];
    return segment && place < segment.place + segment.length ? segment : undefined;
  };
}

/** Assembly often gives its segments no class, so there are other signs of code too. */
function codeSegments(map: LinkMap, segmentAt: SegmentAt): Set<MapSegment | undefined> {
  const isCode = ({ name, className }: MapSegment): boolean => /CODE$|TEXT$|^CSEG$/i.test(className || name);
  const code = new Set<MapSegment | undefined>(map.segments.filter(isCode));
  for (const { place } of map.entry ? [map.entry, ...map.lines] : map.lines) {
    const segment = segmentAt(place);
    if (segment && !/DATA|BSS|CONST|STACK/.test(segment.className)) code.add(segment);
  }
  return code;
}

/** MASM and TASM give an included file's lines as the including file's, which shows where the numbers go back. */
function withoutIncluded(lines: readonly MapLine[], segmentAt: SegmentAt): MapLine[] {
  let last: MapLine | undefined;
  return lines.map((line) => {
    const isSamePart = last?.file === line.file && segmentAt(last.place) === segmentAt(line.place);
    if (last && isSamePart && line.line < last.line && /\.asm$/i.test(line.file)) return { ...line, line: 0 };
    last = line;
    return line;
  });
}

export function mapSymbols(map: LinkMap, findSource: FindSource): Findings {
  const segmentAt = segmentFinder(map);
  const code = codeSegments(map, segmentAt);
  const names = map.publics.map(({ name, place, frame }): Name => {
    const segment = segmentAt(place);
    // Turbo Pascal calls the main block of a program or a unit `@`, and its segment has the name.
    return {
      name: name === '@' && segment ? segment.name : name,
      place,
      frame,
      kind: code.has(segment) ? 'routine' : 'data',
    };
  });
  const starts = withoutIncluded(
    map.lines.toSorted((a, b) => a.place - b.place),
    segmentAt,
  );
  const bounds = [...names.map(({ place }) => place), ...map.moduleBounds].sort((a, b) => a - b);
  const files = new Map<string, TextFile | undefined>();
  const lines: Line[] = [];
  for (const [index, { file, line, place }] of starts.entries()) {
    const segment = segmentAt(place);
    if (!segment || line === 0) continue;
    const nextBound = bounds[countUpTo(bounds, place)] ?? Infinity;
    const end = Math.min(starts[index + 1]?.place ?? Infinity, nextBound, segment.place + segment.length);
    if (end === place) continue;
    if (!files.has(file)) files.set(file, findSource(file));
    const path = files.get(file)?.path ?? fileNameOf(file);
    lines.push({ place, length: end - place, isCode: code.has(segment), file: path, line });
  }
  return { names, lines, sources: [...files.values()].filter((file) => file !== undefined) };
}
