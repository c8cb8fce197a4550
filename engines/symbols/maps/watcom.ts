// Reads the map of Watcom's WLINK, in which each table has its title in a box.

import { hex } from '../base/text';
import { emptyMap, type LinkMap } from './map';
import { addLines, placeOf, singleSpaced } from './microsoft';

const TITLE = /^\| ([\w ]+) \|$/;
const GROUP = /^(\S+) ([\dA-F]{4}):[\dA-F]{4} [\dA-F]{8}$/i;
const SEGMENT = /^(\S+) (?:(\S+) )?\S+ ([\dA-F]{4}):([\dA-F]{4}) ([\dA-F]{8})$/i;
/** A mark says that the symbol is unreferenced, only referenced locally, or static. */
const SYMBOL = /^([\dA-F]{4}):([\dA-F]{4})[*+s]{0,2} (\S.*)$/i;
const MODULE_PART = / ([\dA-F]{4}):([\dA-F]{4})(?: ?c)? ([\dA-F]{8})$/i;
const LINE_NUMBERS = /^Line numbers for (.+)/i;
const ENTRY = /^Entry point address: ([\dA-F]{4}):([\dA-F]{4})$/i;

export const isWatcomMap = (lines: readonly string[]): boolean =>
  lines.some((line) => /^\s*\|\s+Segments\s+\|\s*$/i.test(line));

function addRow(map: LinkMap, table: string, line: string, at: number): void {
  const group = table === 'groups' && GROUP.exec(line);
  if (group) map.groups.set(group[1].toUpperCase(), 16 * hex(group[2]));
  const segment = table === 'segments' && SEGMENT.exec(line);
  if (segment) {
    const [, name, className = '', paragraph, offset, length] = segment;
    const place = placeOf(paragraph, offset);
    map.segments.push({ name, className: className.toUpperCase(), place, length: hex(length), at });
  }
  const symbol = table === 'memory map' && SYMBOL.exec(line);
  if (symbol) map.publics.push({ name: symbol[3], place: placeOf(symbol[1], symbol[2]), frame: 16 * hex(symbol[1]) });
  const part = table === 'module segments' && MODULE_PART.exec(line);
  if (part) map.moduleBounds.push(placeOf(part[1], part[2]), placeOf(part[1], part[2]) + hex(part[3]));
}

export function readWatcomMap(lines: readonly string[]): LinkMap {
  const map = emptyMap();
  let table = '';
  /** Whose line numbers follow. Several headings in a row are a module's files, and do not say which line is whose. */
  let file: string | undefined;
  let followsHeading = false;
  for (const [index, written] of lines.entries()) {
    const line = singleSpaced(written);
    if (line === '') continue;
    const at = index + 1;
    const title = TITLE.exec(line);
    const heading = LINE_NUMBERS.exec(line);
    const entry = ENTRY.exec(line);
    if (title) table = title[1].toLowerCase();
    else if (heading) file = followsHeading ? undefined : heading[1];
    else if (entry) map.entry = { place: placeOf(entry[1], entry[2]), at };
    else if (/^\d+ [\dA-F]{4}:/i.test(line)) addLines(map, file, line, at);
    else addRow(map, table, line, at);
    followsHeading = heading !== null;
  }
  // WLINK has no mark for an absolute symbol, but it is in no segment unless by chance.
  const end = map.segments.reduce((last, { place, length }) => Math.max(last, place + length), 0);
  return { ...map, publics: map.publics.filter(({ place }) => place <= end) };
}
