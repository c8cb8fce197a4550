// Splits a line of MASM or TASM source, in TASM's IDEAL mode too.
import { codeOf, wordSet } from '../base/text';

export interface Statement {
  /** What stands before a colon. */
  readonly label?: string;
  /** What a directive such as DB, PROC or SEGMENT declares. */
  readonly name?: string;
  /** In lower case. */
  readonly operation: string;
  readonly operands: string;
}

const DATA = wordSet('db dw dd df dp dq dt byte sbyte word sword dword sdword fword qword tbyte real4 real8 real10');
/** IDEAL mode has the name after these, and not before. */
const BLOCKS = wordSet('segment ends proc endp label macro struc struct union record group');
const EQUATES = wordSet('= equ textequ catstr substr sizestr instr typedef proto');
const REPEATS = wordSet('rept irp irpc repeat while for forc');
const LABEL = /^([\w$?@.]+)\s*::?\s*/;
const WORD = /^([\w$?@.%]+|=)\s*/;

export const isData = (operation: string): boolean => DATA.has(operation);
export const isEquate = (operation: string): boolean => EQUATES.has(operation);

export function readStatement(text: string): Statement {
  const code = codeOf(text);
  const labelled = LABEL.exec(code);
  const label = labelled?.[1];
  const rest = code.slice(labelled?.[0].length ?? 0);
  const first = WORD.exec(rest);
  if (!first) return { label, operation: '', operands: rest };
  const operation = first[1].toLowerCase();
  const operands = rest.slice(first[0].length);
  const second = WORD.exec(operands);
  if (!second) return { label, operation, operands };
  const directive = second[1].toLowerCase();
  const tail = operands.slice(second[0].length);
  const isCast = /^(?:ptr\b|\[)/i.test(tail);
  // A structure's name may be hidden in a file that is not listed, but what follows it gives it away.
  const isInstance = /^(?:[<{]|\w+\s+dup\b)/i.test(tail) && !isData(operation) && /^[a-z_$@]/.test(directive);
  if (
    BLOCKS.has(directive) ||
    isEquate(directive) ||
    (isData(directive) && !isCast && !isData(operation)) ||
    isInstance
  )
    return { label, name: first[1], operation: directive, operands: tail };
  if (BLOCKS.has(operation)) return { label, name: second[1], operation, operands: tail };
  return { label, operation, operands };
}

/** Follows the lines that are not assembled where they stand: COMMENT blocks, and the bodies of macros and repeat blocks. */
export class InertLines {
  private depth = 0;
  private delimiter?: string;

  get isInside(): boolean {
    return this.depth > 0 || this.delimiter !== undefined;
  }

  reset(): void {
    this.depth = 0;
    this.delimiter = undefined;
  }

  read(text: string, { operation }: Statement): void {
    if (this.delimiter !== undefined) {
      if (text.includes(this.delimiter)) this.delimiter = undefined;
    } else if (operation === 'comment') {
      const rest = text.trim().slice(operation.length).trim();
      if (!rest.includes(rest[0], 1)) this.delimiter = rest[0];
    } else if (operation === 'macro' || REPEATS.has(operation)) this.depth++;
    else if (operation === 'endm' && this.depth > 0) this.depth--;
  }
}
