// What a command says. Results go to standard output; warnings, errors and progress to standard error.

import { InputError } from '../../hardware/rig/base/input-error';
import { inert, onOneLine } from '../../hardware/rig/base/text';
import type { Stream } from './streams';

const PROGRESS_MS = 100;
const LOGGED_PROGRESS_MS = 5000;
const COLOURS = { red: 31, green: 32, yellow: 33 } as const;

export class Output {
  private results: Stream;

  constructor(
    readonly stdout: Stream,
    private readonly stderr: Stream,
  ) {
    this.results = stdout;
  }

  /** Whether results still have a reader. */
  get hasReader(): boolean {
    return !this.results.isClosed;
  }

  /** A file is to be written to standard output, so all that is printed goes to standard error. */
  reserveStandardOutput(): void {
    this.results = this.stderr;
  }

  /** A file's content, on standard output. */
  writeData(bytes: Uint8Array): void {
    const { stdout } = this;
    if (!stdout.isTerminal) stdout.write(bytes);
    else if (bytes.includes(0)) throw new InputError('this output is not text; name a file for it, or use a pipe');
    else stdout.write(inert(Buffer.from(bytes).toString().replaceAll('\r\n', '\n')));
  }

  print(text: string): void {
    this.results.write(`${inert(text)}\n`);
  }

  printJson(value: unknown): void {
    this.print(JSON.stringify(value));
  }

  /** Prints a line whose first word is coloured, on a terminal that wants colour. */
  printLabelled(colour: keyof typeof COLOURS, label: string, text: string): void {
    const isColoured = !process.env.NO_COLOR && this.results.isTerminal;
    this.results.write(`${isColoured ? `\x1b[${COLOURS[colour]}m${label}\x1b[0m` : label} ${inert(onOneLine(text))}\n`);
  }

  warn(text: string): void {
    this.stderr.write(`${inert(text)}\n`);
  }

  /** For a command line that can be carried out, but is likely not what was meant. */
  warnOfMistake(text: string): void {
    this.warn(`keyreel: warning: ${text}`);
  }

  /** Rewrites one line, on a terminal only. Without text it clears the line. */
  showProgress(text = ''): void {
    if (this.stderr.isTerminal) this.stderr.write(`\r\x1b[K${inert(onOneLine(text)).slice(0, 79)}`);
  }

  /** For work that may take minutes. It can be told as often as is convenient, and a log gets a line now and then. */
  progressMeter(): (text: string) => void {
    const { isTerminal } = this.stderr;
    let shownAt = performance.now();
    return (text) => {
      if (performance.now() < shownAt + (isTerminal ? PROGRESS_MS : LOGGED_PROGRESS_MS)) return;
      shownAt = performance.now();
      if (isTerminal) this.showProgress(text);
      else this.warn(text);
    };
  }
}
