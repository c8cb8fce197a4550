// The firmware's three fonts, read from the user's own image.
import { characterOf } from '../../../engines/rpl/characters';
import { type Peek, peekIntoBytes } from '../../../engines/rpl/objects';
import type { CalculatorModel } from '../../../hardware/hp48sx/models';

export interface Glyph {
  readonly character: string;
  /** From the left, with the gap. Bit 0 is the top row. */
  readonly columns: readonly number[];
}

export interface Font {
  readonly height: number;
  readonly spaceWidth: number;
  /** For a font that the firmware writes in fixed rows: the y of one row. Rows are a glyph's height apart. */
  readonly firstRow?: number;
  /** By `keyOf` their first two columns. Of two that look alike, the commoner character comes first. */
  readonly glyphs: ReadonlyMap<number, readonly Glyph[]>;
}

/** The fonts begin with the ellipsis. */
const FIRST_CODE = 31;
const CELL_WIDTH = 6;
const SMALL_NIBBLES = 11;
const SMALL_ROWS = 5;

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
/** Capitals first, since the small font draws lower case with the same glyphs. */
const CODES: readonly number[] = [...new Set([...range(65, 90), ...range(48, 57), ...range(FIRST_CODE, 255)])];

export const keyOf = (first: number, second: number): number => (first << 16) | second;

function columnsAt(read: Peek, address: number, width: number, height: number): number[] {
  const rows = range(0, height - 1).map((row) => read(address + 2 * row, 2));
  return range(0, width - 1).map((x) => rows.reduce((column, row, y) => column | (((row >> x) & 1) << y), 0));
}

/** The small font draws a to z (97 to 122) with the capitals, and maps codes from 160 up through a table. */
function smallColumns(read: Peek, { small, smallMap }: CalculatorModel['fonts'], code: number): number[] {
  let index = code - FIRST_CODE;
  if (code >= 160) index = read(smallMap + 2 * (code - 160), 2) - FIRST_CODE;
  else if (code > 96) index = code - (code <= 122 ? 63 : 57);
  const address = small + SMALL_NIBBLES * index;
  return columnsAt(read, address + 1, read(address, 1), SMALL_ROWS);
}

function fontOf(height: number, columnsOf: (code: number) => number[]): Font {
  const glyphs = new Map<number, Glyph[]>();
  for (const code of CODES) {
    const glyph = { character: code === FIRST_CODE ? '…' : characterOf(code), columns: columnsOf(code) };
    const key = keyOf(glyph.columns[0], glyph.columns[1]);
    if (glyph.columns.some(Boolean)) glyphs.set(key, [...(glyphs.get(key) ?? []), glyph]);
  }
  return { height, spaceWidth: columnsOf(' '.charCodeAt(0)).length, glyphs };
}

/** The largest first. Those that an image leaves blank are left out. */
export function fontsOf(firmware: Uint8Array, { fonts: addresses }: CalculatorModel): Font[] {
  const read = peekIntoBytes(firmware);
  const fixed = (start: number, height: number): Font =>
    fontOf(height, (code) => columnsAt(read, start + 2 * height * (code - FIRST_CODE), CELL_WIDTH, height));
  const fonts = [
    { ...fixed(addresses.large, 10), firstRow: 6 },
    { ...fixed(addresses.medium, 8), firstRow: 0 },
    fontOf(SMALL_ROWS + 1, (code) => smallColumns(read, addresses, code)),
  ];
  return fonts.filter(({ glyphs }) => glyphs.size > 0);
}
