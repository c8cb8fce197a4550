// Reads the sections, bytes and labels of a listing from `nasm -l`.
import type { Chunk, Label, Listing, Segment } from '../base/listing';
import { numberOf } from '../base/text';
import { type Row, readField, readRows } from './rows';
import { Sections } from './sections';
import { alignNasm, readNesting } from './sources';
import { makesData, readStatement, type Statement } from './statement';

/** A label on a line with no bytes has no offset in the listing, and waits for the next line that has. */
interface WaitingLabel {
  readonly name: string;
  readonly owner: number;
  readonly ifDepth: number;
}

const NAME = /^\$?([a-z_.?@][\w$#@~.?]*)$/i;

class NasmReader {
  readonly sections = new Sections();
  readonly publics = new Set<string>();
  entry?: string;
  hasExternals = false;
  needsLinker = false;
  private readonly macros = new Set<string>();
  private waiting: WaitingLabel[] = [];
  /** The label that local ones belong to. */
  private scope = '';
  /** Within %macro and %rep, lines are only being recorded. */
  private definitionDepth = 0;
  private ifDepth = 0;
  private hasGap = false;
  /** A chunk whose length only the next offset tells. */
  private readonly openEnded = new Map<Segment, Chunk>();

  read(row: Row, owner: number, isExpanded: boolean): void {
    const statement = readStatement(row.text, this.macros);
    if (row.offset !== undefined) this.definitionDepth = 0;
    if (statement.operation.startsWith('%')) this.preprocess(statement);
    if (this.definitionDepth > 0) return;
    // A lone word that makes bytes or lines is an instruction or a macro that we do not know.
    const isLoneWord = statement.operation === '' && !row.text.includes(':');
    const isLabel = !(isLoneWord && (row.offset !== undefined || isExpanded)) && statement.operation !== 'equ';
    if (statement.label && isLabel) this.addLabel(statement.label, owner);
    if (row.offset === undefined) this.obey(statement);
    else this.addBytes(row, row.offset, owner, statement);
  }

  /** Labels that nothing follows in their section are at its end. */
  endSection(): void {
    const segment = this.sections.current;
    if (segment && !this.openEnded.has(segment) && !this.hasGap)
      for (const { name } of this.waiting)
        segment.labels.push({ name, offset: segment.size, kind: segment.isNobits ? 'data' : 'label' });
    this.waiting = [];
  }

  private preprocess({ operation, operands }: Statement): void {
    if (/^%i?(?:r?macro|x?define)$/.test(operation)) this.macros.add(operands.split(/[\s(]/, 1)[0].toLowerCase());
    if (/^%(?:i?r?macro|rep)$/.test(operation)) this.definitionDepth++;
    else if (/^%end(?:m|macro|rep)$/.test(operation)) this.definitionDepth = Math.max(0, this.definitionDepth - 1);
    if (this.definitionDepth > 0) return;
    if (operation.startsWith('%if')) this.ifDepth++;
    else if (/^%(?:el|endif)/.test(operation)) {
      // No bytes came after these labels in their branch, so it may not have been assembled.
      while ((this.waiting.at(-1)?.ifDepth ?? -1) >= Math.max(1, this.ifDepth)) this.waiting.pop();
      if (operation === '%endif') this.ifDepth = Math.max(0, this.ifDepth - 1);
    }
  }

  private addLabel(written: string, owner: number): void {
    const label = NAME.exec(written)?.[1];
    if (!label || label.startsWith('..@')) return;
    if (label.toLowerCase() === '..start') this.entry = label;
    if (!label.startsWith('.')) this.scope = label;
    const name = /^\.(?!\.)/.test(label) ? this.scope + label : label;
    if (this.waiting.at(-1)?.name !== name) this.waiting.push({ name, owner, ifDepth: this.ifDepth });
  }

  private obey({ operation, operands, isPrimitive }: Statement): void {
    const { sections } = this;
    if (/^(?:section|segment|absolute|struc|endstruc|__\??sect\??__)$/.test(operation)) this.endSection();
    if (operation === 'section' || operation === 'segment') sections.open(operands, isPrimitive, this.ifDepth > 0);
    else if (operation === 'absolute' || operation === 'struc') sections.leave();
    else if (/^(?:endstruc|__\??sect\??__)$/.test(operation)) sections.resume();
    else if (operation === 'extern') this.hasExternals = true;
    else if (operation === 'list' && operands === '-') this.hasGap = true;
    else if (operation === 'global')
      for (const name of operands.split(',')) this.publics.add(name.split(':')[0].trim());
    else if (operation === 'group') {
      const [group, ...members] = operands.split(/\s+/);
      for (const member of members) sections.named(member).group = group;
    } else this.align(operation, operands);
  }

  /** `align` raises its section's alignment too. */
  private align(operation: string, operands: string): void {
    const segment = this.sections.current;
    if (!segment || !/^(?:alignb?|sectalign)$/.test(operation)) return;
    segment.alignment = Math.max(segment.alignment, numberOf(operands.split(',')[0].trim()) ?? 1);
  }

  private addBytes(row: Row, offset: number, owner: number, statement: Statement): void {
    const { current } = this.sections;
    const segment = this.sections.at(offset, this.hasGap || (current !== undefined && this.openEnded.has(current)));
    const { waiting } = this;
    this.waiting = [];
    this.hasGap = false;
    if (!segment) return;
    const open = this.openEnded.get(segment);
    if (open) open.length = Math.max(open.length, offset - open.offset);
    this.openEnded.delete(segment);
    const { bytes, fixups, length, isOpenEnded } = readField(row.field);
    const isCode = !makesData(statement) && !segment.isNobits && !/^(?:\?|<res)/i.test(row.field);
    const chunk = { at: row.at, owner, offset, length, bytes, fixups, operands: statement.operands, isCode };
    segment.chunks.push(chunk);
    segment.size = offset + length;
    segment.isOpenEnded = isOpenEnded;
    if (isOpenEnded) this.openEnded.set(segment, chunk);
    if (fixups.some((fixup) => fixup.kind === 'segment')) this.needsLinker = true;
    this.align(statement.operation, statement.operands);
    for (const label of waiting) {
      const placed: Label = { name: label.name, offset, kind: isCode ? 'label' : 'data' };
      if (!isCode && label.owner === row.at && !isOpenEnded) placed.size = length;
      segment.labels.push(placed);
    }
  }
}

const startsWithMz = ({ chunks }: Segment): boolean =>
  String.fromCharCode(...chunks.slice(0, 2).flatMap((chunk) => chunk.bytes.slice(0, 2))).startsWith('MZ');

/** The listing does not say which format was made, but only a linker or a header in the source gives an .EXE. */
export function readNasm(lines: readonly string[], isExe: boolean): Listing {
  const rows = readRows(lines);
  const nesting = readNesting(rows);
  const reader = new NasmReader();
  for (const [index, row] of rows.entries())
    reader.read(row, nesting.owners[index], rows[index + 1]?.level > row.level);
  reader.endSection();
  const { entry, publics, hasExternals } = reader;
  const segments = reader.sections.all.filter(({ chunks, labels }) => chunks.length + labels.length > 0);
  const isFlat = isExe ? segments.some(startsWithMz) : !(reader.needsLinker || hasExternals || entry);
  // In an object file, a segment starts at any byte unless it says otherwise.
  if (!isFlat) for (const segment of segments) if (segment.alignment <= 4) segment.alignment = 1;
  return {
    segments,
    isFlat,
    isCaseSensitive: true,
    entry,
    publics,
    hasExternals,
    alignWith: (source, findSource) => alignNasm(nesting, source, findSource),
  };
}
