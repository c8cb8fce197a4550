// Shows where two frames differ: one of them in pale greys, with the differing pixels in red.

import type { Picture } from '../contract/picture';

const GREYS = 15;
const GREY_STEP = 0x070707;
const RED = 0xe00000;
const PALETTE: readonly number[] = [...Array.from({ length: GREYS }, (_, grey) => 0xffffff - grey * GREY_STEP), RED];

const brightness = (rgb: number): number => 3 * (rgb >> 16) + 6 * ((rgb >> 8) & 0xff) + (rgb & 0xff);

/** The first colour is white, and the others on show are spread over the greys, so that a dim frame is legible too. */
function greysOf({ pixels, palette }: Picture): number[] {
  const contrasts = palette.map((rgb) => Math.abs(brightness(rgb) - brightness(palette[0])));
  const strongest = pixels.reduce((most, index) => Math.max(most, contrasts[index]), 1);
  return contrasts.map((contrast) => Math.ceil((contrast * (GREYS - 1)) / strongest));
}

export function differencePicture(actual: Picture, differs: (at: number) => boolean): Picture {
  const greys = greysOf(actual);
  const pixels = actual.pixels.map((index, at) => (differs(at) ? GREYS : greys[index]));
  return { ...actual, pixels, palette: PALETTE };
}
