// Reads the map of Microsoft's LINK, whose form Borland's TLINK and Turbo Pascal follow.

import { hex } from '../base/text';
import { emptyMap, type LinkMap } from './map';

const SEGMENT = /^([\dA-F]{5,6})H [\dA-F]{5,8}H ([\dA-F]{4,6})H (\S+)(?: (\S+))?/i;
const GROUP = /^([\dA-F]{4}):[\dA-F] (\S+)$/i;
/** A line of TLINK's detailed map. */
const MODULE = /^([\dA-F]{4}):([\dA-F]{4}) ([\dA-F]{4,5}) C=/i;
const PUBLIC = /^([\dA-F]{4}):([\dA-F]{4}) (?:(abs|imp|unr|ovl|res|idle) )?(\S.*)$/i;
const LINE_NUMBERS = /^Line numbers for [^(]*\((.*)\)/i;
const LINE = /\b(\d{1,6}) ([\dA-F]{4}):([\dA-F]{4})\b/gi;
const ENTRY = /^Program entry point at ([\dA-F]{4}):([\dA-F]{4})/i;

export const placeOf = (segment: string, offset: string): number => 16 * hex(segment) + hex(offset);
export const singleSpaced = (line: string): string => line.replace(/\s+/g, ' ').trim();

export const isMicrosoftMap = (lines: readonly string[]): boolean =>
  lines.some((line) => /^\s*Start\s+(?:Stop\s+)?Length\s+Name\s+Class\s*$/i.test(line));

function addPublic(map: LinkMap, [, segment, offset, mark = '', name]: RegExpExecArray): void {
  if (!['', 'res', 'idle'].includes(mark.toLowerCase())) return;
  map.publics.push({ name, place: placeOf(segment, offset), frame: 16 * hex(segment) });
}

/** Without a file, the addresses only end the lines before them. */
export function addLines(map: LinkMap, file: string | undefined, text: string, at: number): void {
  for (const [, number, segment, offset] of text.matchAll(LINE))
    map.lines.push({ file: file ?? '', line: file ? Number(number) : 0, place: placeOf(segment, offset), at });
}

export function readMicrosoftMap(lines: readonly string[]): LinkMap {
  const map = emptyMap();
  /** Whose line numbers follow. */
  let file: string | undefined;
  /** Overlays share their addresses, so their segments and lines are left out. */
  const overlaid = new Set<string>();
  let isInOverlay = false;
  for (const [index, written] of lines.entries()) {
    const line = singleSpaced(written);
    const at = index + 1;
    const segment = SEGMENT.exec(line);
    const group = GROUP.exec(line);
    const part = MODULE.exec(line);
    const symbol = PUBLIC.exec(line);
    const entry = ENTRY.exec(line);
    if (/^Overlay [\dA-F]+H?$/i.test(line)) isInOverlay = true;
    else if (segment && isInOverlay) overlaid.add(segment[3]);
    else if (segment) {
      const [, start, length, name, className = ''] = segment;
      map.segments.push({ name, className: className.toUpperCase(), place: hex(start), length: hex(length), at });
    } else if (group) map.groups.set(group[2].toUpperCase(), 16 * hex(group[1]));
    else if (part) map.moduleBounds.push(placeOf(part[1], part[2]), placeOf(part[1], part[2]) + hex(part[3]));
    else if (symbol) addPublic(map, symbol);
    else if (entry) map.entry = { place: placeOf(entry[1], entry[2]), at };
    else if (/^Line numbers for /i.test(line))
      file = overlaid.has(line.slice(line.lastIndexOf(' ') + 1)) ? undefined : LINE_NUMBERS.exec(line)?.[1];
    else if (file !== undefined && /^\d/.test(line)) addLines(map, file, line, at);
  }
  return map;
}
