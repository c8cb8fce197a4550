// Compares a segment's listed bytes with the image. A base is the place of the segment's offset 0.
import { ANY, type Segment } from '../base/listing';
import { Unusable } from '../base/text';

/** The bytes that the listing is sure of, in three parallel lists. */
interface Pattern {
  readonly offsets: number[];
  readonly values: number[];
  readonly lines: number[];
}

/** The first and the last base to try. */
export interface Range {
  readonly first: number;
  readonly last: number;
}

/** For one listing. It keeps the time linear where long runs of the same bytes match nearly everywhere. */
const MOST_COMPARISONS = 40_000_000;

const FEWEST_TELLING_BYTES = 8;

export const alignUp = (place: number, alignment: number): number =>
  place + ((alignment - (place % alignment)) % alignment);

function patternOf({ chunks }: Segment): Pattern {
  // After an ORG that goes back, the later bytes are the ones in the program.
  const goesBack = chunks.some((chunk, index) => chunk.offset + chunk.length > chunks[index + 1]?.offset);
  const lastWriters = new Map<number, number>();
  if (goesBack)
    for (const { offset, bytes, at } of chunks) for (const index of bytes.keys()) lastWriters.set(offset + index, at);
  const pattern: Pattern = { offsets: [], values: [], lines: [] };
  for (const { offset, bytes, at } of chunks)
    for (let index = 0; index < bytes.length; index++) {
      if (bytes[index] === ANY || (goesBack && lastWriters.get(offset + index) !== at)) continue;
      pattern.offsets.push(offset + index);
      pattern.values.push(bytes[index]);
      pattern.lines.push(at);
    }
  return pattern;
}

export class Matcher {
  private readonly patterns = new Map<Segment, Pattern>();
  private comparisons = 0;

  /** The places from `-headerSize` to 0 are in the file, but not in the image. */
  constructor(
    private readonly image: Uint8Array,
    private readonly headerSize = 0,
  ) {}

  hasBytes(segment: Segment): boolean {
    return this.pattern(segment).offsets.length > 0;
  }

  /** So few bytes may well match somewhere by chance. */
  isShort(segment: Segment): boolean {
    return this.pattern(segment).offsets.length < FEWEST_TELLING_BYTES;
  }

  matches(segment: Segment, base: number): boolean {
    const pattern = this.pattern(segment);
    return this.agreement(pattern, base) === pattern.offsets.length;
  }

  /** The bases in the range at which the bytes match: none, one, or the first two. Undefined if it takes too long. */
  search(segment: Segment, range?: Range): number[] | undefined {
    const pattern = this.pattern(segment);
    const { first, last } = range ?? this.wholeImage(pattern);
    const bases: number[] = [];
    // The byte that differed at the last base is the likeliest to differ at the next.
    let suspect = 0;
    for (let base = alignUp(first, segment.alignment); base <= last && bases.length < 2; base += segment.alignment) {
      if (++this.comparisons > MOST_COMPARISONS) return undefined;
      if (this.image[base + pattern.offsets[suspect]] !== pattern.values[suspect]) continue;
      const count = this.agreement(pattern, base);
      if (count === pattern.offsets.length) bases.push(base);
      else suspect = count;
    }
    return bases;
  }

  /** Names the first line that differs: at `base`, or else wherever the most lines before it agree. */
  mismatch(segment: Segment, base?: number): Unusable {
    const pattern = this.pattern(segment);
    const { first, last } = base === undefined ? this.wholeImage(pattern) : { first: base, last: base };
    let best = 0;
    this.comparisons = 0;
    for (let place = first; place <= last && this.comparisons < MOST_COMPARISONS; place++)
      best = Math.max(best, this.agreement(pattern, place));
    const line = pattern.lines[Math.min(best, pattern.lines.length - 1)];
    return new Unusable(line, "this line's bytes are not the program's, so the listing is not used");
  }

  private wholeImage({ offsets }: Pattern): Range {
    return { first: 0 - offsets[0], last: this.image.length - 1 - offsets[0] };
  }

  private pattern(segment: Segment): Pattern {
    const pattern = this.patterns.get(segment) ?? patternOf(segment);
    this.patterns.set(segment, pattern);
    return pattern;
  }

  /** How many of the pattern's first bytes agree. */
  private agreement({ offsets, values }: Pattern, base: number): number {
    let count = 0;
    for (; count < offsets.length; count++) {
      const place = base + offsets[count];
      const isInHeader = place < 0 && place >= -this.headerSize;
      if (!isInHeader && this.image[place] !== values[count]) break;
    }
    this.comparisons += count;
    return count;
  }
}
