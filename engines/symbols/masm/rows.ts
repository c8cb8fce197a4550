// The columns of MASM's and TASM's listings, once tabs are expanded:
//
//    0003  B4 09                 1C mov ah, 9       MASM: offset, bytes, macro level, include mark, source
//   1    67 0003  B4 09             mov ah, 9       TASM: level, line of the listing, offset, bytes, source
import { expandTabs, hex } from '../base/text';

export interface Row {
  /** Its line in the listing. */
  readonly at: number;
  readonly offset?: number;
  /** The column of bytes, with those of the rows that continue it. */
  field: string;
  readonly text: string;
  /** A macro made it, or MASM 6 did for a directive. */
  readonly isExpansion: boolean;
  readonly isIncluded: boolean;
  /** Its text may go on in the next row, or have been cut short. */
  readonly isWide: boolean;
  /** It may be only the rest of a wide row's text. The listing has no sure sign of that. */
  readonly mayBeRest: boolean;
}

export interface Pages {
  readonly rows: readonly Row[];
  /** The lines of the symbol table. */
  readonly table: readonly string[];
  readonly sourceName?: string;
}

/** What comes before the source, with the layout's differences taken out. */
interface Columns {
  readonly left: string;
  readonly text: string;
  readonly isExpansion: boolean;
  readonly isIncluded: boolean;
}

type Splitter = (line: string) => Columns | undefined;

const HEADER = /^\s{0,8}(?:(Turbo)|(?:The )?Microsoft(?: \(R\))? MACRO|(?:The )?IBM .{0,24}MACRO) Assembler\b/i;
const PAGE_NUMBER = /^ {40,}Page +\d+ ?- ?\d+$/i;
const TABLE = /^(?:Symbol Table|Error Summary|(?:Macros|Segments and Groups|Structures and \w+|Symbols):)$/i;
const LEFT = /^(?: ([\dA-F]{4}|[\dA-F]{8})(?= |$))?([\dA-F?RS\-[\]()*:/|&>+ ]*)$/i;
const NUMBERED = /^(?: {3}[ \d]{4}\d|\d[ \d]{7}) [\dA-F]{4} {2}[\dA-F]{2}/i;
/** With 386 instructions allowed, TASM leaves room for offsets of eight digits. */
const LONG_OFFSET = /^[ \d]{6}\d [ \dA-F]{4}[\dA-F]{4}(?: |$)/i;
/** Rows are wrapped at column 79 unless PAGE says otherwise, and a tab that would cross it wraps them sooner. */
const WIDE = 70;
const MASM_NUMBER_COLUMNS = 8;
const MASM_STAR_COLUMN = 27;
const MASM_TEXT_COLUMN = 32;
const TASM_NUMBER_COLUMNS = 7;
const TASM_TEXT_COLUMN = 37;

/** A page starts with a form feed, and in MASM 1 to 5 a backspace after it. */
const printed = (line: string): string => expandTabs(line.replaceAll('\f', '').replaceAll('\b', ''));

export const isMasmListing = (lines: readonly string[]): boolean =>
  lines.some((line) => HEADER.test(printed(line.slice(0, 80))));

/** MASM numbers its rows only when it also writes a cross-reference. */
function masmSplitter(lines: readonly string[]): Splitter {
  const hasNumbers = lines.some((line) => NUMBERED.test(line));
  const margin = hasNumbers ? MASM_NUMBER_COLUMNS : 0;
  return (line) => {
    if (!/^[ \d]*$/.test(line.slice(0, margin))) return undefined;
    // The rest of a wide row has no number, and MASM 1 leaves no room for one.
    const row = line.slice(0, MASM_TEXT_COLUMN).trim() === '' ? line : line.slice(margin);
    if (row[MASM_STAR_COLUMN] === '*') {
      const text = row.slice(MASM_STAR_COLUMN + 1);
      return { left: row.slice(0, MASM_STAR_COLUMN), text, isExpansion: true, isIncluded: false };
    }
    // The bytes of a long instruction may reach into the marks' columns.
    const leftEnd = row.padEnd(MASM_TEXT_COLUMN).indexOf(' ', MASM_STAR_COLUMN);
    const marks = row.slice(leftEnd, MASM_TEXT_COLUMN);
    if (leftEnd < 0 || !/^[ \d+C]*$/i.test(marks)) return undefined;
    const text = row.slice(MASM_TEXT_COLUMN);
    return { left: row.slice(0, leftEnd), text, isExpansion: /[\d+]/.test(marks), isIncluded: /C/i.test(marks) };
  };
}

/** TASM has one level for includes and macros alike, so the row before tells which it is. */
function tasmSplitter(lines: readonly string[]): Splitter {
  const hasLongOffsets = lines.some((line) => LONG_OFFSET.test(line));
  const textColumn = TASM_TEXT_COLUMN + (hasLongOffsets ? 4 : 0);
  let level = 0;
  let includeDepth = 0;
  let isContinued = false;
  let mayInclude = false;
  return (line) => {
    const numbers = /^(\d{0,2}) *\d+$/.exec(line.slice(0, TASM_NUMBER_COLUMNS));
    if (!numbers) return undefined;
    const text = line.slice(textColumn);
    // A row that only continues another shows no level.
    if (numbers[1] !== '' || (!isContinued && text !== '')) {
      level = Number(numbers[1]);
      if (mayInclude && level === includeDepth + 1) includeDepth++;
      includeDepth = Math.min(includeDepth, level);
      mayInclude = level === includeDepth && /^\s*include\b/i.test(text);
    }
    isContinued = line.length >= WIDE && text.endsWith('+');
    const left = line.slice(TASM_NUMBER_COLUMNS, textColumn);
    return {
      // A short offset is at the right of a long one's columns, and that of a structure's field starts with a star.
      left: (hasLongOffsets ? left.replace(/^ {5}/, ' ') : left).replace(/^ \*/, ' 0'),
      text: isContinued ? text.slice(0, -1) : text,
      isExpansion: level > includeDepth,
      isIncluded: includeDepth > 0,
    };
  };
}

export function readPages(written: readonly string[]): Pages {
  const untrimmed = written.map(printed);
  const lines = untrimmed.map((line) => line.trimEnd());
  const start = lines.findIndex((line) => HEADER.test(line));
  const tableStart = lines.findIndex((line, index) => index > start && TABLE.test(line));
  const end = tableStart < 0 ? lines.length : tableStart;
  const isTasm = HEADER.exec(lines[start])?.[1] !== undefined;
  const split = isTasm ? tasmSplitter(lines) : masmSplitter(lines);
  const rows: Row[] = [];
  let withBytes: Row | undefined;
  let followsWide = false;
  for (let index = start; index < end; index++) {
    const line = lines[index];
    if (line === '' || PAGE_NUMBER.test(line) || HEADER.test(line)) continue;
    const isWide = untrimmed[index].length >= WIDE;
    const columns = split(line);
    const left = columns && LEFT.exec(columns.left);
    if (!columns || !left || /^\S/.test(columns.left)) {
      // An equate has its value there. Its text is not needed, but may go on.
      if (/^[ \d]*=/.test(line)) followsWide = isWide;
      continue;
    }
    const offset = left[1] === undefined ? undefined : hex(left[1]);
    const field = left[2].trim();
    const text = columns.text.trim();
    // Each field of a structure has a row with an offset, but no text.
    const isContinuation = offset === undefined || (text === '' && field !== '');
    if (isContinuation && withBytes && field !== '') withBytes.field += ' ' + field;
    if (isContinuation && text === '') continue;
    const { isExpansion, isIncluded } = columns;
    const mayBeRest = followsWide && offset === undefined;
    const row = { at: index + 1, offset, field, text, isExpansion, isIncluded, isWide, mayBeRest };
    if (offset !== undefined) withBytes = row;
    rows.push(row);
    followsWide = isWide;
  }
  const title = lines.find((line, index) => index > start && line !== '');
  return { rows, table: lines.slice(end), sourceName: /^\S+\.asm\b/i.exec(title ?? '')?.[0] };
}
