import { FormatError } from '../format-error';
import { countOf, faultOf, MAX_SIDE } from './board';
import type { Solution } from './solution';

export interface Level {
  /** Its place in the collection, from 1. Titles repeat, so this is what identifies it. */
  readonly number: number;
  readonly title: string;
  readonly author?: string;
  readonly line: number;
  readonly width: number;
  readonly height: number;
  readonly boxes: number;
  /** In the usual symbols. An oversized level has none. */
  readonly rows: readonly string[];
  /** Why it cannot be played. It keeps its number all the same. */
  readonly error?: string;
  readonly solutions: readonly Solution[];
}

export interface Collection {
  readonly title?: string;
  readonly author?: string;
  readonly levels: readonly Level[];
}

export type Layout = Pick<Level, 'width' | 'height' | 'boxes' | 'rows' | 'error'>;

const USUAL_SYMBOL: Readonly<Record<string, string>> = { b: '$', B: '*', p: '@', P: '+' };
export const TOO_LARGE: string = `it is larger than the limit of ${MAX_SIDE}x${MAX_SIDE} cells`;

const MAX_LEVELS = 100_000;

/** Call for each level found, before anything is made of it. */
export function checkLevelCount(count: number, line: number): void {
  if (count > MAX_LEVELS) throw new FormatError('the file has more levels than the limit of 100,000', line);
}

/** A level whose board is built when it is first used, since most runs use few of a file's. */
export class LazyLevel implements Level {
  readonly number: number;
  readonly title: string;
  readonly author?: string;
  readonly line: number;
  readonly solutions: readonly Solution[];
  #layout: Layout | (() => Layout);

  constructor({ number, title, author, line, solutions }: Omit<Level, keyof Layout>, layout: () => Layout) {
    this.number = number;
    this.title = title;
    this.author = author;
    this.line = line;
    this.solutions = solutions;
    this.#layout = layout;
  }

  get #built(): Layout {
    if (typeof this.#layout === 'function') this.#layout = this.#layout();
    return this.#layout;
  }

  get width(): number {
    return this.#built.width;
  }

  get height(): number {
    return this.#built.height;
  }

  get boxes(): number {
    return this.#built.boxes;
  }

  get rows(): readonly string[] {
    return this.#built.rows;
  }

  get error(): string | undefined {
    return this.#built.error;
  }

  toJSON(): Level {
    return { ...this, ...this.#built };
  }
}

/** Brings expanded rows into the usual symbols, removes their common indent and checks them. */
export function layoutOf(written: readonly string[]): Layout {
  const usual = written.map((row) => row.replace(/[-_\tbBpP]/g, (symbol) => USUAL_SYMBOL[symbol] ?? ' ').trimEnd());
  const indent = usual.reduce(
    (least, row) => (row ? Math.min(least, row.search(/\S/)) : least),
    Number.MAX_SAFE_INTEGER,
  );
  const rows = usual.map((row) => row.slice(indent));
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const size = { width, height: rows.length, boxes: countOf(rows, '$*') };
  if (width > MAX_SIDE || rows.length > MAX_SIDE) return { ...size, rows: [], error: TOO_LARGE };
  const stranger = rows.join('').match(/[^ #.$*@+]/)?.[0];
  return { ...size, rows, error: stranger ? `the symbol ${JSON.stringify(stranger)} is not supported` : faultOf(rows) };
}
