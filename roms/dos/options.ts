import { argumentsFor, takeRedirections } from '../../engines/dos/command-line';
import { LARGEST_ENVIRONMENT } from '../../engines/dos/environment';
import { type CalendarDate, isRealDate } from '../../hardware/pc/devices/calendar';
import { FONT_OPTION } from '../../hardware/pc/fonts/psf';
import { CPU_MODELS } from '../../hardware/pc/x86/models';
import { quote } from '../../hardware/rig/base/input-error';
import type { Folder } from '../../hardware/rig/contract/host';
import {
  choiceOption,
  type Earlier,
  folderOption,
  type Option,
  type OptionContext,
  textOption,
  type Values,
} from '../../hardware/rig/contract/options';
import { IMAGE_ENDINGS } from './floppy-image';
import { imageOfProgram, type NamedProgram, namesPrompt, PROMPT, readProgram } from './program-file';
import { Nearby } from './symbols/nearby';
import { symbolsOption } from './symbols/symbol-files';
import { toDos } from './text';

interface Drive {
  readonly folder?: Folder;
  readonly nearby: Nearby;
}

const LEAST_MHZ = 0.1;
const MOST_MHZ = 1000;

const program: Option<NamedProgram | undefined> = {
  type: 'file',
  help: 'the program to run, or the floppy to boot; a demonstration if left out',
  range: `a .COM, .EXE or .BAT file; an .IMG, .IMA or .BIN image; or ${PROMPT}, for a prompt`,
  extensions: ['.com', '.exe', '.bat', ...IMAGE_ENDINGS],
  pinned: false,
  recorded: 'name',
  namesFile: (name) => !namesPrompt(name),
  parse: (name, { read }) => readProgram(name, read),
};

const programIn = (earlier: Earlier): NamedProgram | undefined => earlier.program as NamedProgram | undefined;

/** Refuses the option beside a floppy, where it would do nothing. */
function forDosOnly<T>(option: Option<T>): Option<T> {
  const parse: Option<T>['parse'] = (text, context) => {
    const named = programIn(context.earlier);
    if (named?.kind === 'floppy')
      throw new SyntaxError(`this is for a DOS program, and ${named.path} is a floppy, which is booted with no DOS`);
    return option.parse(text, context);
  };
  return { ...option, parse };
}

function parseArguments(text: string, { earlier }: OptionContext): string {
  if (programIn(earlier)?.kind === 'prompt')
    throw new SyntaxError('the prompt takes no arguments; type commands at it, or name a .BAT file as the program');
  const args = toDos(text.trim());
  argumentsFor(` ${takeRedirections(args).text.trimEnd()}`);
  return args;
}

/** A value may have spaces in it, and so runs to the next name. */
function parseVariables(text: string): string[] {
  const pairs = text.trim() === '' ? [] : toDos(text.trim()).split(/,?\s+(?=[^\s=]+=)/);
  const wrong = pairs.find((pair) => !/^[^\s=\0]+=[^\0]*$/.test(pair));
  if (wrong !== undefined) throw new SyntaxError(`expected NAME=VALUE, found ${quote(wrong)}`);
  if (text.length > LARGEST_ENVIRONMENT - 256) throw new SyntaxError("this is more than DOS's 32 KB of variables");
  return pairs;
}

function parseMegahertz(text: string): number {
  const value = /^\d+(\.\d+)?$/.test(text) ? Number(text) : 0;
  if (value >= LEAST_MHZ && value <= MOST_MHZ) return value;
  throw new SyntaxError(`expected a number from ${LEAST_MHZ} to ${MOST_MHZ}, found ${quote(text)}`);
}

function parseMoment(text: string): CalendarDate & { readonly seconds: number } {
  const parts = /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:\s+|T)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)?$/i.exec(text) ?? [];
  const [, year, month, day, hours, minutes, seconds] = Array.from(parts, (part) => Number(part ?? 0));
  if (isRealDate({ year, month, day })) return { year, month, day, seconds: 3600 * hours + 60 * minutes + seconds };
  throw new SyntaxError(`expected a date from 1980 to 2099, as in "1994-06-30 13:45:00", found ${quote(text)}`);
}

const drive = folderOption("the folder that is C:; by default the program's own");
const cpu = choiceOption('the 80186 adds PUSHA, ENTER and the like; the 386 comes with a 387, in an AT', CPU_MODELS);
const CPU_SPELLINGS: ReadonlyMap<string, string> = new Map([
  ['80386', '386'],
  ['186', '80186'],
]);

export const OPTIONS = {
  program,
  args: forDosOnly(
    textOption('the command tail, in which <, > and >> redirect', 'up to 125 characters', parseArguments),
  ),
  drive: forDosOnly<Drive | undefined>({
    ...drive,
    parse: (name, context) => ({ folder: drive.parse(name, context), nearby: new Nearby(context.read.host, name) }),
    derive: (earlier) => (programIn(earlier)?.kind === 'prompt' ? '.' : undefined),
  }),
  env: forDosOnly(textOption('variables, beside PATH and COMSPEC', 'NAME=VALUE pairs', parseVariables)),
  cpu: { ...cpu, parse: (text, context) => cpu.parse(CPU_SPELLINGS.get(text) ?? text, context) } satisfies typeof cpu,
  mhz: textOption(
    "the processor's speed; by default 4.77, or 16 for a 386",
    `${LEAST_MHZ} to ${MOST_MHZ}`,
    parseMegahertz,
  ),
  date: textOption('the clock at tick 0', 'YYYY-MM-DD, and HH:MM:SS if wanted', parseMoment, '1990-01-01 00:00:00'),
  font: FONT_OPTION,
  symbols: symbolsOption((earlier) => imageOfProgram(programIn(earlier))),
};

export type Settings = Values<typeof OPTIONS>;
