// The statements of a MASM or TASM source with its includes in place, and which of them a listing may leave out.

import type { FindSource, TextFile } from '../base/symbols';
import { codeOf, keyOf, linesOf } from '../base/text';
import { InertLines, isEquate, readStatement, type Statement } from './statement';

export interface SourceStatement {
  readonly file: TextFile;
  readonly line: number;
  readonly key: string;
  readonly isIncluded: boolean;
  /** In a macro's body or a COMMENT block, it makes no bytes. */
  readonly isInert: boolean;
  /** It stands for all the lines of an include that was not found. */
  readonly isMissingFile: boolean;
  /** It starts a run that is listed whole or not at all. This is the index of the statement after that run. */
  runEnd?: number;
}

const CONDITION = /^if(?:[12e]|n?def|n?b|idni?|difi?)?$/;
const HIDES = /^(?:\.xlist|\.nolist|%nolist|%noincl)$/;
const SHOWS = /^(?:\.list|\.listall|%list|%incl)$/;
/** Directives that some version does not list. */
const UNLISTED = /^(?:else\w*|endif|title|subttl|subtitle|page|name|%\w*|\.\w*(?:list\w*|cref|all|cond))$/;
/** An include may name itself, inside a conditional. */
const DEEPEST_INCLUDE = 10;
const MOST_STATEMENTS = 500_000;

export const statementKey = (text: string): string => keyOf(codeOf(text));

class Flattener {
  readonly statements: SourceStatement[] = [];
  private readonly inert = new InertLines();
  private ifDepth = 0;
  private isHidden = false;
  /** The first statement of the run that is being read, where that may be left out. */
  private run?: SourceStatement;

  constructor(private readonly findSource: FindSource) {}

  addFile(file: TextFile, depth: number): void {
    for (const [index, text] of linesOf(file.text).entries()) {
      if (this.statements.length > MOST_STATEMENTS || text.startsWith('\x1a')) return;
      const statement = readStatement(text);
      const isInert = this.inert.isInside;
      this.inert.read(text, statement);
      const key = statementKey(text);
      if (key === '') continue;
      const added = { file, line: index + 1, key, isIncluded: depth > 0, isInert, isMissingFile: false };
      this.add(added, isInert || this.obey(statement));
      if (!isInert && statement.operation === 'include') this.include(added, text, depth + 1);
    }
  }

  /** True if the statement may be left out by itself. */
  private obey({ operation }: Statement): boolean {
    if (CONDITION.test(operation)) this.ifDepth++;
    else if (HIDES.test(operation)) this.isHidden = true;
    else if (SHOWS.test(operation)) this.isHidden = false;
    else if (operation === 'endif') this.ifDepth = Math.max(0, this.ifDepth - 1);
    else return UNLISTED.test(operation) || isEquate(operation) || operation === 'include';
    return true;
  }

  private add(statement: SourceStatement, standsAlone: boolean): void {
    this.statements.push(statement);
    if (standsAlone) this.run = undefined;
    else if (this.ifDepth > 0 || this.isHidden) this.run ??= statement;
    const first = standsAlone ? statement : this.run;
    if (first) first.runEnd = this.statements.length;
  }

  private include(directive: SourceStatement, text: string, depth: number): void {
    const name = /include\s+["'<]?([^\s"'>;]+)/i.exec(text)?.[1];
    const isRead = name !== undefined && depth <= DEEPEST_INCLUDE;
    const file = isRead ? (this.findSource(name) ?? this.findSource(`${name}.asm`)) : undefined;
    if (file) this.addFile(file, depth);
    else this.add({ ...directive, key: '', isMissingFile: true }, true);
  }
}

export function flatten(source: TextFile, findSource: FindSource): SourceStatement[] {
  const flattener = new Flattener(findSource);
  flattener.addFile(source, 0);
  return flattener.statements;
}
