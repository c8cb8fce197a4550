import type { Digests } from '../session';
import { asValue, commentStart, linesOf } from './words';

export function checkLine({ game, screen }: Digests): string {
  return `check ${game} ${screen}`;
}

export function pinLine(file: string, digest: string): string {
  return `pin ${asValue(file)} ${digest}`;
}

/** Changes to single lines of a reel. All else stays as typed: comments, indentation and line endings. */
export class ReelEdits {
  private readonly replaced = new Map<number, string>();
  private readonly added = new Map<number, string[]>();

  /** With an empty statement, the line goes unless it has a comment. */
  replace(line: number, statement: string): void {
    this.replaced.set(line, statement);
  }

  addAfter(line: number, statement: string): void {
    const statements = this.added.get(line);
    if (statements) statements.push(statement);
    else this.added.set(line, [statement]);
  }

  applyTo(reel: string): string {
    const newline = /\r\n?|\n/.exec(reel)?.[0] ?? '\n';
    const output: string[] = [];
    for (const { number, text, ending } of linesOf(reel)) {
      const indent = text.slice(0, text.length - text.trimStart().length);
      const replacement = this.replaced.get(number);
      const comment = text.slice(text.slice(0, commentStart(text)).trimEnd().length);
      if (replacement === '' && comment.trim() === '') continue;
      output.push(replacement === undefined ? text : indent + replacement + comment);
      for (const statement of this.added.get(number) ?? []) output.push(newline + indent + statement);
      output.push(ending || (this.added.has(number) ? newline : ''));
    }
    return output.join('');
  }
}
