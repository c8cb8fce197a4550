// Reads the listings and maps of one program. Wrong lines are worse than none, so a file that does not fit is set aside.
import type { Listing, SourceLines } from './base/listing';
import { type Findings, merge } from './base/merge';
import type { FindSource, ProgramImage, Symbols, TextFile } from './base/symbols';
import { linesOf, Unusable, warning } from './base/text';
import { listingSymbols, sourceOf } from './listing-symbols';
import { mapSymbols } from './maps/findings';
import { fitMap, type LinkMap } from './maps/map';
import { isMicrosoftMap, readMicrosoftMap } from './maps/microsoft';
import { isWatcomMap, readWatcomMap } from './maps/watcom';
import { readMasm } from './masm/read';
import { isMasmListing } from './masm/rows';
import { readNasm } from './nasm/read';
import { isNasmListing } from './nasm/rows';
import { placeFlat } from './placing/flat';
import { placeLinked } from './placing/linked';
import { type Placements, References } from './placing/references';

class SymbolReader {
  readonly warnings: string[] = [];
  private readonly listings = new Map<TextFile, Listing>();
  private readonly maps = new Map<TextFile, LinkMap>();

  constructor(
    private readonly image: ProgramImage,
    private readonly findSource: FindSource,
  ) {}

  /** Listings come first, since they win over maps. */
  read(files: readonly TextFile[]): Findings[] {
    for (const file of files) this.attempt(file, () => this.parse(file));
    const findings: (Findings | undefined)[] = [];
    for (const [file, listing] of this.listings) findings.push(this.attempt(file, () => this.use(file, listing)));
    for (const [file, map] of this.maps) findings.push(this.attempt(file, () => mapSymbols(map, this.findSource)));
    return findings.filter((found) => found !== undefined);
  }

  /** These files only add to a report, so no fault in reading one may end the run. */
  private attempt<Result>(file: TextFile, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof Unusable) this.warnings.push(warning(file.path, error.line, error.message));
      else this.warnings.push(warning(file.path, 1, `this file could not be read (${String(error)})`));
      return undefined;
    }
  }

  private parse(file: TextFile): void {
    const lines = linesOf(file.text);
    if (isMasmListing(lines)) this.listings.set(file, readMasm(lines));
    else if (isNasmListing(lines)) this.listings.set(file, readNasm(lines, this.image.relocations !== undefined));
    else if (isWatcomMap(lines)) this.maps.set(file, fitMap(readWatcomMap(lines), this.image));
    else if (isMicrosoftMap(lines)) this.maps.set(file, fitMap(readMicrosoftMap(lines), this.image));
    else if (!lines.some((line) => /^- NASM Map file/i.test(line)))
      throw new Unusable(
        1,
        'this is no listing of NASM, MASM or TASM, and no map of LINK, TLINK, Turbo Pascal or WLINK',
      );
  }

  private use(file: TextFile, listing: Listing): Findings {
    const placements = this.place(file, listing);
    if (![...placements.keys()].some(({ chunks }) => chunks.length > 0))
      throw new Unusable(1, 'nothing in this listing has a certain place in the program, so it is not used');
    new References(listing, this.image.bytes).check(placements);
    const align = (): SourceLines | undefined => {
      const source = sourceOf(file, listing, this.findSource);
      return source && listing.alignWith(source, this.findSource);
    };
    return listingSymbols(file, listing, placements, this.attempt(file, align) ?? new Map());
  }

  private place(file: TextFile, listing: Listing): Placements {
    if (listing.isFlat) return placeFlat(listing, this.image);
    for (const [mapFile, map] of this.maps) {
      try {
        return placeLinked(listing, this.image, map);
      } catch (error) {
        if (!(error instanceof Unusable)) throw error;
        // If the listing fits without the map, it is the map that is out of date.
        placeLinked(listing, this.image);
        const cause = `the bytes of ${file.path} are not where this map has them, so the map is not used`;
        this.warnings.push(warning(mapFile.path, map.segments[0].at, cause));
        this.maps.delete(mapFile);
      }
    }
    return placeLinked(listing, this.image);
  }
}

/** Never throws. The kind of each file is told by its content. */
export function readSymbols(files: readonly TextFile[], image: ProgramImage, findSource: FindSource): Symbols {
  const reader = new SymbolReader(image, findSource);
  return merge(reader.read(files), reader.warnings);
}
