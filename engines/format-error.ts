/** A fault at one line of a text. Whoever read the text adds the file's name. */
export class FormatError extends SyntaxError {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}
