// Standard output and standard error. Results go to the first; warnings, errors and progress to the second.
import { writeSync } from 'node:fs';

export const STATUS = { passed: 0, failed: 1, badInput: 2 } as const;

const STDOUT = 1;
const STDERR = 2;
const RETRY_MS = 2;

/** The module is loaded on first use, since it brings all of Node's networking with it. */
export function isTerminal(descriptor: number): boolean {
  return process.getBuiltinModule('node:tty').isatty(descriptor);
}

/** Blocks until all is written, so that a slow reader holds a long run back and memory stays flat. */
function writeAll(descriptor: number, text: string): void {
  for (let bytes = Buffer.from(text); bytes.length > 0; ) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Users' text must not steer the terminal, so control characters are shown as escapes, which JSON reads too. */
export function inert(text: string): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

export function print(text: string): void {
  writeAll(STDOUT, `${inert(text)}\n`);
}

/** For our own escape sequences. */
export function writeRaw(text: string): void {
  writeAll(STDOUT, text);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function warn(text: string): void {
  writeAll(STDERR, `${inert(text)}\n`);
}

const COLOURS = { red: 31, green: 32, yellow: 33 } as const;

/** Prints a line whose first word is coloured, on a terminal that wants colour. */
export function printLabelled(colour: keyof typeof COLOURS, label: string, text: string): void {
  const isColoured = !process.env.NO_COLOR && isTerminal(STDOUT);
  writeAll(STDOUT, `${isColoured ? `\x1b[${COLOURS[colour]}m${label}\x1b[0m` : label} ${inert(text)}\n`);
}

/** Rewrites one line, on a terminal only. Without text it clears the line. */
export function showProgress(text = ''): void {
  if (isTerminal(STDERR)) writeAll(STDERR, `\r\x1b[K${inert(text).replaceAll('\n', ' ').slice(0, 79)}`);
}

/** Aligned columns. `alignment` has an `l` or `r` for each. */
export function table(rows: readonly (readonly string[])[], alignment = ''): string {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const aligned = (cell: string, at: number): string =>
    alignment[at] === 'r' ? cell.padStart(widths[at]) : cell.padEnd(widths[at]);
  return rows.map((row) => row.map(aligned).join('  ').trimEnd()).join('\n');
}
