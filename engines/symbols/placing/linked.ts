// Places one module's segments in a linked program. The evidence, from the surest down: the entry point and the map, bytes
// that match in one place only, addresses that point into the segment, and the order in which linkers put segments.
import { type Listing, type Segment, symbolKey } from '../base/listing';
import type { ProgramImage } from '../base/symbols';
import type { LinkMap, MapSegment } from '../maps/map';
import { alignUp, Matcher } from './matching';
import { type Placements, References } from './references';

const SEGMENT_BYTES = 0x10000;

const paragraphOf = (place: number): number => 16 * Math.floor(place / 16);

function dossegRank({ className, group }: Segment): number {
  if (className.endsWith('CODE')) return 0;
  if (group !== 'DGROUP') return 1;
  return 3 + ['BSS', 'STACK'].indexOf(className);
}

/** Segments of one class are kept together, in the order in which the classes first appear. */
function linkOrder({ segments, isDosseg }: Listing): Segment[] {
  const ranks = new Map<string, number>();
  for (const { className } of segments) if (!ranks.has(className)) ranks.set(className, ranks.size);
  const rankOf = (segment: Segment): number => ranks.get(segment.className) ?? 0;
  const byClass = segments.toSorted((a, b) => rankOf(a) - rankOf(b));
  return isDosseg ? byClass.sort((a, b) => dossegRank(a) - dossegRank(b)) : byClass;
}

class Placer {
  private readonly bases = new Map<Segment, number>();
  private readonly groupFrames = new Map<string, number>();
  private readonly matcher: Matcher;
  private readonly references: References;
  /** The map's segments and the places of its publics, by their names in upper case. */
  private readonly mapped = new Map<string, MapSegment | undefined>();
  private readonly publics: ReadonlyMap<string, number>;

  constructor(
    private readonly listing: Listing,
    private readonly image: ProgramImage,
    private readonly map?: LinkMap,
  ) {
    this.matcher = new Matcher(image.bytes);
    this.references = new References(listing, image.bytes);
    this.publics = new Map(map?.publics.map(({ name, place }) => [name.toUpperCase(), place]));
    for (const segment of map?.segments ?? []) {
      // Private segments of several modules may share a name, which then tells nothing.
      const name = segment.name.toUpperCase();
      this.mapped.set(name, this.mapped.has(name) ? undefined : segment);
    }
  }

  place(): Placements {
    const { segments } = this.listing;
    for (const segment of segments) this.settle(segment, this.declaredBase(segment));
    for (const segment of segments) if (!this.bases.has(segment)) this.settle(segment, this.onlyMatch(segment));
    this.findGroupFrames();
    for (const segment of segments) this.guess(segment, this.addressedBase(segment));
    if (this.listing.entry !== undefined && !this.listing.hasExternals) this.placeInOrder();
    this.findGroupFrames();
    const placements: Placements = new Map();
    for (const [segment, base] of this.bases) placements.set(segment, { base, frame: this.frameOf(segment, base) });
    return placements;
  }

  private settle(segment: Segment, base: number | undefined): void {
    if (base === undefined) return;
    if (!this.matcher.matches(segment, base)) throw this.matcher.mismatch(segment, base);
    this.bases.set(segment, base);
    this.references.learnFrom(segment, base);
  }

  private guess(segment: Segment, base: number | undefined): void {
    if (base !== undefined && !this.bases.has(segment) && this.matcher.matches(segment, base))
      this.settle(segment, base);
  }

  private declaredBase(segment: Segment): number | undefined {
    for (const { name, offset } of segment.labels) {
      const key = symbolKey(this.listing, name);
      const place = this.listing.publics.has(key) ? this.publics.get(name.toUpperCase()) : undefined;
      if (place !== undefined) return place - offset;
      // The linker takes the entry point of the first module that names one, which may not be this.
      const isEntry = key === this.listing.entry && this.matcher.matches(segment, this.image.entry - offset);
      if (isEntry) return this.image.entry - offset;
    }
    const whole = this.mapped.get(segment.name.toUpperCase());
    return whole?.length === segment.size ? whole.place : undefined;
  }

  private onlyMatch(segment: Segment): number | undefined {
    if (!this.matcher.hasBytes(segment)) return undefined;
    const addressed = this.matcher.isShort(segment) ? this.addressedBase(segment) : undefined;
    if (addressed !== undefined) return addressed;
    const whole = this.mapped.get(segment.name.toUpperCase());
    const range = whole && { first: whole.place, last: whole.place + whole.length - segment.size };
    const bases = this.matcher.search(segment, range);
    if (bases?.length === 0) throw this.matcher.mismatch(segment);
    return bases?.length === 1 ? bases[0] : undefined;
  }

  private addressedBase(segment: Segment): number | undefined {
    const frame = this.knownFrame(segment);
    const offset = this.references.offsetOf(segment);
    return frame === undefined || offset === undefined ? undefined : frame + offset;
  }

  /** Only for a module that is the whole program, since other modules' parts would come between. */
  private placeInOrder(): void {
    let end: number | undefined = 0 - this.image.origin;
    for (const segment of linkOrder(this.listing)) {
      const next = end === undefined ? undefined : alignUp(end, segment.alignment);
      // LINK moves a stack up to a paragraph, whatever its alignment, and another linker may not.
      if (next !== undefined && !(segment.isStack && next % 16 !== 0)) this.guess(segment, next);
      const base = this.bases.get(segment);
      end = base === undefined || segment.isOpenEnded ? undefined : base + segment.size;
    }
  }

  private findGroupFrames(): void {
    for (const [segment, base] of this.bases) {
      const frame = this.references.addressedFrame(segment, base);
      if (segment.group === undefined || frame === undefined) continue;
      this.groupFrames.set(segment.group, Math.min(frame, this.groupFrames.get(segment.group) ?? frame));
    }
  }

  private knownFrame(segment: Segment): number | undefined {
    const { group } = segment;
    if (group === undefined) {
      const whole = this.mapped.get(segment.name.toUpperCase());
      return whole ? paragraphOf(whole.place) : this.references.frameOf(segment);
    }
    return this.map?.groups.get(group.toUpperCase()) ?? this.references.frameOf(segment) ?? this.groupFrames.get(group);
  }

  private frameOf(segment: Segment, base: number): number {
    const frame = this.knownFrame(segment) ?? this.references.addressedFrame(segment, base);
    if (frame !== undefined) return frame;
    const { bytes, relocations, origin } = this.image;
    if (!relocations) return Math.min(paragraphOf(base), 0 - origin);
    if (segment.name !== '_TEXT') return paragraphOf(base);
    // All modules share _TEXT, which is either the first segment or one that far calls lead to.
    const frames = relocations.map((place) => 16 * (bytes[place] | (bytes[place + 1] << 8)));
    const nearest = frames.reduce((best, next) => (next <= base ? Math.max(best, next) : best), 0);
    return base - nearest < SEGMENT_BYTES ? nearest : paragraphOf(base);
  }
}

export const placeLinked = (listing: Listing, image: ProgramImage, map?: LinkMap): Placements =>
  new Placer(listing, image, map).place();
