/** A fault at one line of a text. Whoever read the text adds the file's name. */
export class FormatError extends SyntaxError {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

/** More than 64 MB of real levels has. A file of nothing but line ends would exhaust memory. */
const MAX_LINES = 8_000_000;

/** Lines end in CR LF, LF or CR. DOS editors leave an end-of-file mark, which is dropped. */
export function splitLines(text: string): string[] {
  const lines = text.replaceAll('\x1a', '').split(/\r\n?|\n/, MAX_LINES + 1);
  if (lines.length > MAX_LINES)
    throw new FormatError('the file is longer than the limit of 8 million lines', MAX_LINES);
  return lines;
}
