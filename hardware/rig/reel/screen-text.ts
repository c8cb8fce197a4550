// `"TEXT" [at COLUMN ROW]`, as `expect text`, `expect no text` and `wait until text` have it.
import { quote } from '../base/input-error';
import type { Machine } from '../contract/machine';
import { parseInteger } from '../contract/options';
import { argumentsOf } from './words';

export interface ScreenText {
  readonly text: string;
  readonly at?: { readonly column: number; readonly row: number };
  /** Whether it must not be there. */
  readonly isAbsent?: boolean;
}

const FARTHEST_CELL = 9999;

/** `lead` is the words before it, for the message. */
export function parseScreenText(words: string, lead: string): ScreenText {
  const usage = `${lead} "TEXT" [at COLUMN ROW]`;
  const [text, ...place] = argumentsOf(words, usage, 1, 4);
  if (text === '') throw new SyntaxError('the text to expect is empty');
  if (text.includes('\n'))
    throw new SyntaxError('a text is looked for within one line of the screen, so it cannot hold \\n');
  if (place.length === 0) return { text };
  if (place.length !== 3 || place[0].toLowerCase() !== 'at') throw new SyntaxError(`expected ${usage}`);
  const [column, row] = place.slice(1).map((word) => parseInteger(word, 0, FARTHEST_CELL));
  return { text, at: { column, row } };
}

/** Why the screen is not as expected, if it is not. */
export function textMiss(
  { text, at, isAbsent }: ScreenText,
  lines: readonly string[],
  machine?: Machine,
): string | undefined {
  if (!at) {
    const row = lines.findIndex((line) => line.includes(text));
    const pixel = row < 0 ? machine?.findText?.(text) : undefined;
    const place = row < 0 ? pixel && `at pixel ${pixel.x}, ${pixel.y}` : `in row ${row}`;
    if (isAbsent) return place && `expected no text ${quote(text)}, but it is ${place}`;
    const caveat = machine?.findText && !machine.cells?.() ? ' in a font that can be read' : '';
    return place ? undefined : `expected text ${quote(text)}, which is not on the screen${caveat}`;
  }
  const found = [...(lines[at.row] ?? '')].slice(at.column, at.column + [...text].length).join('');
  if ((found.trimEnd() === text.trimEnd()) !== Boolean(isAbsent)) return undefined;
  return `expected ${isAbsent ? 'no ' : ''}text ${quote(text)} at ${at.column} ${at.row}, actual ${quote(found)}`;
}
