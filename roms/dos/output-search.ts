// Looks for a text or a pattern in standard output as that grows, and reads each part of it only once.
import { type Sought, spansLines } from '../../hardware/rig/reel/sought';
import type { DosProgram } from './program';

const PIECE = 65_536;

export class OutputSearch {
  private read = 0;
  /** The end of what has been read, in which a match may yet begin. */
  private open = '';
  /** What no further output can undo. */
  private settled?: string;
  private isOpenMatch = false;

  /** A pattern is held against each line, unless it has a line's end in it. `convert` is for a sought that has one. */
  constructor(
    private readonly sought: Sought,
    private readonly convert: (text: string) => string = (text) => text,
  ) {}

  /** The part that has it. */
  find(dos: DosProgram): string | undefined {
    this.readOn(dos);
    return this.settled ?? this.matchOpen();
  }

  /** For each tick of a wait. A very long line would be read again and again, so it is left until it has ended. */
  isFoundSoFar(dos: DosProgram): boolean {
    const isNew = this.read < dos.outputLength;
    this.readOn(dos);
    if (isNew) this.isOpenMatch = this.open.length <= PIECE && this.matchOpen() !== undefined;
    return this.settled !== undefined || this.isOpenMatch;
  }

  private readOn(dos: DosProgram): void {
    const { sought } = this;
    while (this.settled === undefined && this.read < dos.outputLength) {
      const piece = dos.outputText(this.read, PIECE);
      this.read += piece.length;
      if (typeof sought === 'string') this.takeForText(sought, piece);
      else this.takeForPattern(sought, piece);
    }
  }

  private takeForText(sought: string, piece: string): void {
    const text = this.open + piece;
    if (this.convert(text).includes(sought)) this.settled = sought;
    // Converting may halve a length.
    this.open = text.slice(-2 * sought.length);
  }

  private takeForPattern(pattern: RegExp, piece: string): void {
    const end = spansLines(pattern) ? -1 : piece.lastIndexOf('\n');
    if (end >= 0) {
      const lines = (this.open + piece.slice(0, end)).split('\n').map(withoutReturns);
      this.settled = lines.find((line) => pattern.test(line));
      this.open = '';
    }
    this.open += piece.slice(end + 1);
  }

  private matchOpen(): string | undefined {
    const { sought: pattern } = this;
    if (typeof pattern === 'string') return undefined;
    if (spansLines(pattern)) return pattern.exec(this.convert(this.open))?.[0];
    const line = withoutReturns(this.open);
    return line !== '' && pattern.test(line) ? line : undefined;
  }
}

/** Programs end their lines with LF CR and CR CR LF too. */
function withoutReturns(line: string): string {
  let start = 0;
  let end = line.length;
  while (line[start] === '\r') start++;
  while (line[end - 1] === '\r') end--;
  return line.slice(start, end);
}
