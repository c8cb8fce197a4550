// The commands that the shell carries out itself, and those of MS-DOS's that it refuses by name.
import type { Dos } from './dos';
import { LARGEST_ENVIRONMENT, withVariable } from './environment';
import { Code, fail } from './errors';
import { capitals, isProgramName } from './names';

/** What a command can change of the shell that runs it. */
export interface Settings {
  variables: string[];
  echoes: boolean;
}

type BuiltIn = (dos: Dos, shell: Settings, rest: string) => void;

const REFUSED =
  `BREAK CALL CHCP CLS COPY CTTY DATE DEL DIR ERASE EXIT FOR GOTO IF LH LOADHIGH MD MKDIR PATH PAUSE PROMPT RD
  REN RENAME RMDIR SHIFT TIME TRUENAME TYPE VER VERIFY VOL`.split(/\s+/);

/** A command has failed. The `message` is shown as DOS shows it, and the `note` goes only into keyreel's report. */
export class CommandError {
  constructor(
    readonly message: string,
    readonly note = '',
  ) {}
}

const changeFolder: BuiltIn = ({ folders, io }, _, rest) => {
  if (rest.trim() === '') io.print(`C:\\${folders.state.current}\r\n`);
  else folders.enter(folders.resolve(rest.trim()));
};

const echo: BuiltIn = ({ io }, shell, rest) => {
  const word = capitals(rest.trim());
  if (word === 'ON' || word === 'OFF') shell.echoes = word === 'ON';
  else if (word === '') io.print(`ECHO is ${shell.echoes ? 'on' : 'off'}\r\n`);
  else io.print(`${rest.slice(1)}\r\n`);
};

const set: BuiltIn = (dos, shell, rest) => {
  const assignment = rest.trimStart();
  if (assignment === '') for (const variable of shell.variables) dos.io.print(`${variable}\r\n`);
  else if (assignment.indexOf('=') < 1) throw new CommandError('Syntax error');
  else if (shell.variables.join().length + assignment.length >= LARGEST_ENVIRONMENT) fail(Code.NotEnoughMemory);
  else shell.variables = withVariable(shell.variables, assignment);
};

const BUILT_INS: Readonly<Record<string, BuiltIn>> = { CD: changeFolder, CHDIR: changeFolder, ECHO: echo, SET: set };

/** A blank line, a remark, or a change to the only drive. Its redirections are not looked at. */
export const doesNothing = (line: string): boolean => /^\s*(rem\b|c:\s*$|$)/i.test(line);

/** The built-in command on this line, or `undefined` if it names a program. Throws a `SyntaxError` if it is refused. */
export function builtInFor(line: string): ((dos: Dos, shell: Settings) => void) | undefined {
  const [, word = '', rest] = /^\s*([a-z]+)([\s./\\,;=+].*|)$/is.exec(line) ?? [];
  const name = capitals(word);
  if (isProgramName(line.trimStart().split(/[\s/,;=]/)[0])) return undefined;
  if (REFUSED.includes(name))
    throw new SyntaxError(`the command ${name} is not implemented; there are only CD, ECHO, REM and SET`);
  return name in BUILT_INS ? (dos, shell) => BUILT_INS[name](dos, shell, rest) : undefined;
}
