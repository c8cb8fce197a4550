// Puts squares, pieces and text into the VGA's memory.

import largeGlyphs from '#prepared/large-glyphs';
import smallGlyphs from '#prepared/small-glyphs';
import type { Point } from '../../engines/gfpoken/grid';
import { encodeCp437 } from '../../hardware/pc/fonts/cp437';
import type { Font } from '../../hardware/pc/fonts/font';
import type { TextScreen } from '../../hardware/pc/vga/text-screen';
import { GREEN, GREY, ink, loadPalette, MAGENTA, RED, WHITE, YELLOW } from './colours';
import { type GlyphSet, LARGE, type Scale, SMALL } from './glyphs';
import { LOOKS, SHAPES, type ShapeName } from './shapes';

export const COLUMNS = 80;
const SPACE = 0x20;
const TILDE = 0x7e;
/** Behind a small square's mark. A terminal cannot show a mark and an indicator in one cell, but can show this. */
const MARK_TINTS: readonly number[] = [GREEN, MAGENTA, RED];

const sets: Partial<Record<Scale['name'], GlyphSet>> = {};

function glyphSet({ name }: Scale): GlyphSet {
  sets[name] ??= name === 'small' ? smallGlyphs() : largeGlyphs();
  return sets[name];
}

export class Painter {
  /** The size of the glyphs that are in the font. */
  readonly state: { loaded: Scale['name'] | null } = { loaded: null };

  constructor(
    private readonly vga: TextScreen,
    font: Font | undefined,
  ) {
    vga.setMode({ blink: false, font });
    vga.hideCursor();
    loadPalette(vga);
  }

  private get scale(): Scale {
    return this.state.loaded === LARGE.name ? LARGE : SMALL;
  }

  /** Clears the screen for a picture whose squares are of this size. */
  begin(scale: Scale): void {
    this.vga.cells.fill(SPACE | (ink(GREY) << 8), 0, COLUMNS * this.vga.rows);
    if (this.state.loaded === scale.name) return;
    this.state.loaded = scale.name;
    for (const { code, lines, standIn } of glyphSet(scale).glyphs) this.vga.loadGlyph(code, lines, standIn);
  }

  /** The text must keep to the lower half of the code page, since the pieces have the upper. */
  text(x: number, y: number, text: string, attribute: number = ink(GREY)): void {
    // `Vga.print` makes two arrays a call, which would be most of the time of a redraw.
    for (let at = 0; at < text.length && x + at < COLUMNS; at++) {
      const code = text.charCodeAt(at);
      this.put(x + at, y, code >= SPACE && code <= TILDE ? code : encodeCp437(text[at])[0], attribute);
    }
  }

  blank({ x, y }: Point, background: number): void {
    const { columns, rows } = this.scale;
    for (let row = y; row < y + rows; row++) {
      for (let column = x; column < x + columns; column++) this.put(column, row, SPACE, ink(GREY, background));
    }
  }

  shape({ x, y }: Point, name: ShapeName, attribute: number): void {
    const across = this.scale.columns - 1;
    const glyphs = glyphSet(this.scale).shapes[name];
    for (let cell = 0; cell < glyphs.length; cell++) {
      this.put(x + (cell % across), y + Math.floor(cell / across), glyphs[cell].code, attribute);
    }
  }

  /** A whole square. `colour` replaces the piece's own. */
  square(corner: Point, code: number, background: number, mark = 0, colour?: number): void {
    const [shape, indicator = 'none'] = LOOKS[code];
    const { badges } = glyphSet(this.scale);
    const side = corner.x + this.scale.columns - 1;
    this.blank(corner, background);
    if (shape) this.shape(corner, shape, ink(colour ?? SHAPES[shape].colour, background));
    if (this.scale.rows === 1) {
      const attribute = ink(indicator === 'none' ? WHITE : YELLOW, mark ? MARK_TINTS[mark - 1] : background);
      this.put(side, corner.y, badges[indicator][mark].code, attribute);
    } else {
      this.put(side, corner.y, badges[indicator][0].code, ink(YELLOW, background));
      this.put(side, corner.y + 1, badges.none[mark].code, ink(WHITE, background));
    }
  }

  private put(x: number, y: number, code: number, attribute: number): void {
    this.vga.cells[y * COLUMNS + x] = code | (attribute << 8);
  }
}
