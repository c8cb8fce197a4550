// Changes to a reel's text at a tick or at a line. Every other line stays as it was typed.
import { commentStart, linesOf } from '../../../hardware/rig/reel/words';
import { type Moment, statementsFor } from '../../../hardware/rig/reel/write';
import type { Place, Take } from './take';
import type { Timeline } from './timeline';

/** A reel, parted at the current tick. */
export interface Parting {
  /** The number of lines that lie wholly before it. */
  readonly keptLines: number;
  /** Where the run is after them. */
  readonly start: Place;
  /** What leads from there to the tick, if that is in the middle of a statement. */
  readonly leading: readonly string[];
  /** What takes the place of the rest of that statement. */
  readonly trailing?: { readonly line: number; readonly statements: readonly string[] };
  readonly isAtEnd: boolean;
}

export const linesIn = (text: string): string[] => Array.from(linesOf(text), (line) => line.text);

/** Joins lines with the line ending that the reel has. */
export function textLike(reel: string, lines: readonly string[]): string {
  const newline = /\r\n?|\n/.exec(reel)?.[0] ?? '\n';
  return lines.map((line) => line + newline).join('');
}

function statementsBetween({ tape, session }: Timeline, from: Place, to: Place): string[] {
  const moments: Moment[] = [];
  for (const { tick, input } of tape.slice(from.given, to.given)) {
    if (moments.at(-1)?.tick !== tick) moments.push({ tick, inputs: [] });
    moments.at(-1)?.inputs.push(input);
  }
  return statementsFor(moments, from.tick, to.tick, session.rom.pacing !== undefined);
}

export function partingOf({ cues, reel }: Take, timeline: Timeline): Parting {
  const { tick, tape, end } = timeline;
  const here: Place = { tick, given: tape.findLastIndex((entry) => entry.tick < tick) + 1 };
  const after = (at: number): Place => cues[at + 1] ?? { tick: end, given: tape.length };
  const first = cues.findIndex((_, at) => after(at).tick > tick || after(at).given > here.given);
  if (first < 0) return { keptLines: linesIn(reel.text).length, start: here, leading: [], isAtEnd: true };

  const cue = cues[first];
  const leading = statementsBetween(timeline, cue, here);
  const parting = { keptLines: cue.line - 1, start: { tick: cue.tick, given: cue.given }, leading, isAtEnd: false };
  // A wait for something can take up its watch again.
  if (leading.length === 0 || cue.kind === 'until') return parting;
  return { ...parting, trailing: { line: cue.line, statements: statementsBetween(timeline, here, after(first)) } };
}

export function cutText(text: string, { keptLines, leading }: Parting): string {
  return textLike(text, [...linesIn(text).slice(0, keptLines), ...leading]);
}

export function textWith(text: string, { keptLines, leading, trailing }: Parting, statement: string): string {
  const lines = linesIn(text);
  const parted = trailing ? lines[trailing.line - 1] : '';
  const comment = parted.slice(commentStart(parted));
  return textLike(text, [
    ...lines.slice(0, keptLines),
    ...(comment ? [comment] : []),
    ...leading,
    statement,
    ...(trailing?.statements ?? []),
    ...lines.slice(trailing?.line ?? keptLines),
  ]);
}

/** Without a replacement, the line goes. */
export function textWithLine(text: string, line: number, replacement: string): string {
  return textLike(text, linesIn(text).toSpliced(line - 1, 1, ...(replacement.trim() ? [replacement] : [])));
}
