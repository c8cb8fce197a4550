// Reads the LCD as text. Programs keep to no grid, so each font is tried at every place, plain and inverse. Whole glyphs
// are chained into runs, and the runs that explain the most ink take their pixels. Left out: a program's own lettering,
// and the EquationWriter's layout, whose pieces are read one by one.

import { HEIGHT, unpack, WIDTH } from '../../../hardware/hp48sx/devices/lcd';
import type { CalculatorModel } from '../../../hardware/hp48sx/models';
import { digest } from '../../../hardware/rig/base/digest';
import type { Region } from '../../../hardware/rig/contract/picture';
import { clearRegions, NO_REGIONS } from '../../../hardware/rig/contract/regions';
import { type Font, fontsOf, type Glyph, keyOf } from './fonts';

interface Letter {
  readonly glyph: Glyph;
  readonly x: number;
}

/** Glyphs side by side, with at most a space between two. */
interface Run {
  readonly font: Font;
  readonly y: number;
  readonly isInverse: boolean;
  readonly letters: readonly Letter[];
  readonly ink: number;
}

const COLUMN_PIXELS = 6;
const ROW_PIXELS = 8;
const MENU = { top: 57, cellWidth: 22 };

const bitsIn = (bits: number): number => (bits === 0 ? 0 : 1 + bitsIn(bits & (bits - 1)));
const inkOf = ({ columns }: Glyph): number => columns.reduce((sum, column) => sum + bitsIn(column), 0);
const endOf = ({ glyph, x }: Letter): number => x + glyph.columns.length;
const isWordy = ({ glyph }: Letter): boolean =>
  /[\p{L}\d]/u.test(glyph.character) && glyph.columns.filter(Boolean).length > 1;

/** The columns of a band of the screen. What is beyond its edges, and between two menu labels, is background. */
function bandOf(pixels: Uint8Array, y: number, height: number, isInverse: boolean): Int32Array {
  const band = new Int32Array(WIDTH + 2 * COLUMN_PIXELS);
  const background = Number(isInverse);
  for (let row = 0; row < height && y + row < HEIGHT; row++)
    for (let x = 0; x < WIDTH; x++) band[x] |= (pixels[(y + row) * WIDTH + x] ^ background) << row;
  if (isInverse && y >= MENU.top) for (let x = MENU.cellWidth - 1; x < WIDTH; x += MENU.cellWidth) band[x] = 0;
  return band;
}

/** The widest that fits, since a narrow glyph may be the start of a wide one. */
function glyphAt(band: Int32Array, x: number, { glyphs }: Font): Glyph | undefined {
  let best: Glyph | undefined;
  for (const glyph of glyphs.get(keyOf(band[x], band[x + 1])) ?? []) {
    const { columns } = glyph;
    let at = 2;
    while (at < columns.length && columns[at] === band[x + at]) at++;
    if (at === columns.length && at > (best?.columns.length ?? 0)) best = glyph;
  }
  return best;
}

/** The chains of adjacent glyphs in a band. Each starts at a glyph that no earlier chain includes. */
function chainsIn(band: Int32Array, font: Font): Letter[][] {
  const found: Glyph[] = [];
  for (let x = 0; x < WIDTH; x++) {
    const glyph = glyphAt(band, x, font);
    if (glyph) found[x] = glyph;
  }
  const chained = new Set<number>();
  const nextAfter = (x: number): number =>
    found[x] || band.slice(x, x + font.spaceWidth).some(Boolean) ? x : x + font.spaceWidth;
  return found.flatMap((_, start) => {
    if (chained.has(start)) return [];
    const letters: Letter[] = [];
    for (let x = start, glyph = found[x]; glyph; glyph = found[x]) {
      letters.push({ glyph, x });
      chained.add(x);
      x = nextAfter(x + glyph.columns.length);
    }
    return [letters];
  });
}

/** Lines and dots in a drawing look like signs. So signs alone count only in a row of text, or where nothing touches them. */
function isBelievable(pixels: Uint8Array, { font, y, isInverse, letters }: Run): boolean {
  if (letters.filter(isWordy).length > 1) return true;
  const isInk = (x: number, row: number): boolean =>
    x >= 0 && x < WIDTH && row >= 0 && row < HEIGHT && pixels[row * WIDTH + x] !== Number(isInverse);
  const left = letters[0].x - 1;
  const right = endOf(letters[letters.length - 1]);
  const rows = Array.from({ length: font.height }, (_, row) => y + row);
  const isMenuEdge = isInverse && y >= MENU.top;
  if (rows.some((row) => isInk(left, row) && !(isMenuEdge && left % MENU.cellWidth === MENU.cellWidth - 1)))
    return false;
  const isInRow = !isInverse && y % font.height === font.firstRow && letters[0].x % COLUMN_PIXELS === 0;
  if (isInRow || letters.some(isWordy)) return true;
  const columns = Array.from({ length: right - left + 1 }, (_, x) => left + x);
  return !columns.some((x) => isInk(x, y - 1) || isInk(x, y + font.height)) && !rows.some((row) => isInk(right, row));
}

function runsOn(pixels: Uint8Array, fonts: readonly Font[]): Run[] {
  const runs: Run[] = [];
  for (const font of fonts) {
    for (let y = 0; y + font.height - 1 <= HEIGHT; y++) {
      for (const isInverse of [false, true]) {
        const band = bandOf(pixels, y, font.height, isInverse);
        for (const letters of chainsIn(band, font))
          runs.push({ font, y, isInverse, letters, ink: letters.reduce((sum, { glyph }) => sum + inkOf(glyph), 0) });
      }
    }
  }
  return runs.filter((run) => isBelievable(pixels, run));
}

/** Takes runs in order of most ink, and drops any with ink in a cell that is already taken. */
function withoutOverlaps(runs: readonly Run[]): Run[] {
  const taken = new Uint8Array(WIDTH * (HEIGHT + 1));
  const cellsOf = ({ font, y }: Run, { glyph, x }: Letter, inkOnly: boolean): number[] =>
    glyph.columns.flatMap((column, at) =>
      Array.from({ length: font.height }, (_, row) => row).flatMap((row) =>
        x + at < WIDTH && (!inkOnly || (column >> row) & 1) ? (y + row) * WIDTH + x + at : [],
      ),
    );
  return runs
    .toSorted((a, b) => b.ink - a.ink)
    .filter((run) => {
      if (run.letters.some((letter) => cellsOf(run, letter, true).some((at) => taken[at]))) return false;
      for (const letter of run.letters) for (const at of cellsOf(run, letter, false)) taken[at] = 1;
      return true;
    });
}

/** Text in the two larger fonts keeps its column. Other gaps are as many spaces as fill them. */
function lineOf(runs: readonly Run[]): string {
  const letters = runs.flatMap(({ font, letters }) => letters.map((letter) => ({ ...letter, font })));
  let line = '';
  let end = 0;
  for (const letter of letters.sort((a, b) => a.x - b.x)) {
    const { spaceWidth } = letter.font;
    const gap = letter.x - end;
    const spaces = gap <= spaceWidth ? Math.round(gap / spaceWidth) : Math.max(1, Math.floor(gap / COLUMN_PIXELS));
    line += ' '.repeat(Math.max(0, spaces)) + letter.glyph.character;
    end = endOf(letter);
  }
  return line;
}

/** A line goes in the row of eight pixels that it starts in, or further down if that is taken. */
function linesOf(runs: readonly Run[]): string[] {
  const lines: string[] = [];
  for (const y of [...new Set(runs.map((run) => run.y))].sort((a, b) => a - b)) {
    while (lines.length < Math.floor((y + 1) / ROW_PIXELS)) lines.push('');
    lines.push(lineOf(runs.filter((run) => run.y === y)));
  }
  while (lines.length < HEIGHT / ROW_PIXELS) lines.push('');
  return lines;
}

const fontsByFirmware = new WeakMap<Uint8Array, readonly Font[]>();

export class ScreenReader {
  /** A wait asks after every tick, and the screen seldom changes. */
  private last?: { readonly screen: string; readonly lines: readonly string[] };

  constructor(
    private readonly firmware: Uint8Array,
    private readonly model: CalculatorModel,
  ) {}

  /** `screen` is laid out as a GROB. Returns `undefined` if the image has no fonts. */
  read(screen: Uint8Array, hidden: readonly Region[] = NO_REGIONS): readonly string[] | undefined {
    const fonts = fontsByFirmware.get(this.firmware) ?? fontsOf(this.firmware, this.model);
    fontsByFirmware.set(this.firmware, fonts);
    if (fonts.length === 0) return undefined;
    const mark = digest(screen) + JSON.stringify(hidden);
    if (this.last?.screen !== mark) {
      const pixels = clearRegions(unpack(screen, WIDTH, HEIGHT), { width: WIDTH, height: HEIGHT }, hidden);
      this.last = { screen: mark, lines: linesOf(withoutOverlaps(runsOn(pixels, fonts))) };
    }
    return this.last.lines;
  }
}
