// The text of a graphics screen, in the font that is in use and in the BIOS's others.

import { type ColouredText, OTHER_COLOURS } from '../../rig/contract/machine';
import type { Picture, Point, Size } from '../../rig/contract/picture';
import { CP437 } from '../fonts/cp437';
import { FONT_HEIGHTS, glyphOf } from '../fonts/font';
import { colourNumberOf } from '../vga/coloured-text';
import type { Memory } from '../x86/memory';
import { alphabetOf, type DrawnGlyphs, drawnText, findGlyphs, mergeColours } from './drawn-text';
import type { VideoData } from './video-data';
import { graphicsGlyph, type VideoFonts } from './video-fonts';

/** Fewer letters or digits than these could be any drawing's lines. */
const SURE_TEXT = /[A-Za-z\d].*[A-Za-z\d]/;
const WORD = /[A-Za-z\d]{2}/;

type Glyphs = (code: number) => Uint8Array;

/** Its methods change the pictures that they are given. */
export class ScreenReader {
  private readonly builtIn: readonly Glyphs[];
  private readonly inUse: Glyphs;

  constructor(
    memory: Memory,
    private readonly data: VideoData,
    fonts: VideoFonts,
  ) {
    this.builtIn = FONT_HEIGHTS.map((height) => (code) => glyphOf(fonts.of(height), code, height));
    this.inUse = (code) => graphicsGlyph(memory, data, code);
  }

  /** The lines on the grid of the font in use. Below them come those on the other fonts' grids that have a word in them. */
  linesIn(picture: Picture): string[] {
    const { builtIn, inUse } = this;
    const { cellHeight } = this.data;
    const seen = mergeColours(picture);
    const alike = builtIn.filter((_, at) => FONT_HEIGHTS[at] === cellHeight);
    const others = FONT_HEIGHTS.flatMap((height, at) =>
      height === cellHeight ? [] : drawnText(seen, alphabetOf(height, builtIn[at])),
    );
    const own = cellHeight > 0 ? drawnText(seen, alphabetOf(cellHeight, inUse, ...alike)) : [];
    return [...own, ...others.filter((line) => WORD.test(line))];
  }

  get characterSize(): Size {
    return { width: 8, height: this.data.cellHeight };
  }

  find(picture: Picture, text: string): Point | undefined {
    const [first] = SURE_TEXT.test(text) ? this.placesOf(picture, text) : [];
    return first;
  }

  *findColoured(picture: Picture, text: string): Generator<ColouredText> {
    const { width, height } = this.characterSize;
    const { palette } = picture;
    for (const { x, y, ink, paper } of this.placesOf(picture, text)) {
      if (!SURE_TEXT.test(text) && (x % width !== 0 || y % height !== 0)) continue;
      const background = paper === undefined ? OTHER_COLOURS : colourNumberOf(palette[paper]);
      yield { column: x / width, row: y / height, foreground: colourNumberOf(palette[ink]), background };
    }
  }

  private *placesOf(picture: Picture, text: string): Generator<DrawnGlyphs> {
    const codes = [...text].map((character) => CP437.indexOf(character, 1));
    if (codes.includes(-1) || 8 * codes.length > picture.width) return;
    const seen = mergeColours(picture);
    for (const glyphs of [this.inUse, ...this.builtIn]) yield* findGlyphs(seen, codes.map(glyphs));
  }
}
