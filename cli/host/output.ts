// Standard output and standard error. Results go to the first; warnings, errors and progress to the second.

import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { InputError } from '../../hardware/rig/input-error';
import { onOneLine } from '../../hardware/rig/text';

const STDOUT = 1;
const STDERR = 2;
const RETRY_MS = 2;
const PROGRESS_MS = 100;
const LOGGED_PROGRESS_MS = 5000;

/** The streams whose reader has seen enough, as `head` does. The command still runs to its end, and to its true status. */
const closed = new Set<number>();
let results = STDOUT;

export function isTerminal(descriptor: number): boolean {
  return isatty(descriptor);
}

/** Whether results still have a reader. */
export function isHeard(): boolean {
  return !closed.has(results);
}

/** A file is to be written to standard output, so all that is printed goes to standard error. */
export function reserveStandardOutput(): void {
  results = STDERR;
}

/** Blocks until all is written, so that a slow reader holds a long run back and memory stays flat. */
function writeAll(descriptor: number, content: string | Uint8Array): void {
  // Only Node's own streams can give a Windows console more than ASCII.
  if (isatty(descriptor)) {
    (descriptor === STDOUT ? process.stdout : process.stderr).write(content);
    return;
  }
  for (
    let bytes = typeof content === 'string' ? Buffer.from(content) : content;
    bytes.length > 0 && !closed.has(descriptor);
  ) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (code === 'EAGAIN') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
      else if (descriptor === STDERR || ['EPIPE', 'ECONNRESET', 'EOF'].includes(code)) closed.add(descriptor);
      else throw error;
    }
  }
}

/** A file's content, on standard output. */
export function writeData(bytes: Uint8Array): void {
  if (!isatty(STDOUT)) writeAll(STDOUT, bytes);
  else if (bytes.includes(0)) throw new InputError('this output is not text; name a file for it, or use a pipe');
  else writeAll(STDOUT, inert(Buffer.from(bytes).toString().replaceAll('\r\n', '\n')));
}

/** Users' text must not steer the terminal, so control characters are shown as escapes, which JSON reads too. */
export function inert(text: string): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

export function print(text: string): void {
  writeAll(results, `${inert(text)}\n`);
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
  const isColoured = !process.env.NO_COLOR && isTerminal(results);
  writeAll(results, `${isColoured ? `\x1b[${COLOURS[colour]}m${label}\x1b[0m` : label} ${inert(onOneLine(text))}\n`);
}

/** Rewrites one line, on a terminal only. Without text it clears the line. */
export function showProgress(text = ''): void {
  if (isTerminal(STDERR)) writeAll(STDERR, `\r\x1b[K${inert(onOneLine(text)).slice(0, 79)}`);
}

/** For work that may take minutes. It can be told as often as is convenient, and a log gets a line now and then. */
export function progressMeter(): (text: string) => void {
  const [interval, show] = isTerminal(STDERR) ? [PROGRESS_MS, showProgress] : [LOGGED_PROGRESS_MS, warn];
  let shownAt = performance.now();
  return (text) => {
    if (performance.now() < shownAt + interval) return;
    shownAt = performance.now();
    show(text);
  };
}

/** Aligned columns. `alignment` has an `l` or `r` for each. */
export function table(rows: readonly (readonly string[])[], alignment = ''): string {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const aligned = (cell: string, at: number): string =>
    alignment[at] === 'r' ? cell.padStart(widths[at]) : cell.padEnd(widths[at]);
  return rows.map((row) => row.map(aligned).join('  ').trimEnd()).join('\n');
}
