// The lines of a text file. They end in CR LF, LF or CR, or in CR CR LF after a transfer has converted them once too often.
import { FormatError } from './format-error';

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

/** More than 64 MB of real levels or cases has. Blank lines cost nothing, and do not count. */
const MAX_LINES = 1_500_000;
/** DOS editors leave this at the end. */
const END_OF_FILE = '\x1a';

/** The lines that are not blank, without their trailing white space. */
export function* filledLines(file: string): Generator<Line> {
  const whole = file.replaceAll(END_OF_FILE, '');
  const ending = /\r\r\n|\r\n?|\n|$/g;
  let filled = 0;
  for (let number = 1, start = 0; start < whole.length; number++, start = ending.lastIndex) {
    const text = whole.slice(start, ending.exec(whole)?.index).trimEnd();
    if (text === '') continue;
    if (++filled > MAX_LINES) throw new FormatError('the file is longer than the limit of 1.5 million lines', number);
    yield { number, text };
  }
}

/** The number of the line that holds this character. */
export function lineAt(text: string, index: number): number {
  const ending = /\r\r\n|\r\n?|\n/g;
  let number = 1;
  while ((ending.exec(text)?.index ?? index) < index) number++;
  return number;
}
