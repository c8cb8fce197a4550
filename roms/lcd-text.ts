// Text on the HP48's LCD, for users' ROMs.
import type { Bitmap } from '../hardware/hp48sx/firmware/bitmap';
import { drawText as drawIn, type Font, fontOf, SMALL_FONT } from './move/fonts';

/** MOVE's own font cannot gain these, since its screens are frozen. */
const SIGNS: Font = fontOf(SMALL_FONT.advance, [
  '"#$%&*;<>@[\\]^_`|~',
  '#.# #.# .## #.# .#. #.# ... ..# #.. ### ##. #.. .## .#. ... #.. .#. ...',
  '#.# ### ##. ..# #.# .#. .#. .#. .#. #.# #.. #.. ..# #.# ... .#. .#. ..#',
  '... #.# .#. .#. .#. #.# ... #.. ..# ### #.. .#. ..# ... ... ... .#. ###',
  '... ### .## #.. #.# ... .#. .#. .#. #.. #.. ..# ..# ... ... ... .#. #..',
  '... #.# ##. #.# .## ... #.. ..# #.. .## ##. ..# .## ... ### ... .#. ...',
]);
const ASCII: Font = { ...SMALL_FONT, glyphs: { ...SMALL_FONT.glyphs, ...SIGNS.glyphs } };

/** Draws ASCII in capitals of 3x5 pixels, four to a character, and leaves the pixels between them alone. */
export function drawText(bitmap: Bitmap, text: string, left: number, top: number, dark = true): void {
  drawIn(bitmap, ASCII, text, left, top, dark);
}
