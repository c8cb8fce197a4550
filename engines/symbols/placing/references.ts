// What the completed addresses in the image tell of the segments that they point to.
import { type Chunk, type Listing, type Segment, symbolKey } from '../base/listing';
import { Unusable } from '../base/text';

export interface Placement {
  /** The place of the segment's offset 0 in the listing. */
  readonly base: number;
  /** The place of offset 0 when the program runs. */
  readonly frame: number;
}

/** A segment that is not here could not be placed with certainty, and gives no names or lines. */
export type Placements = Map<Segment, Placement>;

/** A group goes by its name. */
type Target = Segment | string;

const wordsIn = (operands: string): string[] => operands.match(/[\w$#@~.?]+/g) ?? [];

class Votes {
  private readonly counts = new Map<Target, Map<number, number>>();

  add(target: Target, value: number): void {
    const counts = this.counts.get(target) ?? new Map<number, number>();
    this.counts.set(target, counts.set(value, (counts.get(value) ?? 0) + 1));
  }

  /** The value that more than half agree on. An expression can name a label of one segment and point into another. */
  majority(target: Target): number | undefined {
    const counts = [...(this.counts.get(target) ?? [])];
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    return counts.find(([, count]) => 2 * count > total)?.[0];
  }
}

export class References {
  private readonly targets = new Map<string, Target>();
  private readonly offsets = new Votes();
  private readonly frames = new Votes();

  constructor(
    private readonly listing: Listing,
    private readonly image: Uint8Array,
  ) {
    for (const segment of listing.segments) {
      this.targets.set(symbolKey(listing, segment.name), segment);
      if (segment.group) this.targets.set(symbolKey(listing, segment.group), segment.group);
      if (segment.group === 'DGROUP') this.targets.set('@DATA', segment.group);
      for (const { name } of segment.labels) this.targets.set(symbolKey(listing, name), segment);
    }
  }

  /** Reads the addresses in a segment that has been placed. */
  learnFrom(segment: Segment, base: number): void {
    for (const chunk of segment.chunks) {
      const target = chunk.fixups.length > 0 ? this.targetOf(chunk) : undefined;
      if (target === undefined) continue;
      for (const { index, kind, addend } of chunk.fixups) {
        const place = base + chunk.offset + index;
        if (place < 0 || place + 2 > this.image.length) continue;
        const word = this.image[place] | (this.image[place + 1] << 8);
        if (kind === 'segment') this.frames.add(target, 16 * word);
        else this.offsets.add(target, (word - addend) & 0xffff);
      }
    }
  }

  /**
   * Throws `Unusable` at an address of one label that is not what the listing makes it, as when variables have changed
   * places. After a linker only its last digit is certain, since the frame may be a group's or a segment's.
   */
  check(placements: Placements): void {
    for (const [segment, { base }] of placements) {
      for (const chunk of segment.chunks) {
        const target = chunk.fixups.length === 1 && this.namesOneLabel(chunk) ? this.targetOf(chunk) : undefined;
        const placed = typeof target === 'object' && !target.hasVstart ? placements.get(target) : undefined;
        const { index, kind, addend } = chunk.fixups[0] ?? {};
        const place = base + chunk.offset + index;
        if (!placed || kind !== 'offset' || place < 0 || place + 2 > this.image.length) continue;
        const difference = (this.image[place] | (this.image[place + 1] << 8)) - (placed.base - placed.frame + addend);
        if ((difference & (this.listing.isFlat ? 0xffff : 0xf)) !== 0)
          throw new Unusable(chunk.at, "this line's address is not the program's, so the listing is not used");
      }
    }
  }

  /** The offset that the segment's base has when the program runs. */
  offsetOf(segment: Segment): number | undefined {
    return this.offsets.majority(segment);
  }

  /** The frame that its offset implies for a segment at this base. Only a paragraph can be one. */
  addressedFrame(segment: Segment, base: number): number | undefined {
    const offset = this.offsetOf(segment);
    return offset !== undefined && (base - offset) % 16 === 0 ? base - offset : undefined;
  }

  frameOf(segment: Segment): number | undefined {
    return this.frames.majority(segment.group ?? segment);
  }

  private namesOneLabel({ operands }: Chunk): boolean {
    const labels = wordsIn(operands).filter((word) => this.targets.has(symbolKey(this.listing, word)));
    return labels.length === 1 && !/[-$*(]|\bwrt\b/i.test(operands);
  }

  /** The one segment that the operands name, or else their group, as in `OFFSET DGROUP:Total`. */
  private targetOf({ operands }: Chunk): Target | undefined {
    const named = new Set<Target>();
    for (const word of wordsIn(operands)) {
      const key = symbolKey(this.listing, word);
      const target = this.targets.get(key) ?? this.targets.get(key.split('.')[0]);
      if (target !== undefined) named.add(target);
    }
    const segments = [...named].filter((target) => typeof target !== 'string');
    const candidates = segments.length > 0 ? segments : [...named];
    return candidates.length === 1 ? candidates[0] : undefined;
  }
}
