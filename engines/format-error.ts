/** A fault at one line of a text. Whoever read the text adds the file's name. */
export class FormatError extends SyntaxError {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

/** Lines end in CR LF, LF or CR. DOS editors leave an end-of-file mark, which is dropped. */
export function splitLines(text: string): string[] {
  return text.replaceAll('\x1a', '').split(/\r\n?|\n/);
}
