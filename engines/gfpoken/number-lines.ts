// Lines of decimal numbers, as the original's files have them.

import { FormatError } from '../format-error';
import { filledLines, type Line } from '../lines';

/** The lines that are not blank, less any title: text above the first line that `isStart` accepts or that is numbers. */
export function contentLines(text: string, isStart: (text: string) => boolean): Line[] {
  const lines = Array.from(filledLines(text), ({ number, text }) => ({ number, text: text.trim() }));
  const start = lines.findIndex((line) => isStart(line.text) || /^[\d\s]+$/.test(line.text));
  return start > 0 && isStart(lines[start].text) ? lines.slice(start) : lines;
}

export function wordsOf({ text }: Line, most: number): string[] {
  return text.split(/\s+/, most);
}

export function numberIn(line: Line, word: string, what: string, min: number, max: number): number {
  const value = /^\d+$/.test(word) ? Number(word) : Number.NaN;
  if (value >= min && value <= max) return value;
  throw new FormatError(`${what} is from ${min} to ${max}, found ${JSON.stringify(word.slice(0, 20))}`, line.number);
}
