// A font's layout, and the text form in which glyphs are drawn.

export const GLYPHS = 256;
export const GLYPH_LINES = 16;

/** 256 glyphs in the order of code page 437, 16 bytes each: the lines from the top, with bit 7 on the left. */
export type Font = Uint8Array;

const DOT_LINE = /^[.#]{8}( |$)/;

/**
 * Reads glyphs drawn side by side in `#` and `.`, eight dots wide with a space between, in bands of 16 lines. Other
 * lines are captions. It gives 16 bytes for each glyph, in reading order.
 */
export function parseSheet(sheet: string): Uint8Array {
  const lines = sheet.split(/\r?\n/).filter((line) => DOT_LINE.test(line));
  const bytes: number[] = [];
  for (let top = 0; top < lines.length; top += GLYPH_LINES) {
    for (let left = 0; left < lines[top].length; left += 9) {
      for (let line = top; line < top + GLYPH_LINES; line++) {
        let byte = 0;
        for (let dot = left; dot < left + 8; dot++) byte = 2 * byte + (lines[line][dot] === '#' ? 1 : 0);
        bytes.push(byte);
      }
    }
  }
  return Uint8Array.from(bytes);
}

export function glyphOf(font: Font, code: number): Uint8Array {
  return font.subarray(code * GLYPH_LINES, (code + 1) * GLYPH_LINES);
}
