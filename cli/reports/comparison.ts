import type { Json } from '../../hardware/rig/base/json';
import { counted, grouped, onOneLine } from '../../hardware/rig/base/text';
import { type Origin, placeOf } from '../../hardware/rig/reel/origin';
import { includedAt, type Reel } from '../../hardware/rig/reel/parse';
import { linesOf } from '../../hardware/rig/reel/words';
import type { SavedPictures } from './failures';
import { barred } from './failures';
import type { FieldDifference } from './fields';
import { table } from './table';

const MOST_FIELDS = 30;
const MOST_ROUTINES = 15;
const LONGEST_VALUE = 100;
const AT_THE_END = ', at the end';

function shown(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}...` : text;
}

function lineSections(lines: Comparison['lines'], when: string): string[] {
  return Object.entries(lines ?? {}).flatMap(([name, differing]) => [
    `  ${onOneLine(name)}${when}:`,
    ...barred(differing),
  ]);
}

function fieldLines(fields: Comparison['fields'], when: string): string[] {
  const rest = fields.length - MOST_FIELDS;
  return [
    ...fields
      .slice(0, MOST_FIELDS)
      .map(({ path, here, there }) => `  ${onOneLine(path)}${when}: ${shown(here)} here, ${shown(there)} there`),
    ...(rest > 0 ? [`  and ${counted(rest, 'more field')}, which --json lists`] : []),
  ];
}

/** What has not been said of the first tick already. */
function endLines({ fields, fieldsAtEnd = [], lines, linesAtEnd, stopsAtEnd = {}, note }: Comparison): string[] {
  const said = new Set(fields.map((field) => JSON.stringify(field)));
  const newFields = fieldsAtEnd.filter((field) => !said.has(JSON.stringify(field)));
  return [
    ...Object.entries(stopsAtEnd).flatMap(([side, stop]) =>
      stop && !note?.includes(`${side}, ${stop}`) ? `  later ${side}, ${onOneLine(stop)}` : [],
    ),
    ...fieldLines(newFields, AT_THE_END),
    ...(JSON.stringify(linesAtEnd) === JSON.stringify(lines) ? [] : lineSections(linesAtEnd, AT_THE_END)),
  ];
}

function clockLines({ clocks, routines = [] }: Comparison): string[] {
  if (!clocks || routines.length === 0) return [];
  const rows = [{ name: 'all', ...clocks }, ...routines.slice(0, MOST_ROUTINES)].map(({ name, here, there }) => [
    `  ${onOneLine(name)}`,
    grouped(here),
    grouped(there),
    `${here > there ? '+' : ''}${grouped(here - there)}`,
  ]);
  const rest = routines.length - MOST_ROUTINES;
  const lines = table([['clocks:', 'here', 'there', 'change'], ...rows], 'lrrr').split('\n');
  return [...lines, ...(rest > 0 ? [`  and ${counted(rest, 'more routine')}, which --json lists`] : [])].map(
    (line) => `  ${line}`,
  );
}

export function comparisonReport(reel: Reel, comparison: Comparison): string[] {
  return [...differenceLines(reel, comparison), ...clockLines(comparison)];
}

function differenceLines(reel: Reel, comparison: Comparison): string[] {
  const { same, tick, fields, file, line = 0, lines, picture, note } = comparison;
  if (same)
    return [`${reel.name}: the same on both sides, for ${counted(tick, 'tick')}${note ? `, until ${note}` : ''}`];
  const source = includedAt(reel, file) ?? reel;
  let playing = '';
  for (const { number, text } of linesOf(source.text))
    if (number === line) playing = text.trim().slice(0, LONGEST_VALUE);
  const frames = [picture?.actual, picture?.expected, picture?.diff].filter((path) => path !== undefined);
  return [
    `${placeOf(reel.name, { file, line })}: tick ${tick} is the first that differs${tick > 0 ? `, in "${playing}"` : ', before any input'}`,
    ...(note ? [`  ${note}`] : []),
    ...fieldLines(fields, ''),
    ...(fields.length === 0 ? ["  the game's state is the same"] : []),
    ...lineSections(lines, ''),
    ...endLines(comparison),
    `  picture: ${picture?.message ?? 'it is the same'}`,
    ...frames.map((path) => `    ${onOneLine(path)}`),
  ];
}

/** By what they are lines of: `screen`, `output` or a file's name. */
export type Lines = Record<string, readonly string[]>;

/** A routine's own clocks on each side. */
export interface RoutineChange {
  readonly name: string;
  readonly here: number;
  readonly there: number;
}

/** For a DOS program. The routines are those that differ, by how much they do. */
export interface ClockChanges {
  readonly clocks: Omit<RoutineChange, 'name'>;
  readonly routines: readonly RoutineChange[];
}

/** Its origin is that of the line that was being played. */
export interface Comparison extends Partial<Origin>, Partial<ClockChanges> {
  readonly same: boolean;
  /** The first that differs, or else the last. */
  readonly tick: number;
  readonly fields: readonly FieldDifference[];
  readonly lines?: Lines;
  /** For a user's program, the same when both sides have ended, and what stopped either. */
  readonly fieldsAtEnd?: readonly FieldDifference[];
  readonly linesAtEnd?: Lines;
  readonly stopsAtEnd?: { readonly here?: string; readonly there?: string };
  readonly picture?: SavedPictures & { readonly message?: string };
  readonly note?: string;
  /** Why neither side got to the reel's end, if they were refused alike. */
  readonly error?: string;
}
