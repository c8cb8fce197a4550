// The fonts of the video BIOS. They are drawn in the sheets beside this file.
import { fromBase64 } from '@exodus/bytes/base64.js';
import preparedFonts from '#prepared/font';
import { type Font, type FontHeight, GLYPH_LINES } from './font';

let builtIn: Readonly<Record<number, Font>> | undefined;

/** It is shared, so it must not be changed. */
export function builtInFont(height: FontHeight = GLYPH_LINES): Font {
  builtIn ??= Object.fromEntries(preparedFonts().map(({ lines, base64 }) => [lines, fromBase64(base64)]));
  return builtIn[height];
}
