// A font's layout, and the text form in which glyphs are drawn.

export const GLYPHS = 256;
export const GLYPH_LINES = 16;
/** Of the video BIOS's fonts. */
export const FONT_HEIGHTS = [8, 14, 16] as const;
export type FontHeight = (typeof FONT_HEIGHTS)[number];

/** 256 glyphs in the order of code page 437, each its lines from the top, with bit 7 on the left. */
export type Font = Uint8Array;

const DOT_LINE = /^[.#]{8}( |$)/;

/**
 * Reads glyphs drawn side by side in `#` and `.`, eight dots wide with a space between, in bands of `height` lines.
 * Other lines are captions. It gives a byte for each line of each glyph, in reading order.
 */
export function parseSheet(sheet: string, height: number = GLYPH_LINES): Uint8Array {
  const lines = sheet.split(/\r?\n/).filter((line) => DOT_LINE.test(line));
  const bytes: number[] = [];
  for (let top = 0; top < lines.length; top += height) {
    for (let left = 0; left < lines[top].length; left += 9) {
      for (let line = top; line < top + height; line++) {
        let byte = 0;
        for (let dot = left; dot < left + 8; dot++) byte = 2 * byte + (lines[line][dot] === '#' ? 1 : 0);
        bytes.push(byte);
      }
    }
  }
  return Uint8Array.from(bytes);
}

export function glyphOf(font: Font, code: number, height: number = GLYPH_LINES): Uint8Array {
  return font.subarray(code * height, (code + 1) * height);
}
