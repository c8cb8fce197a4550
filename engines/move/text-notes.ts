// Reads the text between the boards of a level file: titles, authors and solutions.
import { movesOn, type Solution } from './solution';
import type { TextLine } from './text-lines';

/** The lines between two boards, or between a board and an end of the file. */
export type Gap = readonly TextLine[];

const FIELD = /^[\s;]*([a-z][a-z -]{0,40}):(.*)$/i;

/** The keys that level files use. With any other, a line that stands alone before a board is a title with a colon in it. */
const KNOWN_KEY =
  /^(title|authors?|collection|copyright|comments?|comment-end|date\b.*|description|difficulty|e-?mail|homepage|https?|licen[cs]e|notes?|optimizer|set|solutions?|solver|source|time|url|website)$/i;
const SAVED_GAME = /^[\s;]*(saved? ?game|snapshot)\b/i;

/** The value of the first `Key: value` line with one of these keys. */
export function field(gap: Gap, ...keys: string[]): string | undefined {
  for (const { kind, text } of gap) {
    const [, key, value] = (kind === 'text' && FIELD.exec(text)) || [];
    if (key && keys.includes(key.trim().toLowerCase()) && value.trim() !== '') return value.trim();
  }
  return undefined;
}

const isRemark = ({ kind, text }: TextLine): boolean => kind === 'text' && text.trimStart().startsWith(';');
const remarkOf = ({ text }: TextLine): string => text.replace(/^[\s;]+/, '');

function lastParagraph(gap: Gap): Gap {
  const end = gap.findLastIndex(({ kind }) => kind !== 'blank') + 1;
  return gap.slice(gap.slice(0, end).findLastIndex(({ kind }) => kind === 'blank') + 1, end);
}

/** A `;` line that touches the board above it and not the one below belongs to the one above. */
function trailingRemark(gap: Gap, isLast: boolean): TextLine | undefined {
  const isDetached = isLast || gap.some(({ kind }) => kind === 'blank');
  return gap.length > 0 && isRemark(gap[0]) && isDetached ? gap[0] : undefined;
}

/** The line that stands alone before a board. It may look like moves, as `Dull` does. */
export function headingOf(before: Gap, isFirst: boolean): TextLine | undefined {
  const paragraph = lastParagraph(before);
  const [line] = paragraph;
  if (paragraph.length !== 1 || isRemark(line)) return undefined;
  const key = FIELD.exec(line.text)?.[1].trim();
  if (key !== undefined && (KNOWN_KEY.test(key) || (!isFirst && line === before[0]))) return undefined;
  return line.kind === 'text' || line.kind === 'moves' ? line : undefined;
}

export function remarkedTitle(before: Gap, after: Gap, isFirst: boolean, isLast: boolean): string | undefined {
  const paragraph = lastParagraph(before);
  const taken = isFirst ? undefined : trailingRemark(before, false);
  const remarks = paragraph.filter((line) => isRemark(line) && line !== taken && remarkOf(line) !== '');
  const above = remarks.at(-1);
  const below = trailingRemark(after, isLast);
  // A remark that touches the first board from below wins over one above a blank line, which is about the whole file.
  if (below && (!above || (isFirst && before.at(-1)?.kind === 'blank'))) return remarkOf(below) || undefined;
  if (!above) return undefined;
  const name = paragraph[paragraph.indexOf(above) + 1]?.text.trim();
  return name?.startsWith("'") ? `${remarkOf(above)} ${name}` : remarkOf(above);
}

export function openingRemark(gap: Gap): string | undefined {
  const line = gap.find(isRemark);
  return line && !lastParagraph(gap).includes(line) ? remarkOf(line) : undefined;
}

/** Consecutive lines of moves are one sequence. */
export function solutionsIn(gap: Gap): Solution[] {
  const solutions: Solution[] = [];
  gap.forEach(({ kind, number, text }, index) => {
    if (kind !== 'moves') return;
    const earlier = gap[index - 1]?.kind === 'moves' && !text.includes(':') ? solutions.pop() : undefined;
    const heading = gap[gap[index - 1]?.kind === 'blank' ? index - 2 : index - 1];
    const isSavedGame = (earlier ? earlier.isSavedGame : SAVED_GAME.test(heading?.text ?? '')) || text.includes('*');
    const moves = (earlier?.text ?? '') + movesOn(text);
    solutions.push({ line: earlier?.line ?? number, text: moves, ...(isSavedGame && { isSavedGame }) });
  });
  return solutions;
}
