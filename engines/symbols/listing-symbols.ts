// The names and lines of a listing whose segments have been placed.
import { type Listing, type SourceLines, symbolKey } from './base/listing';
import type { Findings } from './base/merge';
import type { FindSource, Line, Name, TextFile } from './base/symbols';
import { stemOf } from './base/text';
import type { Placements } from './placing/references';

const SOURCE_ENDINGS = ['.asm', '.s', '.nasm', '.a86', '.8'];
/** Nothing beyond real mode's addresses can be part of a program. */
const PLACES = 0x110000;

/** The source is the file of the listing's own name, or else the one that the listing names. */
export function sourceOf(file: TextFile, listing: Listing, findSource: FindSource): TextFile | undefined {
  const names = SOURCE_ENDINGS.map((ending) => stemOf(file.path) + ending);
  if (listing.sourceName) names.push(listing.sourceName);
  for (const name of names) {
    const source = findSource(name);
    if (source) return source;
  }
  return undefined;
}

/** A line that is not in `sourceLines` is given in the listing itself. */
export function listingSymbols(
  file: TextFile,
  listing: Listing,
  placements: Placements,
  sourceLines: SourceLines,
): Findings {
  const names: Name[] = [];
  const lines: Line[] = [];
  const sources = new Set<TextFile>();
  for (const [segment, { base, frame }] of placements) {
    for (const { name, offset, kind, size, isInProc } of segment.labels) {
      const place = base + offset;
      // What lies before the image is the PSP, which a .COM may name, or else a header that is not loaded.
      if (place >= PLACES || (place < 0 && (listing.isFlat || place < frame))) continue;
      const isPublicCode = kind === 'label' && listing.publics.has(symbolKey(listing, name));
      const isLocal = kind === 'label' && !isPublicCode && (isInProc ?? name.includes('.'));
      const found: Name = { name, place, kind: isPublicCode ? 'routine' : kind, frame };
      names.push({ ...found, ...(size !== undefined && { size }), ...(isLocal && { isLocal }) });
    }
    for (const { owner, offset, length, isCode } of segment.chunks) {
      const place = base + offset;
      if (place < 0 || place >= PLACES || !(length > 0)) continue;
      const source = sourceLines.get(owner) ?? { file, line: owner };
      sources.add(source.file);
      lines.push({
        place,
        length: Math.min(length, PLACES - place),
        isCode,
        file: source.file.path,
        line: source.line,
      });
    }
  }
  return { names, lines, sources: [...sources] };
}
