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
