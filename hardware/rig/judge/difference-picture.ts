// Shows where two frames differ: one of them in pale greys, with the differing pixels in red and masks hatched in blue.

import type { Picture, Region } from '../contract/picture';

const GREYS = 15;
const GREY_STEP = 0x070707;
const RED = 0xe00000;
const BLUE = 0x3c78dc;
const PALETTE: readonly number[] = [...Array.from({ length: GREYS }, (_, grey) => 0xffffff - grey * GREY_STEP), RED];
/** From one line of the hatching to the next, in pixels. */
const HATCH = 4;

const brightness = (rgb: number): number => 3 * (rgb >> 16) + 6 * ((rgb >> 8) & 0xff) + (rgb & 0xff);

/** The first colour is white, and the others on show are spread over the greys, so that a dim frame is legible too. */
function greysOf({ pixels, palette }: Picture): number[] {
  const contrasts = palette.map((rgb) => Math.abs(brightness(rgb) - brightness(palette[0])));
  const strongest = pixels.reduce((most, index) => Math.max(most, contrasts[index]), 1);
  return contrasts.map((contrast) => Math.ceil((contrast * (GREYS - 1)) / strongest));
}

export function differencePicture(
  actual: Picture,
  differs: (at: number) => boolean,
  masked: readonly Region[],
): Picture {
  const greys = greysOf(actual);
  const pixels = actual.pixels.map((index, at) => (differs(at) ? GREYS : greys[index]));
  for (const { x, y, width, height } of masked) {
    for (let row = y; row < y + height; row++)
      for (let column = x; column < x + width; column++)
        if ((row + column) % HATCH === 0) pixels[row * actual.width + column] = PALETTE.length;
  }
  return { ...actual, pixels, palette: masked.length > 0 ? [...PALETTE, BLUE] : PALETTE };
}
