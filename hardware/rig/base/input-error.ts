import { distance } from 'fastest-levenshtein';
import { onOneLine } from './text';

const KEPT_AT_EACH_END = 400;

/** Bad input from a user. Its message is complete: file, line, cause and, where there is one, the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';

  /** A name in a damaged file can be megabytes long, and other people's parsers repeat it whole. */
  constructor(message: string) {
    const isLong = message.length > 2 * KEPT_AT_EACH_END;
    super(onOneLine(isLong ? `${message.slice(0, KEPT_AT_EACH_END)}...${message.slice(-KEPT_AT_EACH_END)}` : message));
  }

  /** A user's ROM brings the library's copy of this class into the command line, which has its own. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'InputError';
  }
}

/** Parsers know no file names. They throw a `SyntaxError`, with a `line` if they have one, and `inFile` locates it. */
export function locate(error: unknown, file: string, line?: number): unknown {
  if (!(error instanceof SyntaxError)) return error;
  const at = (error as SyntaxError & { line?: number }).line ?? line;
  return new InputError(`${file}${at === undefined ? '' : `:${at}`}: ${error.message}`);
}

export function inFile<T>(file: string, parse: () => T, line?: number): T {
  try {
    return parse();
  } catch (error) {
    throw locate(error, file, line);
  }
}

/** Says whether it got through, and throws on anything but bad input. */
export function unlessRefused(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof InputError || error instanceof SyntaxError) return false;
    throw error;
  }
}

const LONGEST_QUOTE = 60;
const FEW_ENOUGH_TO_LIST = 8;
/** Where there is nothing to suggest. */
const MOST_LISTED = 30;
/** The remoteness of one wrong letter, of which a name may have one for every few that it has. */
const ONE_SLIP = 8;
const LETTERS_A_SLIP = 6;
const SHORTEST_START = 3;

/** A user's text as it appears in a message: short, and with no raw control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
}

export function sortedLetters(word: string): string {
  return [...word].sort().join('');
}

/** Nothing if no name is near enough to have been meant. Comparing the sorted letters too makes a swap a near miss. */
export function nearest(word: string, names: Iterable<string>): string | undefined {
  const typed = word.slice(0, LONGEST_QUOTE).toLowerCase();
  const remoteness = (name: string): number =>
    2 * distance(typed, name) + 3 * distance(sortedLetters(typed), sortedLetters(name));
  const isNear = (name: string): boolean => {
    const [shorter, longer] = [typed, name].sort((a, b) => a.length - b.length);
    const isStart = shorter.length >= SHORTEST_START && longer.startsWith(shorter);
    return isStart || remoteness(name) <= ONE_SLIP * Math.ceil(longer.length / LETTERS_A_SLIP);
  };
  return [...names].filter(isNear).sort((a, b) => remoteness(a) - remoteness(b))[0];
}

/** The error for an unknown name, with the right one if it is a slip. */
export function unknownName(kind: string, word: string, names: Iterable<string>): SyntaxError {
  const known = [...names];
  if (known.length === 0) return new SyntaxError(`unknown ${kind} ${quote(word)}; there are none here`);
  const meant = nearest(word, known);
  const isListed = meant ? known.length > 1 && known.length <= FEW_ENOUGH_TO_LIST : known.length <= MOST_LISTED;
  const advice = [meant && `; did you mean "${meant}"?`, isListed && ` (one of: ${known.join(', ')})`];
  return new SyntaxError(`unknown ${kind} ${quote(word)}${advice.filter(Boolean).join('')}`);
}

/** Looks a name up in a table, ignoring case. */
export function lookUp<T>(kind: string, word: string, table: Readonly<Record<string, T>>): T {
  const name = word.toLowerCase();
  if (!Object.hasOwn(table, name)) throw unknownName(kind, word, Object.keys(table));
  return table[name];
}

export function refuse(message: string): never {
  throw new InputError(message);
}
