// Standard input and output by the character or the line, redirected or not, and the keys that DOS acts on meanwhile:
// Ctrl+C, Ctrl+S and Ctrl+P. As in `Console`, a method that returns `undefined` has asked for the call to be retried.
// Left out: the copy that Ctrl+P sends to the printer, since none is attached.
import { type Console, CTRL_C, END_OF_FILE, NO_KEY } from './console';
import { attempt } from './errors';
import { Access, accessOf, type Files, type OpenFile, STDIN, STDOUT } from './files';
import { edit, type Line, newLine } from './line-editor';

const LONGEST_CONSOLE_LINE = 127;
const CTRL_P = 0x10;
const CTRL_S = 0x13;

/** Where a call reads and echoes. */
interface Terminal {
  /** `undefined` is the keyboard. */
  input(): OpenFile | undefined;
  echo(text: string): void;
}

export const isWritableConsole = (file?: OpenFile): file is OpenFile & { device: 'CON' } =>
  file?.device === 'CON' && accessOf(file) !== Access.Read;

export class StandardIo {
  readonly state: {
    /** The line that is being edited. */
    line?: Line;
    /** The last line that was read through a handle. */
    template: string;
    /** What a raw read has so far. */
    raw: string;
    /** After Ctrl+S, until the next key. */
    isPaused: boolean;
    /** The next character is a scan code, such as Alt+R's, which equals Ctrl+S. */
    isAfterZero: boolean;
  } = { template: '', raw: '', isPaused: false, isAfterZero: false };

  /** Handles 0 and 1. */
  private readonly standard: Terminal = { input: () => this.inputAt(STDIN), echo: (text) => this.output(text) };
  /** When redirected input has run out, a line comes from the keyboard, where DOS itself would hang. */
  private readonly standardOrKeyboard: Terminal = {
    input: () => {
      const file = this.inputAt(STDIN);
      return file && this.peekIn(file) !== NO_KEY ? file : undefined;
    },
    echo: (text) => this.output(text),
  };
  /** A handle of CON, which redirection does not affect. */
  private readonly con: Terminal = { input: () => undefined, echo: (text) => this.console.show(text) };

  constructor(
    private readonly files: Files,
    private readonly console: Console,
  ) {}

  get isInputRedirected(): boolean {
    return this.inputAt(STDIN) !== undefined;
  }

  /** Writes to standard output as function 40h does, so a file gets tabs as they are. */
  print(text: string): void {
    this.write(this.files.find(STDOUT), text);
  }

  /** Writes to standard output as function 02h does, so a file gets spaces for tabs. */
  output(text: string): void {
    const file = this.files.find(STDOUT);
    if (isWritableConsole(file)) this.console.show(text, file.stream);
    else this.write(file, this.console.cook(text));
  }

  /** Writes a character as it is, as function 06h does. */
  outputRaw(handle: number, character: number): void {
    const file = this.files.find(handle);
    const text = String.fromCharCode(character);
    if (isWritableConsole(file)) this.console.show(text, file.stream, true);
    else this.write(file, text);
  }

  /** The next character, or `NO_KEY`. */
  peek(): number | undefined {
    const file = this.inputAt(STDIN);
    return file ? this.peekIn(file) : this.console.peek();
  }

  take(heedsBreak: boolean): number | undefined {
    return heedsBreak ? this.takeChecked(this.standard) : this.takeRaw(STDIN);
  }

  takeRaw(handle: number): number | undefined {
    return this.takeFrom(this.inputAt(handle));
  }

  /** Whether DOS keeps this character for itself, from a file as from the keyboard. */
  isControl(character: number): boolean {
    const { isPaused, isAfterZero } = this.state;
    return isPaused || character === CTRL_C || (!isAfterZero && (character === CTRL_S || character === CTRL_P));
  }

  /** Takes such a character, with the end of its pause, and says whether the call goes on. */
  takeControl(terminal: Terminal = this.standard): boolean {
    do {
      const character = this.takeFrom(terminal.input());
      if (character === undefined || !this.obey(terminal, character)) return false;
    } while (this.state.isPaused);
    return true;
  }

  /** Abandons the call if Ctrl+C is the keyboard's next key, and says so. */
  breaks(terminal: Terminal = this.standard): boolean {
    const isBreak = this.console.takeBreak();
    if (isBreak) this.interrupt(terminal);
    return isBreak;
  }

  /** Says whether a call may go on to write this many characters. If not, it must return. */
  mayWrite(length: number, terminal: Terminal = this.standard): boolean {
    if (length === 0) return true;
    if (this.breaks(terminal)) return false;
    if (!this.state.isPaused && !this.console.isCheckDue(length)) return true;
    const file = terminal.input();
    return !this.isControl(file ? this.peekIn(file) : this.console.glance()) || this.takeControl(terminal);
  }

  readLine(longest: number, template: string): string | undefined {
    return this.editLine(this.standardOrKeyboard, longest, template);
  }

  /** Reads CON through a handle: whole lines, unless it is raw. A line that starts with Ctrl+Z ends the input. */
  readConsole(file: OpenFile, length: number): string | undefined {
    const { state } = this.console;
    const { isStandard } = file;
    // This fails if the handle is only for writing.
    this.files.read(file, 0);
    if (length === 0 || (isStandard && state.isAtEnd)) return '';
    if (file.isRaw) return this.readRaw(length);
    if (state.unread === '') {
      const line = this.editLine(this.con, LONGEST_CONSOLE_LINE, this.state.template);
      if (line === undefined) return undefined;
      this.state.template = line;
      if (line.charCodeAt(0) !== END_OF_FILE) state.unread = `${line}\r\n`;
      else if (isStandard) state.isAtEnd = true;
    }
    const text = state.unread.slice(0, length);
    state.unread = state.unread.slice(length);
    // The line feed is echoed only as it is handed over.
    if (state.unread === '') this.console.show('\n');
    return text;
  }

  /** Writes CON through a handle, and gives the count of bytes written. */
  writeConsole({ isRaw, stream }: OpenFile, text: string): number | undefined {
    return isRaw || this.mayWrite(text.length, this.con) ? this.console.write(text, stream, isRaw) : undefined;
  }

  private write(file: OpenFile | undefined, text: string): void {
    if (file && text !== '') attempt(() => this.files.write(file, text));
  }

  /** `undefined` is the keyboard. */
  private inputAt(handle: number): OpenFile | undefined {
    const file = this.files.findEntry(handle);
    return file?.device === 'CON' ? undefined : file;
  }

  /** `NO_KEY` at the end of the file, or if it cannot be read. */
  private readByte(file: OpenFile): number {
    let byte = NO_KEY;
    attempt(() => {
      byte = this.files.read(file, 1)[0] ?? NO_KEY;
    });
    return byte;
  }

  private peekIn(file: OpenFile): number {
    const { position } = file;
    const byte = this.readByte(file);
    file.position = position;
    return byte;
  }

  /** At the end of a file it gives Ctrl+Z, where DOS itself would hang. */
  private takeFrom(file: OpenFile | undefined): number | undefined {
    if (!file) return this.console.take();
    const byte = this.readByte(file);
    return byte === NO_KEY ? END_OF_FILE : byte;
  }

  private readRaw(length: number): string | undefined {
    const { state } = this;
    while (state.raw.length < length) {
      const key = this.console.take();
      if (key === undefined) return undefined;
      state.raw += String.fromCharCode(key);
    }
    const text = state.raw.slice(0, length);
    state.raw = state.raw.slice(length);
    return text;
  }

  /** Acts on a character that DOS keeps for itself, and says whether the call goes on. */
  private obey(terminal: Terminal, character: number): boolean {
    this.state.isPaused = !this.state.isPaused && character === CTRL_S;
    if (character === CTRL_C) this.interrupt(terminal);
    return character !== CTRL_C;
  }

  private takeChecked(terminal: Terminal): number | undefined {
    for (;;) {
      const file = terminal.input();
      if (file && this.breaks(terminal)) return undefined;
      const character = this.takeFrom(file);
      if (character === undefined) return undefined;
      if (!this.isControl(character)) {
        this.state.isAfterZero = character === 0;
        return character;
      }
      if (!this.obey(terminal, character)) return undefined;
    }
  }

  /** The "^C" follows standard output into a file. On the screen it is not kept as the program's output. */
  private interrupt(terminal: Terminal): void {
    this.state.line = undefined;
    this.state.isPaused = false;
    this.console.interrupt(isWritableConsole(this.files.find(STDOUT)) ? undefined : terminal.echo);
  }

  private editLine(terminal: Terminal, longest: number, template: string): string | undefined {
    this.state.line ??= newLine(longest, template, this.console.state.column);
    const { line } = this.state;
    for (let key = this.takeChecked(terminal); key !== undefined; key = this.takeChecked(terminal)) {
      const echoed = edit(line, key);
      terminal.echo(echoed ?? '\r');
      if (echoed !== undefined) continue;
      this.state.line = undefined;
      return line.text;
    }
    return undefined;
  }
}
