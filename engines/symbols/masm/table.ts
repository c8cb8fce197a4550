// The symbol table at the end of a listing. It also has what .XLIST and .SALL hide.
import type { Name } from '../base/symbols';
import { hex } from '../base/text';

export interface TableSegment {
  readonly size: number;
  readonly alignment: number;
  readonly className: string;
  readonly group?: string;
  readonly isAbsolute: boolean;
}

export interface TableSymbol {
  readonly name: string;
  /** TASM gives the group instead, where there is one. */
  readonly segment: string;
  readonly offset: number;
  readonly kind: Name['kind'];
  readonly isPublic: boolean;
}

/** Both by name in upper case. */
export interface Table {
  readonly segments: Map<string, TableSegment>;
  readonly symbols: Map<string, TableSymbol>;
}

export const ALIGNMENTS: ReadonlyMap<string, number> = new Map([
  ['BYTE', 1],
  ['WORD', 2],
  ['DWORD', 4],
  ['PARA', 16],
  ['PAGE', 256],
]);

const NAME = /^( *)([\w$?@]+)[ .]+/;
const SEGMENT = /^(?:(?:16|32)(?: BIT)? )?([\dA-F]{4,8}) (BYTE|WORD|DWORD|PARA|PAGE|AT|ABS) (\S+)(?: '?([^' ]+))?/;
const MASM_SYMBOL = /^((?:[LNFP] )?[A-Z]\w*) ([\dA-F]{4,8}) ([\w$?@]+)/;
const TASM_SYMBOL = /^(\w+) ([\w$?@]+):([\dA-F]{4,8})/;

function kindOf(type: string): Name['kind'] {
  if (/^P |PROC$/.test(type)) return 'routine';
  return /NEAR|FAR/.test(type) ? 'label' : 'data';
}

function symbolOf(name: string, columns: string): TableSymbol | undefined {
  if (/\bEXTERN/.test(columns) || /^(?:TEXT|NUMBER|ALIAS)\b/.test(columns)) return undefined;
  const isPublic = /\b(?:GLOBAL|PUBLIC)\b/.test(columns);
  const masm = MASM_SYMBOL.exec(columns);
  if (masm) return { name, segment: masm[3], offset: hex(masm[2]), kind: kindOf(masm[1]), isPublic };
  const tasm = TASM_SYMBOL.exec(columns);
  return tasm ? { name, segment: tasm[2], offset: hex(tasm[3]), kind: kindOf(tasm[1]), isPublic } : undefined;
}

export function readTable(lines: readonly string[]): Table {
  const table: Table = { segments: new Map(), symbols: new Map() };
  /** Its segments follow it, indented, except in MASM 6. */
  let group: string | undefined;
  for (const line of lines) {
    const named = NAME.exec(line);
    if (!named) continue;
    const [start, indent, name] = named;
    const key = name.toUpperCase();
    const columns = line.slice(start.length).toUpperCase().replace(/ +/g, ' ');
    const segment = SEGMENT.exec(columns);
    if (columns === 'GROUP') group = key;
    else if (segment) {
      const [, size, alignment, combine, className = ''] = segment;
      table.segments.set(key, {
        size: hex(size),
        alignment: ALIGNMENTS.get(alignment) ?? 1,
        className,
        group: indent === '' ? undefined : group,
        isAbsolute: !ALIGNMENTS.has(alignment) || combine === 'AT',
      });
    } else {
      const symbol = symbolOf(name, columns);
      if (symbol) table.symbols.set(key, symbol);
    }
  }
  return table;
}
