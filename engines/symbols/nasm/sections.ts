// Follows which section a NASM listing is in. The listing shows both branches of an %if and hides what a .nolist macro
// does, so a directive is only believed if the next offset is where that section had got to.
import { newSegment, type Segment } from '../base/listing';
import { numberOf } from '../base/text';

/** That of the `bin` format. */
const DEFAULT_ALIGNMENT = 4;
/** Bounds the work for each line of a damaged listing. */
const MOST_CANDIDATES = 32;

export class Sections {
  private readonly byName = new Map<string, Segment>();
  /** Undefined in `absolute` and `struc`. */
  current: Segment | undefined = this.named('.text');
  /** What `__?SECT?__` and `endstruc` go back to. */
  private remembered = this.current;
  /** Those that directives in an %if have left, the latest first. */
  private alternatives: Segment[] = [];

  get all(): Segment[] {
    return [...this.byName.values()];
  }

  named(name: string): Segment {
    const segment = this.byName.get(name) ?? { ...newSegment(name, DEFAULT_ALIGNMENT), isNobits: name === '.bss' };
    this.byName.set(name, segment);
    return segment;
  }

  /** `operands` are those of `section` or `segment`. */
  open(operands: string, isPrimitive: boolean, isConditional: boolean): void {
    const [name, ...attributes] = operands.split(/\s+/);
    const segment = this.named(name);
    for (const attribute of attributes) setAttribute(segment, attribute);
    const isAbsolute = attributes.some((attribute) => /^absolute=/i.test(attribute));
    if (isConditional && this.current)
      this.alternatives = [this.current, ...this.alternatives.slice(0, MOST_CANDIDATES)];
    if (!isConditional) this.alternatives = [];
    this.current = isAbsolute ? undefined : segment;
    if (!isPrimitive) this.remembered = this.current;
  }

  leave(): void {
    this.current = undefined;
  }

  resume(): void {
    this.current = this.remembered;
  }

  /** The section that has bytes at this offset. `hasGap` says that lines before them were not listed. */
  at(offset: number, hasGap: boolean): Segment | undefined {
    const { current, alternatives } = this;
    this.alternatives = [];
    if (!current || current.size === offset) return current;
    const fits = (segment: Segment): boolean => segment.size === offset;
    let found = alternatives.find(fits);
    const isAfterGap = hasGap && offset > current.size;
    if (!found && !isAfterGap && this.byName.size < MOST_CANDIDATES)
      found = offset === 0 ? this.named(` unlisted ${this.byName.size}`) : this.all.find(fits);
    this.current = found ?? current;
    if (this.remembered === current) this.remembered = this.current;
    return this.current;
  }
}

function setAttribute(segment: Segment, attribute: string): void {
  const [key, value = ''] = attribute.toLowerCase().split('=');
  if (key === 'align') segment.alignment = numberOf(value) || 1;
  else if (key === 'stack') segment.isStack = true;
  else if (key === 'class') segment.className = value.toUpperCase();
  else if (key === 'nobits' || key === 'progbits') segment.isNobits = key === 'nobits';
  else if (key === 'vstart' || key === 'vfollows') segment.hasVstart = true;
  else if (key === 'start' || key === 'follows') segment.isMoved = true;
}
