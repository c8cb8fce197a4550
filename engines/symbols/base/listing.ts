// What any assembler's listing says, before it is compared with the program.
import type { FindSource, Name, TextFile } from './symbols';

/** Stands for a byte that the listing does not know. */
export const ANY = -1;

/** A word that the linker completes. */
export interface Fixup {
  /** Of its first byte, in the chunk. */
  readonly index: number;
  readonly kind: 'offset' | 'segment';
  /** What the listing shows: the offset in this module's part of the target's segment. */
  readonly addend: number;
}

/** The bytes of one statement. */
export interface Chunk {
  /** Its line in the listing. */
  readonly at: number;
  /** The listing's line for the source line that it belongs to, which in a macro is the invocation. */
  readonly owner: number;
  readonly offset: number;
  length: number;
  /** As many of its first bytes as are known. Of a repetition, that is the first copy. */
  readonly bytes: readonly number[];
  readonly fixups: readonly Fixup[];
  /** The names in these tell which segment the fix-ups point to. */
  readonly operands: string;
  readonly isCode: boolean;
}

export interface Label {
  readonly name: string;
  readonly offset: number;
  kind: Name['kind'];
  size?: number;
  readonly isInProc?: boolean;
}

/** One module's part of a segment, or a section of NASM's. */
export interface Segment {
  readonly name: string;
  readonly chunks: Chunk[];
  readonly labels: Label[];
  size: number;
  alignment: number;
  className: string;
  group?: string;
  /** It has the combine type STACK. */
  isStack?: boolean;
  /** The attributes of a section in NASM's `bin` format. */
  isNobits?: boolean;
  hasVstart?: boolean;
  /** With `start=` or `follows=`, it need not come after the section that was declared before it. */
  isMoved?: boolean;
  /** It ends in something whose length an older NASM does not list, so it may be longer than `size`. */
  isOpenEnded?: boolean;
}

export const newSegment = (name: string, alignment: number): Segment => ({
  name,
  chunks: [],
  labels: [],
  size: 0,
  alignment,
  className: '',
});

export interface SourceLine {
  readonly file: TextFile;
  readonly line: number;
}

/** By line of the listing. */
export type SourceLines = Map<number, SourceLine>;

export interface Listing {
  /** In the order of their declaration. */
  readonly segments: readonly Segment[];
  /** The assembler wrote the program itself, with no linker. */
  readonly isFlat: boolean;
  readonly isCaseSensitive: boolean;
  /** The label at which the program starts, if this module names one. */
  readonly entry?: string;
  readonly publics: ReadonlySet<string>;
  readonly hasExternals: boolean;
  /** DOSSEG asks the linker for its own order of segments. */
  readonly isDosseg?: boolean;
  /** The source's name, if the listing gives it. */
  readonly sourceName?: string;
  /** Throws `Unusable` if the source no longer agrees with the listing. */
  alignWith(source: TextFile, findSource: FindSource): SourceLines;
}

/** A name as the listing's assembler compares it, and as `entry` and `publics` have it. */
export const symbolKey = (listing: Listing, name: string): string =>
  listing.isCaseSensitive ? name : name.toUpperCase();

export const sourceChanged = (file: TextFile, line: number): string =>
  `${file.path}:${line} has changed since this listing was made, so lines are given in the listing`;
