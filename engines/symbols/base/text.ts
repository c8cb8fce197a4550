// What the readers of listings and maps share in handling text.

/** Why a file is set aside, and the line of it that shows so. */
export class Unusable extends Error {
  constructor(
    readonly line: number,
    cause: string,
  ) {
    super(cause);
  }
}

export const warning = (path: string, line: number, cause: string): string => `${path}:${line}: warning: ${cause}`;

/** A Ctrl-Z is only dropped at the end, since a listing repeats any that its source has in a string. */
export function linesOf(text: string): string[] {
  let end = text.length;
  while (end > 0 && '\x1a\0\r\n'.includes(text[end - 1])) end--;
  const body = text.slice(text.startsWith('\ufeff') ? 1 : 0, end);
  return body.split(body.includes('\n') ? /\r?\n/ : '\r');
}

const TAB_WIDTH = 8;

export function expandTabs(line: string): string {
  if (!line.includes('\t')) return line;
  const [first, ...rest] = line.split('\t');
  let expanded = first;
  for (const part of rest) expanded += ' '.repeat(TAB_WIDTH - (expanded.length % TAB_WIDTH)) + part;
  return expanded;
}

/** What is left of a line to compare when its spacing, letter case and encoding may all have changed. */
export const keyOf = (line: string): string => line.replace(/[^!-~]+/g, '').toLowerCase();

/** A line of assembly without its comment, and with its strings emptied. */
export function codeOf(line: string): string {
  const code = line.replace(/'[^']*'?|"[^"]*"?|`[^`]*`?|;.*/gs, (found) => (found[0] === ';' ? '' : "''"));
  return code.trim();
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const hex = (digits: string): number => Number.parseInt(digits, 16);

/** A plain number as assemblers write it. An expression gives undefined. */
export function numberOf(text: string): number | undefined {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const digits = /^(?:0x([\da-f]{1,8})|(\d[\da-f]{0,8})h)$/i.exec(text);
  return digits ? hex(digits[1] ?? digits[2]) : undefined;
}

/** The last part of a DOS or Unix path. */
export const fileNameOf = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'), path.lastIndexOf(':')) + 1);

export const stemOf = (path: string): string => fileNameOf(path).replace(/\.[^.]*$/, '');
