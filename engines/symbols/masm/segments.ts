// Follows which segment a MASM or TASM listing is in, by SEGMENT and ENDS or by the simplified directives.
import { newSegment, type Segment } from '../base/listing';
import { numberOf } from '../base/text';
import type { Statement } from './statement';
import { ALIGNMENTS, type Table } from './table';

interface Simplified {
  readonly name: string;
  readonly className: string;
  readonly alignment: number;
  readonly group?: string;
}

const CODE: Simplified = { name: '_TEXT', className: 'CODE', alignment: 2 };
const DATA: Simplified = { name: '_DATA', className: 'DATA', alignment: 2, group: 'DGROUP' };
const BSS: Simplified = { name: '_BSS', className: 'BSS', alignment: 2, group: 'DGROUP' };
const CONST: Simplified = { name: 'CONST', className: 'CONST', alignment: 2, group: 'DGROUP' };
const STACK: Simplified = { name: 'STACK', className: 'STACK', alignment: 16, group: 'DGROUP' };
const FAR_DATA: Simplified = { name: 'FAR_DATA', className: 'FAR_DATA', alignment: 16 };
const FAR_BSS: Simplified = { name: 'FAR_BSS', className: 'FAR_BSS', alignment: 16 };
/** Those without a dot are TASM's. */
// biome-ignore format: in pairs
const SIMPLIFIED: ReadonlyMap<string, Simplified> = new Map([
  ['.code', CODE], ['codeseg', CODE], ['.startup', CODE], ['startupcode', CODE],
  ['.data', DATA], ['dataseg', DATA],
  ['.data?', BSS], ['udataseg', BSS],
  ['.const', CONST], ['const', CONST],
  ['.fardata', FAR_DATA], ['fardata', FAR_DATA],
  ['.fardata?', FAR_BSS], ['ufardata', FAR_BSS],
]);
const PARAGRAPH = 16;
const DEFAULT_STACK_BYTES = 1024;

export class Segments {
  private readonly byName = new Map<string, Segment>();
  private readonly absolute = new Set<Segment>();
  /** Segments may be nested. */
  private open: Segment[] = [];
  private code = CODE;
  isSimplified = false;
  hasGroups = false;

  constructor(private readonly table: Table) {}

  get isOpen(): boolean {
    return this.open.length > 0;
  }

  /** Bytes outside any are in a segment whose directive was not listed. */
  get current(): Segment {
    return this.open.at(-1) ?? this.named(`unlisted ${this.byName.size}`, true);
  }

  /** With those that only the table has. A segment AT an address is not in the image. */
  all(): Segment[] {
    for (const name of this.table.segments.keys()) this.named(name);
    return [...this.byName.values()].filter((segment) => !this.absolute.has(segment));
  }

  /** For when the table shows that a directive was missed. */
  correct(name: string): void {
    if (!this.table.segments.has(name) || this.open.at(-1)?.name === name) return;
    this.open.pop();
    this.open.push(this.named(name));
  }

  /** False if the statement has nothing to do with segments. */
  obey(statement: Statement, hasOffset: boolean): boolean {
    const { name, operation, operands } = statement;
    const simplified = SIMPLIFIED.get(operation);
    if (operation === 'segment' && name && hasOffset) this.begin(name, operands);
    else if (operation === 'ends' && hasOffset) this.open.pop();
    else if (operation === 'group' && name) this.group(name, operands);
    else if (/^\.?model$/.test(operation)) this.model(operands.toLowerCase());
    else if (/^\.?stack$/.test(operation) && this.isSimplified) this.stack(operands);
    else if (simplified && this.isSimplified) this.open = [this.declare(this.renamed(simplified, statement))];
    else return false;
    return true;
  }

  private named(written: string, isOpened = false): Segment {
    const name = written.toUpperCase();
    let segment = this.byName.get(name);
    if (!segment) {
      const listed = this.table.segments.get(name);
      segment = { ...newSegment(name, listed?.alignment ?? 1), size: listed?.size ?? 0, group: listed?.group };
      segment.className = listed?.className ?? '';
      if (listed?.isAbsolute) this.absolute.add(segment);
      this.hasGroups ||= segment.group !== undefined;
      this.byName.set(name, segment);
    }
    if (isOpened) this.open.push(segment);
    return segment;
  }

  private begin(name: string, operands: string): void {
    const isUnknown = !this.byName.has(name.toUpperCase()) && !this.table.segments.has(name.toUpperCase());
    const segment = this.named(name, true);
    const words = operands.toUpperCase().split(/\s+/);
    if (words.includes('AT')) this.absolute.add(segment);
    segment.isStack ||= words.includes('STACK');
    if (isUnknown) segment.alignment = words.map((word) => ALIGNMENTS.get(word)).find(Boolean) ?? PARAGRAPH;
  }

  private group(name: string, members: string): void {
    if (!/^[\w$?@]+(?:\s*,\s*[\w$?@]*)*$/.test(members)) return;
    for (const member of members.split(',')) this.named(member.trim()).group = name.toUpperCase();
    this.hasGroups = true;
  }

  private model(operands: string): void {
    const model = /\b(?:tiny|small|compact|medium|large|t?c?huge|tpascal)\b/.exec(operands)?.[0];
    if (!model) return;
    this.isSimplified = true;
    if (model === 'tiny') this.code = { ...CODE, group: 'DGROUP' };
    // Where code is far, its segment is named after the module.
    const own = [...this.table.segments.keys()].find((name) => /._TEXT$/.test(name));
    if (/medium|large|huge/.test(model)) this.code = { ...CODE, name: own ?? 'MODULE_TEXT' };
    this.declare(this.code);
    this.declare(DATA);
  }

  private stack(operands: string): void {
    const segment = this.declare(STACK);
    segment.size ||= numberOf(operands) ?? DEFAULT_STACK_BYTES;
  }

  /** .CODE and .FARDATA may be given a name. */
  private renamed(simplified: Simplified, { operands }: Statement): Simplified {
    const usual = simplified === CODE ? this.code : simplified;
    const written = operands.toUpperCase();
    const name = [written, `${written}_TEXT`].find((candidate) => this.table.segments.has(candidate));
    return name && written !== '' ? { ...usual, name } : usual;
  }

  private declare({ name, className, alignment, group }: Simplified): Segment {
    const segment = this.named(name);
    if (!this.table.segments.has(name)) segment.alignment = alignment;
    segment.className ||= className;
    segment.group ??= group;
    return segment;
  }
}
