// Standard input and output by the character or the line, redirected or not. As in `Console`, a method that returns
// `undefined` has asked for the call to be retried.
import { bytesOf } from './bytes';
import { type Console, CTRL_C, END_OF_FILE, NO_KEY } from './console';
import { attempt } from './errors';
import { type Files, type OpenFile, STDIN, STDOUT } from './files';
import { edit, type Line, newLine } from './line-editor';

const LONGEST_CONSOLE_LINE = 127;

export class StandardIo {
  /** `line` is being edited. `template` is the last that was read through a handle. */
  readonly state: { line?: Line; template: string } = { template: '' };

  constructor(
    private readonly files: Files,
    private readonly console: Console,
  ) {}

  print(text: string): void {
    const file = this.files.find(STDOUT);
    if (file && text !== '') attempt(() => this.files.write(file, bytesOf(text)));
  }

  /** The next character, or `NO_KEY`. */
  peek(): number | undefined {
    const file = this.redirectedInput();
    if (!file) return this.console.peek();
    return file.position < this.files.sizeOf(file) ? 0 : NO_KEY;
  }

  take(heedsBreak: boolean): number | undefined {
    const file = this.redirectedInput();
    if (!file) return this.takeKey(heedsBreak);
    let character = END_OF_FILE;
    attempt(() => {
      character = this.files.read(file, 1)[0] ?? END_OF_FILE;
    });
    return character;
  }

  /** When redirected input has run out, the line comes from the keyboard, where DOS itself would hang. */
  readLine(longest: number, template: string): string | undefined {
    const hasInput = (): boolean => this.redirectedInput() !== undefined && this.peek() !== NO_KEY;
    const next = (): number | undefined => (hasInput() ? this.takeFromFile() : this.takeKey(true));
    return this.editLine(newLine(longest, template), next, (text) => this.print(text));
  }

  /** Reads CON through a handle: whole lines, unless it is raw. Ctrl+Z ends the input. */
  readConsole({ isRaw }: OpenFile, length: number): string | undefined {
    const { state } = this.console;
    while (isRaw && state.unread.length < length) {
      const key = this.takeKey(false);
      if (key === undefined) return undefined;
      state.unread += String.fromCharCode(key);
    }
    if (state.unread === '' && length > 0) {
      const blank = newLine(LONGEST_CONSOLE_LINE, this.state.template);
      const line = this.editLine(
        blank,
        () => this.takeKey(true),
        (text) => this.console.show(text),
      );
      if (line === undefined) return undefined;
      this.console.show('\n');
      this.state.template = line;
      state.unread = line.charCodeAt(0) === END_OF_FILE ? '' : `${line}\r\n`;
    }
    const text = state.unread.slice(0, length);
    state.unread = state.unread.slice(length);
    return text;
  }

  private redirectedInput(): OpenFile | undefined {
    const file = this.files.find(STDIN);
    return file?.device === 'CON' ? undefined : file;
  }

  /** A file that cannot be read ends the line. */
  private takeFromFile(): number {
    const file = this.redirectedInput() as OpenFile;
    const { position } = file;
    const character = this.take(false) as number;
    return file.position === position ? 0x0d : character;
  }

  private takeKey(heedsBreak: boolean): number | undefined {
    const key = this.console.take();
    if (key !== CTRL_C || !heedsBreak) return key;
    this.state.line = undefined;
    return this.console.interrupt();
  }

  private editLine(blank: Line, next: () => number | undefined, echo: (text: string) => void): string | undefined {
    this.state.line ??= blank;
    const { line } = this.state;
    for (let key = next(); key !== undefined; key = next()) {
      const echoed = edit(line, key);
      echo(echoed ?? '\r');
      if (echoed !== undefined) continue;
      this.state.line = undefined;
      return line.text;
    }
    return undefined;
  }
}
