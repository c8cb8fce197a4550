// COMMAND.COM: it runs the first program, batch files, and commands that programs give it with /C. It has no prompt.
// In memory it is a few bytes that call `step` again and again, so it is a process like any other, with its own handles.
import type { Line } from '../lines';
import { builtInFor, CommandError, doesNothing, type Settings } from './built-ins';
import { at, readText } from './bytes';
import { argumentsFor, batchLines, expand, takeRedirections, wordsIn } from './command-line';
import type { Dos } from './dos';
import { isFolder } from './drive';
import { readEnvironment, variableIn, withVariable } from './environment';
import { attempt, Code } from './errors';
import { type Executable, parseExecutable } from './executable';
import { isProgramName, nameIn, noteOnLength, PROGRAM_ENDINGS } from './names';
import { Exit } from './processes';
import { DEFAULT_JFT_SIZE, PSP, PSP_PARAGRAPHS } from './psp';
import { KEPT_HANDLES, type Kept, keepRedirections, redirect, undoRedirections } from './redirection';

export const SHELL_VECTOR = 0xae;
const SHELL_PATH = 'COMMAND.COM';
// biome-ignore format: a line an instruction
const SHELL_PROGRAM = Uint8Array.of(
  0xbc, 0x00, 0x02, //   mov sp, 200h
  0xbb, 0x20, 0x00, //   mov bx, 20h
  0xb4, 0x4a, //         mov ah, 4Ah
  0xcd, 0x21, //         int 21h
  0xcd, SHELL_VECTOR, // again: int SHELL_VECTOR
  0xeb, 0xfc, //         jmp again
);
const DEFAULT_VARIABLES = ['PATH=C:\\', `COMSPEC=C:\\${SHELL_PATH}`];
const ERROR_MESSAGES: Readonly<Record<number, string>> = {
  [Code.FileNotFound]: 'File not found',
  [Code.PathNotFound]: 'Path not found',
  [Code.NotEnoughMemory]: 'Program too big to fit in memory',
  [Code.BadFormat]: 'Error in EXE file',
  [Code.McbDestroyed]: 'Memory allocation error',
};
/** The time charged for a line, so that a batch file with no programs in it still takes some. */
const BYTES_A_LINE = 2000;
const MOST_COMPLAINTS = 5;

/** What the machine is switched on to run. */
export interface FirstCommand {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** With any redirections. */
  readonly args: string;
  /** Of the form NAME=VALUE. */
  readonly variables: readonly string[];
}

/** One running COMMAND.COM. */
interface Instance extends Settings {
  batch?: { readonly path: string; readonly lines: readonly Line[]; readonly parameters: string[]; done: number };
  readonly kept: Kept;
  hasChild: boolean;
  /** The exit code so far. */
  code: number;
  /** The command that is being carried out. */
  command: string;
}

function commandErrorFor(code: Code, { command }: Instance): CommandError {
  const note = code === Code.FileNotFound ? noteOnLength(takeRedirections(command).input ?? '') : '';
  return new CommandError(ERROR_MESSAGES[code] ?? 'Access denied', note);
}

function placeOf({ batch }: Instance): string {
  const line = batch?.lines[batch.done - 1];
  return line ? `${batch?.path}:${line.number}` : SHELL_PATH;
}

/** In the current folder, and then along the PATH. */
function findProgram({ drive, folders }: Dos, name: string, variables: readonly string[]): string | undefined {
  const onPath = /[\\:]/.test(name) ? [] : variableIn(variables, 'PATH').split(';').filter(Boolean);
  const starts = [name, ...onPath.map((folder) => `${folder}\\${name}`)];
  const endings = nameIn(name).includes('.') ? [''] : PROGRAM_ENDINGS;
  let found: string | undefined;
  for (const candidate of starts.flatMap((start) => endings.map((ending) => start + ending))) {
    attempt(() => {
      const path = folders.resolve(candidate);
      if (isProgramName(path) && !isFolder(drive.get(path))) found ??= path;
    });
  }
  return found;
}

export class Shell {
  /**
   * `instances` are by PSP. `exit` is the code of the first command, once that has ended. `complaints` are about the first
   * few lines of batch files that failed.
   */
  readonly state: { instances: Record<number, Instance>; first: number; exit?: number; complaints: string[] } = {
    instances: {},
    first: 0,
    complaints: [],
  };

  constructor(
    private readonly dos: Dos,
    private readonly command: FirstCommand,
  ) {
    dos.drive.addUnlisted(SHELL_PATH, SHELL_PROGRAM);
    dos.drive.addUnlisted(command.path, command.bytes);
    const environment = command.variables.reduce(withVariable, DEFAULT_VARIABLES);
    this.launch(SHELL_PATH, { image: SHELL_PROGRAM }, '', environment);
    this.state.first = dos.processes.current;
  }

  /** Carries out one command, or ends. */
  step(): void {
    const { computer, processes } = this.dos;
    const known = this.state.instances[processes.current];
    const instance = known ?? { variables: [], echoes: true, kept: [], hasChild: false, code: 0, command: '' };
    this.state.instances[processes.current] = instance;
    computer.charge(BYTES_A_LINE);
    try {
      const error = attempt(() => (known ? this.runNextLine(instance) : this.begin(instance)));
      if (error) throw commandErrorFor(error.code, instance);
    } catch (error) {
      if (error instanceof SyntaxError) computer.refuse(`${placeOf(instance)}: ${error.message}`);
      if (!(error instanceof CommandError)) throw error;
      if (!known && processes.current === this.state.first)
        computer.refuse(`cannot run ${this.command.path} ${this.command.args}: ${error.message}${error.note}`, 'input');
      this.complain(instance, error);
    }
  }

  private complain(instance: Instance, { message, note }: CommandError): void {
    const { complaints } = this.state;
    this.dos.console.show(`${message}\r\n`);
    instance.code = 1;
    if (instance.batch && complaints.length < MOST_COMPLAINTS)
      complaints.push(`${placeOf(instance)}: ${instance.command.trim()}: ${message}${note}`);
  }

  private begin(instance: Instance): void {
    const { memory, processes } = this.dos;
    const psp = processes.current;
    instance.variables = readEnvironment(memory, memory.word(at(psp, PSP.environment)));
    this.dos.files.moveJft(psp, 16 * PSP_PARAGRAPHS + SHELL_PROGRAM.length, DEFAULT_JFT_SIZE + KEPT_HANDLES);
    if (psp === this.state.first) {
      const { path, bytes, args } = this.command;
      instance.command = args;
      const text = redirect(this.dos, instance.kept, args && ` ${args}`);
      this.run(instance, path, text.trimEnd(), bytes);
      return;
    }
    const tail = readText(memory, at(psp, PSP.tail + 1), memory.byte(at(psp, PSP.tail)));
    const [, command] = /\/C(.*)/i.exec(tail) ?? [];
    if (command === undefined) throw new SyntaxError('its prompt is not implemented; it runs only a command after /C');
    this.execute(instance, command);
  }

  private runNextLine(instance: Instance): void {
    const { processes, io, folders } = this.dos;
    if (instance.hasChild) instance.code = processes.state.lastExit & 0xff;
    if (instance.hasChild && processes.state.lastExit >> 8 === Exit.Break) instance.batch = undefined;
    instance.hasChild = false;
    undoRedirections(this.dos, instance.kept);
    const { batch } = instance;
    if (!batch || batch.done === batch.lines.length) {
      this.end(instance);
      return;
    }
    const line = expand(batch.lines[batch.done++].text, batch.parameters, instance.variables).trimStart();
    if (line.startsWith(':')) return;
    if (instance.echoes && !line.startsWith('@')) io.print(`\r\nC:\\${folders.state.current}>${line}\r\n`);
    this.execute(instance, line.replace(/^@/, ''));
  }

  /** Quirk: a shell started by a program always exits with the code 0. */
  private end({ code }: Instance): void {
    const { processes, computer } = this.dos;
    delete this.state.instances[processes.current];
    if (processes.current !== this.state.first) processes.end(0);
    else {
      // DOS would give the last program's code, and a batch file that failed could then pass a test.
      this.state.exit = code || Math.min(1, this.state.complaints.length);
      computer.switchOff();
    }
  }

  private execute(instance: Instance, line: string): void {
    const { dos } = this;
    if (doesNothing(line)) return;
    instance.command = line;
    const text = redirect(dos, instance.kept, line);
    const builtIn = builtInFor(text);
    const [, name, rest] = /^\s*([^\s/,;=]*)(.*)$/s.exec(text) as RegExpExecArray;
    const path = builtIn ? undefined : findProgram(dos, name, instance.variables);
    if (builtIn) builtIn(dos, instance);
    else if (path) this.run(instance, path, rest);
    else if (name) throw new CommandError('Bad command or file name', noteOnLength(name));
  }

  /** Quirk: a batch file that is run from another replaces it, and does not return. */
  private run(instance: Instance, path: string, rest: string, bytes?: Uint8Array): void {
    const { dos } = this;
    if (path.endsWith('.BAT')) {
      const lines = batchLines(bytes ?? dos.readFile(path), (text) => dos.computer.encode(text));
      dos.computer.charge(BYTES_A_LINE * (lines.length >> 4));
      instance.batch = { path, lines, parameters: [nameIn(path), ...wordsIn(rest)], done: 0 };
      keepRedirections(dos, instance.kept);
    } else {
      this.launch(path, bytes ? parseExecutable(bytes) : dos.readExecutable(path), rest, instance.variables);
      instance.hasChild = true;
    }
  }

  private launch(path: string, executable: Executable, rest: string, environment: readonly string[]): void {
    const { processes } = this.dos;
    processes.start(processes.load({ path, executable, environment, ...argumentsFor(rest) }));
  }
}
