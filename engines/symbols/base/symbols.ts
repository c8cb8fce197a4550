// What listings and maps tell of a program. A place is an offset from the start of its image, wherever that is loaded.

export interface ProgramImage {
  /** As in the file, without an .EXE's header, and not relocated. */
  readonly bytes: Uint8Array;
  /** The offset that its first byte has when it runs: 100h in a .COM, 7C00h in a boot sector, and 0 in an .EXE. */
  readonly origin: number;
  /** The place of its first instruction. */
  readonly entry: number;
  /** The places of the words that are relocated. Only an .EXE has the list. */
  readonly relocations?: readonly number[];
}

export interface TextFile {
  /** For messages and reports. */
  readonly path: string;
  readonly text: string;
}

/** Finds a source file by the name that a listing or a map has for it, in any letter case. */
export type FindSource = (name: string) => TextFile | undefined;

export interface Name {
  readonly name: string;
  /** Uninitialised data lies beyond the image's end. */
  readonly place: number;
  /** A `routine` is declared as one, by PROC or as a public name in code. A `label` is any other name in code. */
  readonly kind: 'routine' | 'label' | 'data';
  /** Whether it is a label within a routine: a local one of NASM's, or one between PROC and ENDP. */
  readonly isLocal?: boolean;
  /** For data, where it is known: the bytes that its own line declares. */
  readonly size?: number;
  /** The place at which its segment's offsets start, which in a .COM is -100h. */
  readonly frame: number;
}

/** The bytes that one line of source has made. A line may have several of these, and no two overlap. */
export interface Line {
  readonly place: number;
  readonly length: number;
  readonly isCode: boolean;
  /** A `TextFile`'s path, or the bare name from a map if that file is not there. */
  readonly file: string;
  readonly line: number;
}

export interface Symbols {
  /** Both in order of place. */
  readonly names: readonly Name[];
  readonly lines: readonly Line[];
  /** By `file`, the text of each that was found. */
  readonly sources: ReadonlyMap<string, string>;
  /** Whole messages, as in `SUM.LST:12: warning: ...`. */
  readonly warnings: readonly string[];
}
