// Places the sections of NASM's `bin` format: those with bytes in the order of their declaration, and then the nobits ones.
import type { Listing, Segment } from '../base/listing';
import type { ProgramImage } from '../base/symbols';
import { alignUp, Matcher } from './matching';
import { type Placements, References } from './references';

const HEADER_PARAGRAPHS = 8;

/** The size of an MZ header that the source spells out. */
function headerSizeOf({ chunks }: Segment): number | undefined {
  const byteAt = (offset: number): number => {
    const chunk = chunks.find((candidate) => offset < candidate.offset + candidate.length);
    return chunk?.bytes[offset - chunk.offset] ?? 0;
  };
  if (String.fromCharCode(byteAt(0), byteAt(1)) !== 'MZ') return undefined;
  return 16 * Math.max(0, byteAt(HEADER_PARAGRAPHS) | (byteAt(HEADER_PARAGRAPHS + 1) << 8));
}

export function placeFlat(listing: Listing, image: ProgramImage): Placements {
  const progbits = listing.segments.filter((section) => !section.isNobits);
  const nobits = listing.segments.filter((section) => section.isNobits);
  const header = image.relocations && progbits.find((section) => headerSizeOf(section) !== undefined);
  const headerSize = (header && headerSizeOf(header)) ?? 0;
  const matcher = new Matcher(image.bytes, headerSize);
  const references = new References(listing, image.bytes);
  const bases = new Map<Segment, number>();
  /** Of all sections without `vstart`. A boot sector may count from 0 as well as from 7C00h. */
  let frame: number | undefined;
  /** Undefined after a section that could not be placed. */
  let end: number | undefined = 0 - headerSize;

  // Further nobits sections may overlap this one, so only addresses can place them.
  const usualNobits = nobits.find(({ name }) => name === '.bss') ?? nobits[0];
  const afterProgbits = ({ alignment, isMoved, hasVstart }: Segment): number | undefined => {
    if (isMoved || hasVstart || progbits.some((other) => other.hasVstart || other.isOpenEnded)) return undefined;
    const ends = progbits.map((other) => (bases.get(other) ?? Infinity) + other.size);
    const last = ends.reduce((a, b) => Math.max(a, b), 0);
    return last === Infinity ? undefined : alignUp(last, alignment);
  };

  const find = (section: Segment): number | undefined => {
    const offset = references.offsetOf(section);
    const isAddressed = offset !== undefined && (section.isNobits || !section.hasVstart);
    const addressed = isAddressed ? (frame ?? -image.origin) + offset : undefined;
    const isFirst = section === (header ?? progbits[0]);
    const next = end === undefined || isFirst ? end : alignUp(end, section.alignment);
    if (section.isNobits) return addressed ?? (section === usualNobits ? afterProgbits(section) : undefined);
    const guesses = [addressed, section.isMoved && !isFirst ? undefined : next];
    const guess = guesses.find((base) => base !== undefined && matcher.matches(section, base));
    if (guess !== undefined || !matcher.hasBytes(section)) return guess;
    if (isFirst && !progbits.some((other) => other.isMoved)) throw matcher.mismatch(section, next);
    const found = matcher.search({ ...section, alignment: 1 });
    if (found?.length === 0) throw matcher.mismatch(section);
    return found?.length === 1 ? found[0] : undefined;
  };

  const inOrder = header ? [header, ...progbits.filter((section) => section !== header)] : progbits;
  for (const section of [...inOrder, ...nobits]) {
    const base = find(section);
    end = base === undefined || section.isOpenEnded ? undefined : base + section.size;
    if (base === undefined) continue;
    bases.set(section, base);
    references.learnFrom(section, base);
    if (!section.hasVstart && !section.isNobits) frame ??= references.addressedFrame(section, base);
  }
  const placements: Placements = new Map();
  for (const [section, base] of bases) {
    const virtual = section.hasVstart ? references.addressedFrame(section, base) : undefined;
    placements.set(section, { base, frame: virtual ?? frame ?? 0 - image.origin });
  }
  return placements;
}
