// Two fonts of our own for the LCD. Each sheet has its characters, then their rows side by side.
import type { Bitmap } from '../../hardware/hp48sx/firmware/bitmap';

export interface Font {
  /** From one character to the next, in pixels. */
  readonly advance: number;
  readonly glyphs: Readonly<Record<string, readonly string[]>>;
}

export function fontOf(advance: number, ...sheets: (readonly string[])[]): Font {
  const glyphs = sheets.flatMap(([characters, ...rows]) =>
    Array.from(characters, (character, at) => [
      character,
      rows.map((row) => row.slice(at * advance, (at + 1) * advance)),
    ]),
  );
  return { advance, glyphs: Object.fromEntries(glyphs) };
}

/** Capitals of 3x5, for messages and menu labels. */
export const SMALL_FONT: Font = fontOf(
  4,
  [
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
    '.#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #.# ##. ### ##. .#. ##. .## ### #.# #.# #.# #.# #.# ###',
    '#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.# #.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..#',
    '### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. ### #.# #.# ##. #.# ##. .#. .#. #.# #.# ### .#. .#. .#.',
    '#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.# #.# #.# #.. ##. #.# ..# .#. #.# #.# ### #.# .#. #..',
    '#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.# #.# ### #.. .## #.# ##. .#. ### .#. #.# #.# .#. ###',
  ],
  [
    "0123456789.,:!?-+=/'{}()",
    '.#. .#. ##. ##. #.# ### .## ### ### ### ... ... ... .#. ##. ... ... ... ..# .#. .## ##. ..# #..',
    '#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ... ... .#. .#. ..# ... .#. ### ..# .#. .#. .#. .#. .#.',
    '#.# .#. .#. .#. ### ##. ### .#. ### ### ... ... ... .#. .#. ### ### ... .#. ... #.. ..# .#. .#.',
    '#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ... .#. .#. ... ... ... .#. ### #.. ... .#. .#. .#. .#.',
    '.#. ### ### ##. ..# ##. ### .#. ### ##. .#. #.. ... .#. .#. ... ... ... #.. ... .## ##. ..# #..',
  ],
);

/** 5x7, with just what the stack can hold. `_` is the cursor. */
export const STACK_FONT: Font = fontOf(6, [
  '0123456789{}:_',
  '.###. ..#.. .###. ####. #..#. ##### .###. ##### .###. .###. ...## ##... ..... .....',
  '#...# .##.. #...# ....# #..#. #.... #.... ....# #...# #...# ..#.. ..#.. ..... ..#..',
  '#...# #.#.. ....# ....# #..#. #.... #.... ...#. #...# #...# ..#.. ..#.. .#... .####',
  '#.#.# ..#.. ..##. .###. ##### ####. ####. ...#. .###. .#### .#... ...#. ..... #####',
  '#...# ..#.. .#... ....# ...#. ....# #...# ..#.. #...# ....# ..#.. ..#.. ..... .####',
  '#...# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....# ..#.. ..#.. .#... ..#..',
  '.###. ##### ##### ####. ...#. ####. .###. ..#.. .###. .###. ...## ##... ..... .....',
]);

/** Characters that the font lacks are left blank. */
export function drawText(bitmap: Bitmap, font: Font, text: string, left: number, top: number, dark = true): void {
  [...text.toUpperCase()].forEach((character, at) => {
    bitmap.draw(font.glyphs[character] ?? [], left + at * font.advance, top, dark);
  });
}
