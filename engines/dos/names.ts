// 8.3 names, wildcards and paths. A path is in capitals and absolute, with no drive or leading backslash: `SRC\A.C`.
import { Code, fail } from './errors';

export const LONGEST_FOLDER = 63;
const NOT_IN_NAMES = /[^!-\xff]|["*+,./:;<=>?[\\\]|]/;
const FITTING = eightAndThree('\\x80-\\xfe');
/** The letters beyond ASCII that code page 437 has in both cases. */
const SMALL_LETTERS = '\x81\x82\x84\x86\x87\x91\x94\xa4';
const CAPITAL_LETTERS = '\x9a\x90\x8e\x8f\x80\x92\x99\xa5';

/** In the order in which they are tried. */
export const PROGRAM_ENDINGS = ['.COM', '.EXE', '.BAT'];
const DEVICES = ['CON', 'NUL', 'AUX', 'PRN', 'CLOCK$', 'COM1', 'COM2', 'COM3', 'COM4', 'LPT1', 'LPT2', 'LPT3'];

/** Drives count from 1 for A, and 0 is the current one. */
export const DRIVE_C = 3;
export const DRIVE_LETTERS = 5;
export const isOurDrive = (drive: number): boolean => drive === 0 || drive === DRIVE_C;

export const capitals = (text: string): string => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
export const nameInCapitals = (text: string): string =>
  capitals(text).replace(/[\x80-\xff]/g, (letter) => CAPITAL_LETTERS[SMALL_LETTERS.indexOf(letter)] ?? letter);
export const nameIn = (path: string): string => path.slice(path.lastIndexOf('\\') + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('\\')));
export const joined = (folder: string, name: string): string => (folder ? `${folder}\\${name}` : name);
export const isProgramName = (name: string): boolean => PROGRAM_ENDINGS.includes(capitals(name).slice(-4));
export const hasWildcards = (path: string): boolean => path.includes('?');

/** A device's name means the device in any folder, and with any extension. */
export const deviceIn = (path: string): string | undefined =>
  DEVICES.find((name) => name === nameIn(path).split('.')[0]);

/** Matches an 8.3 name. `more` is added to the character class, beside the ASCII characters that DOS allows. */
export function eightAndThree(more: string): RegExp {
  const character = `[\\w!#$%&'()@^\`{}~${more}-]`;
  return new RegExp(`^${character}{1,8}(\\.${character}{1,3})?$`);
}

/** Whether a file can have this name without truncation. */
export const fitsDos = (name: string): boolean => FITTING.test(name) && !deviceIn(capitals(name));

/** An addition to the complaint that a file was not found, if DOS had to cut its name. */
export function noteOnLength(path: string): string {
  const name = path.split(/[\\/:]/).at(-1) ?? '';
  const isLong = /^[^.]{9}|\.[^.]{4}/.test(name);
  return isLong ? `; ${name} is too long for DOS, whose names have eight letters and three` : '';
}

/** Cuts or pads a part of a name. A star stands for question marks to its end. */
export const padded = (part: string, length: number): string =>
  part.replace(/\*.*/s, '?'.repeat(length)).slice(0, length).padEnd(length);

/** The 11 characters of a directory entry or an FCB: 8 and 3, padded with spaces, with no dot. */
export function toFcbName(name: string): string {
  const [stem, extension = ''] = name.startsWith('.') ? [name] : name.split('.');
  return padded(stem, 8) + padded(extension, 3);
}

export function fromFcbName(letters: string): string {
  const [stem, extension] = [letters.slice(0, 8), letters.slice(8)].map((part) => part.replace(/ +$/, ''));
  return extension ? `${stem}.${extension}` : stem;
}

export function matches(pattern: string, name: string): boolean {
  const wanted = toFcbName(pattern);
  const letters = toFcbName(name);
  return [...wanted].every((letter, index) => letter === '?' || letter === letters[index]);
}

/** Quirk: a name that is too long is cut, not refused. */
function cleanName(part: string, allowsWildcards: boolean, error: Code): string {
  const name = fromFcbName(toFcbName(part));
  const letters = (allowsWildcards ? name.replaceAll('?', 'A') : name).replace('.', '');
  return part.split('.').length > 2 || /^\.|^$/.test(name) || NOT_IN_NAMES.test(letters) ? fail(error) : name;
}

/** The path that a program means. There is nothing above the root, and no drive but C. */
export function resolve(text: string, current: string, allowsWildcards = false): string {
  const [, drive = 'C', rest] = /^ *(?:(.):)?(.*?) *$/s.exec(
    nameInCapitals(text).replaceAll('/', '\\'),
  ) as RegExpExecArray;
  if (DEVICES.includes(rest.replace(/^\\DEV\\|:$/g, ''))) return rest.replace(/^\\DEV\\|:$/g, '');
  if (drive !== 'C' || rest === '') fail(Code.PathNotFound);
  const parts = rest.split('\\').filter((part) => part !== '' && part !== '.');
  const path = parts.reduce(
    (folder, part, index) => {
      if (part === '..') return folder ? folderOf(folder) : fail(Code.PathNotFound);
      const isLast = index === parts.length - 1;
      return joined(folder, cleanName(part, isLast && allowsWildcards, isLast ? Code.FileNotFound : Code.PathNotFound));
    },
    rest.startsWith('\\') ? '' : current,
  );
  return folderOf(path).length > LONGEST_FOLDER ? fail(Code.PathNotFound) : path;
}

/** A name for a file of the host's whose own does not fit, shortened as Windows does. */
export function shortName(hostName: string): string {
  const [, stem, extension = ''] = /^(.*?)(\.[^.]*)?$/s.exec(capitals(hostName)) as RegExpExecArray;
  const [cleanStem, cleanExtension] = [stem, extension].map((part) => part.replace(/\W/g, ''));
  return fromFcbName(padded(`${cleanStem.slice(0, 6)}~1`, 8) + padded(cleanExtension, 3));
}

export interface FcbName {
  /** 1 for A, or 0 if none was given. */
  readonly drive: number;
  readonly stem?: string;
  readonly extension?: string;
  /** How much of the text it took. */
  readonly length: number;
}

/** Reads a name for an FCB from the start of a text. */
export function parseFcbName(text: string, skipsSeparator: boolean): FcbName {
  const letters = /[^\0- "+,./:;<=>[\\\]|]*/.source;
  const start = skipsSeparator ? '[ \t]*[:;,=+]?[ \t]*' : '[ \t]*';
  const form = new RegExp(`^${start}(?:([A-Z]):)?(${letters})(?:\\.(${letters}))?`);
  const [{ length }, drive, stem, extension] = form.exec(capitals(text)) as RegExpExecArray;
  return {
    drive: drive ? drive.charCodeAt(0) - 64 : 0,
    stem: stem ? padded(stem, 8) : undefined,
    extension: extension === undefined ? undefined : padded(extension, 3),
    length,
  };
}
