import type { Digests } from '../base/digest';
import { asValue, commentStart, linesOf } from './words';

export function checkLine({ game, screen }: Digests): string {
  return `check ${game} ${screen}`;
}

export function pinLine(file: string, digest: string): string {
  return `pin ${asValue(file)} ${digest}`;
}

const indentOf = (line: string): string => line.slice(0, line.search(/[^ \t]|$/));

/**
 * Changes to single lines of a reel. All else stays as typed: comments, indentation and line endings. Only ASCII has a
 * meaning here, so the text may as well be a file's bytes, a character each.
 */
export class ReelEdits {
  /** The length of all that is added. */
  growth = 0;
  private readonly replaced = new Map<number, string>();
  /** Statements, with a line feed between two. */
  private readonly added = new Map<number, string>();
  private readonly addedBefore = new Map<number, string>();

  get isEmpty(): boolean {
    return this.replaced.size + this.added.size + this.addedBefore.size === 0;
  }

  /** With an empty statement, the line goes unless it has a comment. */
  replace(line: number, statement: string): void {
    this.replaced.set(line, statement);
  }

  addAfter(line: number, statement: string): void {
    const before = this.added.get(line);
    this.added.set(line, before === undefined ? statement : `${before}\n${statement}`);
    this.growth += statement.length + 1;
  }

  addBefore(line: number, statement: string): void {
    this.addedBefore.set(line, statement);
    this.growth += statement.length + 1;
  }

  applyTo(reel: string): string {
    return [...this.piecesOf(reel)].join('');
  }

  /** The new text a piece at a time, so that a long reel is never held twice. */
  *piecesOf(reel: string): Generator<string> {
    const newline = /\r\n?|\n/.exec(reel)?.[0] ?? '\n';
    for (const { number, text, ending } of linesOf(reel)) {
      const replacement = this.replaced.get(number);
      const addition = this.added.get(number);
      if (this.addedBefore.has(number)) yield indentOf(text) + this.addedBefore.get(number) + newline;
      if (replacement === undefined && addition === undefined) {
        yield text + ending;
        continue;
      }
      const indent = indentOf(text);
      let end = commentStart(text);
      while (text[end - 1] === ' ' || text[end - 1] === '\t') end--;
      const isGone = replacement === '' && commentStart(text) === text.length;
      const kept = replacement === undefined ? text : indent + replacement + text.slice(end);
      const lines = [...(isGone ? [] : [kept]), ...(addition?.split('\n').map((added) => indent + added) ?? [])];
      if (lines.length > 0) yield lines.join(newline) + (ending || (addition ? newline : ''));
    }
  }
}
