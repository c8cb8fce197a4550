// Brings a frame to the size of a GIF or of a sheet's cell.
import { averaged, MOST_COLOURS, type Picture, type Size, stretch } from '../../hardware/rig/contract/picture';

/** The bits by which colours are told apart, at each try. The last leaves 256 in all. */
const MASKS: readonly number[] = [0xffffff, 0xf8f8f8, 0xf0f0f0, 0xe0e0e0, 0xe0e0c0];

/** Colours that agree under the mask become the first of them. Gives nothing if a palette cannot hold the rest. */
export function withPalette(colours: Int32Array, { width, height }: Size, mask = 0xffffff): Picture | undefined {
  const indices = new Map<number, number>();
  const palette: number[] = [];
  const pixels = new Uint8Array(colours.length);
  for (let at = 0; at < colours.length; at++) {
    let index = indices.get(colours[at] & mask);
    if (index === undefined) {
      if (palette.length === MOST_COLOURS) return undefined;
      index = palette.push(colours[at]) - 1;
      indices.set(colours[at] & mask, index);
    }
    pixels[at] = index;
  }
  return { width, height, pixels, palette };
}

/** A smaller picture keeps its exact colours. A larger one is averaged, since dropping pixels would ruin its lettering. */
export function fit(picture: Picture, size: Size): Picture {
  if (picture.width <= size.width && picture.height <= size.height) return stretch(picture, size.width, size.height);
  const colours = averaged(picture, size);
  for (let attempt = 0; ; attempt++) {
    const fitted = withPalette(colours, size, MASKS[attempt]);
    if (fitted) return fitted;
  }
}
