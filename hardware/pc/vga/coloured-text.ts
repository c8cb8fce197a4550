// Finds a text on the screen with its colours, as numbers of the sixteen that text has.
import { type Cells, type ColouredText, OTHER_COLOURS, textOfRow } from '../../rig/contract/machine';

// biome-ignore format: the dim ones, then the bright ones
const SIXTEEN: readonly number[] = [
  0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa,
  0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];

/** For a graphics mode, whose pixels have no attribute. */
export function colourNumberOf(rgb: number): number {
  return SIXTEEN.includes(rgb) ? SIXTEEN.indexOf(rgb) : OTHER_COLOURS;
}

const commonColour = (colours: Uint8Array): number =>
  colours.every((colour) => colour === colours[0]) ? colours[0] : OTHER_COLOURS;

/** A blank between words has no foreground to be seen. */
export function* colouredCells(cells: Cells, text: string): Generator<ColouredText> {
  const isSeen = (_: number, at: number): boolean => text[at] !== ' ' || text.trim() === '';
  for (let row = 0; row < cells.rows; row++) {
    const line = textOfRow(cells, row);
    for (let column = line.indexOf(text); column >= 0; column = line.indexOf(text, column + 1)) {
      const start = row * cells.columns + column;
      yield {
        column,
        row,
        foreground: commonColour(cells.foreground.subarray(start, start + text.length).filter(isSeen)),
        background: commonColour(cells.background.subarray(start, start + text.length)),
      };
    }
  }
}
