// What any linker's map says, and whether it can be this program's.
import type { ProgramImage } from '../base/symbols';
import { Unusable } from '../base/text';

export interface Extent {
  readonly place: number;
  readonly length: number;
}

export interface MapSegment extends Extent {
  readonly name: string;
  readonly className: string;
  /** Its line in the map. */
  readonly at: number;
}

export interface Public {
  readonly name: string;
  readonly place: number;
  readonly frame: number;
}

export interface MapLine {
  readonly file: string;
  /** 0 marks code that has no line. */
  readonly line: number;
  readonly place: number;
  readonly at: number;
}

export interface LinkMap {
  readonly segments: MapSegment[];
  /** Their frames, by name in upper case. */
  readonly groups: Map<string, number>;
  readonly publics: Public[];
  readonly lines: MapLine[];
  /** The places at which a module's part of a segment starts or ends, as far as the map tells. */
  readonly moduleBounds: number[];
  entry?: { readonly place: number; readonly at: number };
}

export const emptyMap = (): LinkMap => ({ segments: [], groups: new Map(), publics: [], lines: [], moduleBounds: [] });

/** DOS loads an .EXE in whole pages, so its image may go on beyond the last segment. */
const PAGE_BYTES = 512;
const COM_ORIGIN = 0x100;

const foreign = (at: number, cause: string): Unusable => new Unusable(at, `${cause}, so the map is not used`);

/** A reader gives the linker's addresses. EXE2BIN and its like drop all that comes before the entry point. */
function moved(map: LinkMap, by: number): LinkMap {
  const move = <Item extends { readonly place: number }>(item: Item): Item => ({ ...item, place: item.place - by });
  return {
    segments: map.segments.map(move),
    groups: new Map([...map.groups].map(([name, frame]) => [name, frame - by])),
    publics: map.publics.map((symbol) => ({ ...move(symbol), frame: symbol.frame - by })),
    lines: map.lines.map(move),
    moduleBounds: map.moduleBounds.map((place) => place - by),
    entry: map.entry && move(map.entry),
  };
}

function checkExtents({ segments, lines }: LinkMap, image: ProgramImage): void {
  const last = segments.reduce((a, b) => (b.place + b.length >= a.place + a.length ? b : a));
  const excess = image.bytes.length - (last.place + last.length);
  const isTooLong = image.relocations ? excess >= PAGE_BYTES : image.origin === COM_ORIGIN && excess > 0;
  if (isTooLong) throw foreign(last.at, 'the program goes on beyond this last segment');
  const isBeyond = ({ place }: { readonly place: number }): boolean => place > image.bytes.length;
  const code = segments.filter(({ className, length }) => className === 'CODE' && length > 0);
  const beyond = code.find(isBeyond) ?? lines.find(isBeyond);
  if (beyond) throw foreign(beyond.at, "this code lies beyond the program's end");
}

/** A relocated word holds the paragraph of a segment or a group, unless the source has added to it. */
function checkRelocations({ segments, groups, publics }: LinkMap, { bytes, relocations = [] }: ProgramImage): void {
  const frames = [...segments.map(({ place }) => place), ...groups.values(), ...publics.map(({ frame }) => frame)];
  const paragraphs = new Set(frames.map((place) => place >> 4));
  const strays = relocations.filter((place) => !paragraphs.has(bytes[place] | (bytes[place + 1] << 8)));
  if (2 * strays.length > relocations.length) throw foreign(segments[0].at, "the program's segments are not these");
}

/** The map with places in the image. Throws `Unusable` if it is plainly another program's. */
export function fitMap(linked: LinkMap, image: ProgramImage): LinkMap {
  if (linked.segments.length === 0) throw new Unusable(1, 'this map has no table of 16-bit segments');
  const isBootSector = !image.relocations && image.origin !== COM_ORIGIN;
  const map = moved(linked, isBootSector ? (linked.entry?.place ?? image.origin) : image.origin);
  if (map.entry && map.entry.place !== image.entry)
    throw foreign(map.entry.at, "the program's entry point is not this");
  checkExtents(map, image);
  checkRelocations(map, image);
  return map;
}
