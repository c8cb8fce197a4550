// Reads the segments, bytes and labels of a listing from MASM 1 to 6 or TASM.
import { ANY, type Chunk, type Label, type Listing, type Segment } from '../base/listing';
import { alignMasm } from './align';
import { readField, rewritableBytes } from './field';
import { Gaps } from './gaps';
import { type Row, readPages } from './rows';
import { Segments } from './segments';
import { InertLines, isData, readStatement, type Statement } from './statement';
import { readTable, type Table } from './table';

/** Anonymous labels, and those that the assembler makes up for LOCAL and .IF. */
const MADE_UP = /^(?:@@|@\d+|@C[\dA-F]{4}|\?\?[\dA-F]{4})$/i;
/** CALL, JMP and the 386's long conditional jumps, whose operand is a distance. */
const RELATIVE_OPCODES = [0xe8, 0xe9, 0x0f];

class MasmReader {
  readonly segments: Segments;
  readonly publics = new Set<string>();
  entry?: string;
  hasExternals = false;
  isDosseg = false;
  private readonly gaps = new Gaps();
  private readonly inert = new InertLines();
  private readonly types = new Set<string>();
  private structureDepth = 0;
  private isInProc = false;
  /** The listing's line for the source line that is being assembled. */
  private owner = 0;
  /** Labels with a colon, until the next bytes show whether they are data. */
  private undecided: Label[] = [];

  constructor(private readonly table: Table) {
    this.segments = new Segments(table);
  }

  read(row: Row): void {
    const statement = readStatement(row.text);
    const { label, name, operation } = statement;
    if (row.offset !== undefined) this.inert.reset();
    const wasInert = this.inert.isInside;
    // The rest of a wide comment may have any words in it.
    if (!row.isExpansion && (wasInert || !row.mayBeRest || /^(?:rept|irpc?)$/.test(operation)))
      this.inert.read(row.text, statement);
    if (wasInert || (!label && !operation && row.offset === undefined)) return;
    if (!row.isExpansion || this.owner === 0) this.owner = row.at;
    if (this.isInStructure(statement)) return;
    if (operation === 'proc' || operation === 'endp') this.isInProc = operation === 'proc';
    const listed = this.table.symbols.get((name ?? label ?? '').toUpperCase());
    if (listed && listed.offset === row.offset) this.segments.correct(listed.segment);
    if (operation === 'ends' && row.offset !== undefined) this.gaps.reach(this.segments.current, row.offset, 0);
    if (this.segments.obey(statement, row.offset !== undefined)) this.afterSegmentDirective(row, statement);
    else if (row.offset === undefined) this.obey(statement);
    else this.addRow(row, row.offset, statement);
  }

  /** Adds what only the table tells. */
  finish(): Segment[] {
    const segments = this.segments.all();
    const byName = new Map(segments.map((segment) => [segment.name, segment]));
    const seen = new Set(segments.flatMap(({ labels }) => labels.map(({ name }) => name.toUpperCase())));
    for (const [key, { name, segment, offset, kind, isPublic }] of this.table.symbols) {
      if (isPublic) this.publics.add(key);
      if (!seen.has(key) && !MADE_UP.test(name)) byName.get(segment)?.labels.push({ name, offset, kind });
    }
    for (const segment of segments) this.gaps.reach(segment, segment.size, 0);
    return segments;
  }

  private afterSegmentDirective({ offset }: Row, statement: Statement): void {
    this.undecided = [];
    if (statement.operation === 'segment' && offset !== undefined) this.gaps.reach(this.segments.current, offset, 0);
    if (!/^(?:\.startup|startupcode)$/.test(statement.operation)) return;
    this.entry = '@STARTUP';
    this.gaps.note(this.segments.current, statement, this.owner);
  }

  /** The fields of a structure are listed with offsets and bytes, which are not in the program. */
  private isInStructure({ name, operation, operands }: Statement): boolean {
    const isOpening = /^(?:struct?|union)$/.test(operation) && /^(?:\d*|\w*\s*,\s*nonunique)$/i.test(operands);
    if (name && (isOpening || operation === 'record' || operation === 'typedef')) this.types.add(name.toLowerCase());
    if (isOpening) this.structureDepth++;
    if (this.structureDepth === 0) return false;
    if (operation === 'ends') this.structureDepth--;
    return true;
  }

  private obey(statement: Statement): void {
    const { operation, operands } = statement;
    if (/^(?:exte?rn|externdef|global|includelib)$/.test(operation)) this.hasExternals = true;
    if (/^\.?dosseg$/.test(operation)) this.isDosseg = true;
    if (operation === 'end' && /^[\w$?@]+$/.test(operands)) this.entry = operands.toUpperCase();
    if (operation === 'public') for (const name of operands.toUpperCase().split(/[\s,]+/)) this.publics.add(name);
    if (this.segments.isOpen) this.gaps.note(this.segments.current, statement, this.owner);
  }

  private addRow(row: Row, offset: number, written: Statement): void {
    const statement = this.withTypes(written);
    const { label, name, operation } = statement;
    const segment = this.segments.current;
    const chunk = this.chunkOf(row, offset, statement);
    if (operation === 'org') this.gaps.note(segment, statement, this.owner);
    this.gaps.reach(segment, offset, chunk.length);
    if (label && !MADE_UP.test(label)) {
      const added: Label = { name: label, offset, kind: 'label', isInProc: this.isInProc };
      if (!chunk.isCode && chunk.length > 0) added.size = chunk.length;
      segment.labels.push(added);
      this.undecided.push(added);
    }
    const declared = name && !MADE_UP.test(name) ? declaredBy(name, statement, chunk) : undefined;
    if (declared) segment.labels.push(declared);
    if (chunk.length === 0) {
      this.gaps.note(segment, statement, this.owner);
      return;
    }
    segment.chunks.push(chunk);
    segment.size = Math.max(segment.size, offset + chunk.length);
    if (!chunk.isCode && !isPadding(operation)) for (const waiting of this.undecided) waiting.kind = 'data';
    this.undecided = [];
  }

  /** `Spot Point ?` declares Spot, if Point is a type. */
  private withTypes(statement: Statement): Statement {
    const [type, ...rest] = statement.operands.split(/\s+/);
    if (statement.name || rest.length === 0 || !this.types.has(type.toLowerCase())) return statement;
    return { name: statement.operation, operation: type.toLowerCase(), operands: rest.join(' ') };
  }

  private chunkOf(row: Row, offset: number, { name, operation, operands }: Statement): Chunk {
    const { bytes, fixups, length } = readField(row.field);
    const isTyped =
      !isData(operation) && (name !== undefined || this.types.has(operation) || /^[<{]|\bdup\b/i.test(operands));
    const isCode = !isTyped && !isData(operation) && !isPadding(operation);
    // MASM 5 shows `?` as 0, and a structure's fields in either order of bytes.
    if (isTyped || (!isCode && /(?:^|[\s,(])\?(?![\w?])/.test(operands))) bytes.fill(ANY);
    const isRelative = isCode && RELATIVE_OPCODES.includes(bytes[0]);
    if (isCode) bytes.fill(ANY, 0, rewritableBytes(bytes));
    // Without .MODEL, OFFSET and DW may count from the start of the segment, where all else counts from its group's.
    const { hasGroups, isSimplified } = this.segments;
    const hasOtherFrame =
      hasGroups && !isSimplified && (!isCode || /\boffset\b/i.test(operands)) && !operands.includes(':');
    const isTelling = !isTyped && !isRelative && !hasOtherFrame;
    const telling = fixups.filter(({ kind }) => isTelling || kind === 'segment');
    return { at: row.at, owner: this.owner, offset, length, bytes, fixups: telling, operands, isCode };
  }
}

const isPadding = (operation: string): boolean => /^(?:even|evendata|align)$/.test(operation);

function declaredBy(name: string, { operation, operands }: Statement, { offset, length }: Chunk): Label | undefined {
  if (operation === 'proc') return { name, offset, kind: 'routine' };
  if (operation === 'label') return { name, offset, kind: /^(?:near|far|proc)/i.test(operands) ? 'label' : 'data' };
  if (length > 0) return { name, offset, kind: 'data', size: length };
  return isData(operation) ? { name, offset, kind: 'data' } : undefined;
}

export function readMasm(lines: readonly string[]): Listing {
  const { rows, table, sourceName } = readPages(lines);
  const reader = new MasmReader(readTable(table));
  for (const row of rows) reader.read(row);
  const { entry, publics, hasExternals, isDosseg } = reader;
  return {
    segments: reader.finish(),
    isFlat: false,
    isCaseSensitive: false,
    entry,
    publics,
    hasExternals,
    isDosseg,
    sourceName,
    alignWith: (source, findSource) => alignMasm(rows, source, findSource),
  };
}
