// A graphics mode in characters: the whole tube, as large as the window allows. A character is twice as high as it is wide.
import { averaged, largestWithin, type Picture, type Size } from '../../hardware/rig/contract/picture';
import { type Canvas, DEFAULT_COLOUR, type ScreenView } from './canvas';
import { BRAILLE, dotView } from './dot-view';

/** The brightness, in sixteenths, from which each dot of a square of four by four is lit: Bayer's order. */
const DITHER: readonly number[] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

const brightnessOf = (rgb: number): number => 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 0xff) + 0.11 * (rgb & 0xff);

function drawInColour(picture: Picture, { width, height }: Size, canvas: Canvas, left: number, top: number): void {
  const colours = averaged(picture, { width, height: 2 * height });
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const upper = colours[2 * row * width + column];
      const lower = colours[(2 * row + 1) * width + column];
      canvas.put(left + column, top + row, upper === lower ? ' ' : '▀', upper, lower);
    }
  }
}

/** The darkest colour is blank and the brightest is solid, so that a dim picture can be made out too. */
function dithered(picture: Picture, { width, height }: Size): Picture {
  const levels = Float32Array.from(averaged(picture, { width, height }), brightnessOf);
  const darkest = levels.reduce((least, level) => Math.min(least, level));
  const range = levels.reduce((most, level) => Math.max(most, level)) - darkest;
  const pixels = Uint8Array.from(levels, (level, at) => {
    const threshold = (DITHER[4 * (Math.floor(at / width) % 4) + ((at % width) % 4)] + 0.5) / DITHER.length;
    // The root lifts the thin lines that averaging has dimmed.
    return Number(range > 0 && Math.sqrt((level - darkest) / range) > threshold);
  });
  return { width, height, pixels, palette: [DEFAULT_COLOUR, DEFAULT_COLOUR] };
}

/** `room` is in characters, and `range` is the pointer's. */
export function tubeView(picture: Picture, room: Size, aspect: number, range: Size): ScreenView {
  const tube = largestWithin(room, 2 * aspect);
  const columns = Math.max(1, Math.round(tube.width));
  const rows = Math.max(1, Math.round(tube.height));
  return {
    columns,
    rows,
    draw: (canvas, left, top) => {
      const dots = { width: columns * BRAILLE.width, height: rows * BRAILLE.height };
      if (canvas.depth === 'none') dotView(dithered(picture, dots), BRAILLE).draw(canvas, left, top);
      else drawInColour(picture, { width: columns, height: rows }, canvas, left, top);
    },
    pointAt: (column, row) => ({ x: ((column + 0.5) / columns) * range.width, y: ((row + 0.5) / rows) * range.height }),
  };
}
