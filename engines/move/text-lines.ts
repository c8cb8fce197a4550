// Tells the lines of a level file apart: boards, fillers, moves and text.

import { filledLines } from '../lines';
import { MAX_SIDE } from './board';
import { expand, expandedCount, expandedLength } from './run-length';
import { movesOn } from './solution';

export interface TextLine {
  readonly number: number;
  /** A filler is a row of nothing but floor. A comment is text inside a comment block. */
  readonly kind: 'blank' | 'board' | 'filler' | 'moves' | 'text' | 'comment';
  readonly text: string;
}

/** Room for the largest board on one line, with its separators and a generous indent. */
const LONGEST_EXPANSION: number = 2 * MAX_SIDE * MAX_SIDE;

function kindOf(text: string): TextLine['kind'] {
  if (!/[^-_ \t#.$*@+bBpP\d()|]/.test(text) && (!/[\d()]/.test(text) || expandedLength(text) !== undefined)) {
    if (/[#*]/.test(text)) return 'board';
    if (/[-_]/.test(text) && !/[.$@+bBpP]/.test(text)) return 'filler';
  }
  return movesOn(text) === undefined ? 'text' : 'moves';
}

/** A run of blank lines counts as one. */
export function* classifyLines(file: string): Generator<TextLine> {
  const isEnd = (text: string): boolean => /^\s*comment[-_]end\s*:/i.test(text);
  // With no end line, there is no block.
  let lastEnd = 0;
  if (/comment[-_]end/i.test(file)) for (const { number, text } of filledLines(file)) if (isEnd(text)) lastEnd = number;
  let inBlock = false;
  let previous = 0;
  for (const { number, text: typed } of filledLines(file)) {
    const text = typed.replaceAll('\u00a0', ' ');
    if (number > previous + 1) yield { number: previous + 1, kind: inBlock ? 'comment' : 'blank', text: '' };
    inBlock ||= number < lastEnd && /^\s*comment\s*:$/i.test(text);
    yield { number, kind: inBlock ? 'comment' : kindOf(text), text };
    inBlock &&= !isEnd(text);
    previous = number;
  }
}

export function isFarTooLarge(lines: readonly string[]): boolean {
  return lines.reduce((sum, text) => sum + (/\d/.test(text) ? (expandedLength(text) ?? 0) : 0), 0) > LONGEST_EXPANSION;
}

/** Large boards are not expanded to find this out. A line's first and last separator may make no row. */
export function hasRows(lines: readonly string[], least: number): boolean {
  if (lines.length >= least || lines.some((text) => expandedCount(text, '|') > least)) return true;
  return expandRows(lines).length >= least;
}

/** The rows that a run of board lines stands for. Ask `isFarTooLarge` first. */
export function expandRows(lines: readonly string[]): string[] {
  return lines.flatMap((text) =>
    /[\d()|]/.test(text)
      ? expand(text)
          .replace(/^\||\|$/g, '')
          .split('|')
      : text,
  );
}
