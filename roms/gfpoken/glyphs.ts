// Cuts the shapes into glyphs for the loadable font, at either of two sizes. The build does the cutting.
import { GLYPH_LINES } from '../../hardware/pc/fonts/font';
import { INDICATORS, type IndicatorName, MARKS, type Outline, SHAPES, type ShapeName } from './shapes';

/** The cells of a square. The last column is for the flip indicator and the mark, which need colours of their own. */
export interface Scale {
  readonly name: 'small' | 'large';
  readonly columns: number;
  readonly rows: number;
}

export const SMALL: Scale = { name: 'small', columns: 3, rows: 1 };
export const LARGE: Scale = { name: 'large', columns: 5, rows: 2 };

export interface Glyph {
  readonly lines: readonly number[];
  readonly standIn: string;
  /** The dots that it gains if its ninth column repeats its eighth. */
  readonly needsJoin: number;
  code: number;
}

export interface GlyphSet {
  readonly glyphs: readonly Glyph[];
  /** A shape's cells, in reading order. */
  readonly shapes: Readonly<Record<ShapeName, readonly Glyph[]>>;
  /** The cell that has an indicator above a mark, by the mark's number. */
  readonly badges: Readonly<Record<IndicatorName | 'none', readonly Glyph[]>>;
}

const CELL_DOTS = 9;
const BADGE_DOTS = 7;
/** The VGA repeats the eighth column only for these codes, so they go to the glyphs that need it most. */
const FIRST_JOINING = 0xc0;
const JOINING_CODES = 32;
const FIRST_CODE = 0x80;

function cutShape(outline: Outline, standIns: string, { columns, rows }: Scale): Glyph[] {
  const across = columns - 1;
  const isLit = (x: number, y: number): boolean =>
    outline((2 * x + 1) / (across * CELL_DOTS) - 1, (2 * y + 1) / (rows * GLYPH_LINES) - 1, (x + y) % 2 === 1);
  return Array.from(standIns, (standIn, cell) => {
    const left = (cell % across) * CELL_DOTS;
    const top = Math.floor(cell / across) * GLYPH_LINES;
    const wide = Array.from({ length: GLYPH_LINES }, (_, line) => {
      let dots = 0;
      for (let dot = 0; dot < CELL_DOTS; dot++) dots = 2 * dots + Number(isLit(left + dot, top + line));
      return dots;
    });
    const needsJoin = wide.filter((dots) => (dots & 3) === 3).length;
    return { lines: wide.map((dots) => dots >> 1), standIn, needsJoin, code: 0 };
  });
}

function cutBadge(above: (typeof MARKS)[number], below: (typeof MARKS)[number]): Glyph {
  const half = ({ dots }: typeof above): number[] => {
    const rows = dots.split(' ');
    const lineOf = (row = ''): number => Number.parseInt(`0${row.replaceAll('.', '0').replaceAll('#', '1')}`, 2) << 1;
    return Array.from({ length: BADGE_DOTS }, (_, line) => lineOf(rows[line]));
  };
  const standIn = above.standIn.trim() || below.standIn;
  return { lines: [0, ...half(above), 0, ...half(below)], standIn, needsJoin: 0, code: 0 };
}

export function cutGlyphs(scale: Scale): GlyphSet {
  const known = new Map<string, Glyph>();
  const once = (glyph: Glyph): Glyph => {
    const key = glyph.standIn + glyph.lines.join();
    const first = known.get(key) ?? glyph;
    known.set(key, first);
    return first;
  };
  // A large square has a cell for each, so it needs no glyph with both.
  const marksWith = (name: string): typeof MARKS => (scale.rows === 1 || name === 'none' ? MARKS : [MARKS[0]]);
  const shapes = Object.entries(SHAPES).map(([name, shape]) => [
    name,
    cutShape(shape.outline, shape[scale.name], scale).map(once),
  ]);
  const badges = Object.entries({ ...INDICATORS, none: MARKS[0] }).map(([name, indicator]) => [
    name,
    marksWith(name).map((mark) => once(cutBadge(indicator, mark))),
  ]);
  const glyphs = [...known.values()].sort((a, b) => b.needsJoin - a.needsJoin);
  for (const [rank, glyph] of glyphs.entries()) {
    const plain = FIRST_CODE + rank - JOINING_CODES;
    glyph.code = rank < JOINING_CODES ? FIRST_JOINING + rank : plain + (plain < FIRST_JOINING ? 0 : JOINING_CODES);
  }
  return { glyphs, shapes: Object.fromEntries(shapes), badges: Object.fromEntries(badges) };
}
