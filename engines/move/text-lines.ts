// Tells the lines of a level file apart: boards, fillers, moves and text.
import { splitLines } from '../format-error';
import { MAX_SIDE } from './board';
import { expand, expandedLength } from './run-length';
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
  if (text === '') return 'blank';
  if (!/[^-_ \t#.$*@+bBpP\d()|]/.test(text) && (!/[\d()]/.test(text) || expandedLength(text) !== undefined)) {
    if (/[#*]/.test(text)) return 'board';
    if (/[-_]/.test(text) && !/[.$@+bBpP]/.test(text)) return 'filler';
  }
  return movesOn(text) === undefined ? 'text' : 'moves';
}

export function classifyLines(file: string): TextLine[] {
  const texts = splitLines(file).map((text) => text.replaceAll('\u00a0', ' ').trimEnd());
  const isEnd = (text: string): boolean => /^\s*comment[-_]end\s*:/i.test(text);
  // With no end line, there is no block.
  const lastEnd = texts.findLastIndex(isEnd);
  let inBlock = false;
  return texts.map((text, index) => {
    inBlock ||= index < lastEnd && /^\s*comment\s*:$/i.test(text);
    const kind = inBlock ? 'comment' : kindOf(text);
    inBlock &&= !isEnd(text);
    return { number: index + 1, kind, text };
  });
}

/** The rows that a run of board lines stands for, or nothing if they would be far past the limit. */
export function expandRows(lines: readonly TextLine[]): string[] | undefined {
  const length = lines.reduce((sum, { text }) => sum + (/\d/.test(text) ? (expandedLength(text) ?? 0) : 0), 0);
  if (length > LONGEST_EXPANSION) return undefined;
  return lines.flatMap(({ text }) =>
    /[\d()|]/.test(text)
      ? expand(text)
          .replace(/^\||\|$/g, '')
          .split('|')
      : text,
  );
}
