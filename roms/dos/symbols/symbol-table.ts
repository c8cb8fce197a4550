// A program's symbols, in the form for looking up.

import type { Line, Name, Symbols } from '../../../engines/symbols/base/symbols';
import { countWhile } from '../../../hardware/rig/base/sorted';

/** The index of the last that begins at or before a place, or -1. */
function lastFrom(items: readonly { readonly place: number }[], place: number): number {
  return countWhile(items, (item) => item.place <= place) - 1;
}

const SEGMENT_BYTES = 0x10000;
/** How far a variable is taken to reach when it is the last, and nothing gives its size. */
const USUAL_SIZE = 2;

export class SymbolTable implements Symbols {
  static readonly NONE: SymbolTable = new SymbolTable({ names: [], lines: [], sources: new Map(), warnings: [] });

  readonly names: readonly Name[];
  readonly lines: readonly Line[];
  readonly sources: ReadonlyMap<string, string>;
  readonly warnings: readonly string[];
  /** The names that are not within a routine. */
  private readonly outer: readonly Name[];
  private readonly split = new Map<string, readonly string[]>();
  private byName?: Map<string, Name[]>;

  constructor({ names, lines, sources, warnings }: Symbols) {
    this.names = names;
    this.lines = lines;
    this.sources = sources;
    this.warnings = warnings;
    this.outer = names.filter(({ isLocal }) => !isLocal);
  }

  get isEmpty(): boolean {
    return this.names.length === 0 && this.lines.length === 0;
  }

  lineAt(place: number): Line | undefined {
    const line: Line | undefined = this.lines[lastFrom(this.lines, place)];
    return line && place < line.place + line.length ? line : undefined;
  }

  /** The name of this very place. A routine's is better than a label's. */
  nameAt(place: number): Name | undefined {
    const here: Name[] = [];
    for (let at = lastFrom(this.names, place); this.names[at]?.place === place; at--) here.push(this.names[at]);
    return here.find(({ kind }) => kind === 'routine') ?? here.find(({ isLocal }) => !isLocal) ?? here[0];
  }

  /** The routine or the variable that a place is in. */
  nameAround(place: number): Name | undefined {
    const at = lastFrom(this.outer, place);
    const name = at < 0 ? undefined : this.nameAt(this.outer[at].place);
    if (!name || place - name.frame >= SEGMENT_BYTES) return undefined;
    const isOpen = at === this.outer.length - 1 && name.kind === 'data' && !this.lineAt(place);
    return isOpen && place >= name.place + (name.size ?? USUAL_SIZE) ? undefined : name;
  }

  /** A map gives no sizes. There a variable is taken for a word, unless the next is in the way. */
  sizeOf({ place, size, kind }: Name): number {
    const next: Name | undefined = this.names[lastFrom(this.names, place) + 1];
    return size ?? (kind === 'data' && next?.place !== place + 1 ? USUAL_SIZE : 1);
  }

  /** In any letter case, and with or without the underscore that C compilers add. */
  namesLike(word: string): readonly Name[] {
    if (!this.byName) {
      this.byName = new Map();
      for (const name of this.names) {
        const key = name.name.toLowerCase();
        this.byName.set(key, [...(this.byName.get(key) ?? []), name]);
      }
    }
    return this.byName.get(word.toLowerCase()) ?? this.byName.get(`_${word.toLowerCase()}`) ?? [];
  }

  /** Empty if the file was not found. */
  linesOf(file: string): readonly string[] {
    const lines = this.split.get(file) ?? this.sources.get(file)?.split(/\r\n|\r|\n/) ?? [];
    this.split.set(file, lines);
    return lines;
  }
}
