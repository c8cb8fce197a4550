// The strip above the panel, with the six annunciators in our own drawing.
import type { Picture } from '../../rig/contract/picture';

const STRIP_HEIGHT = 10;
const SYMBOL_TOP = 1;
/** In the order of the register's bits: left shift, right shift, alpha, alert, busy, transmit. */
const SYMBOL_LEFT: readonly number[] = [4, 28, 52, 76, 99, 121];
const SYMBOLS: readonly string[] = [
  '..#..... .....#.. ........ .#....#. #######. ....#...',
  '.##..... .....##. ..##...# #..##..# .#...#.. .....#..',
  '#######. .####### .#..#.#. #.####.# ..#.#... #######.',
  '.##...#. .#...##. #....#.. #.####.# ...#.... .....#..',
  '..#...#. .#...#.. #....#.. #..##..# ..###... ..#.#...',
  '......#. .#...... #...#.#. .#....#. .#####.. .#......',
  '......#. .#...... .###...# ........ #######. #######.',
];

export function withBezel(panel: Picture, annunciators: number): Picture {
  const { width, height, palette } = panel;
  const pixels = new Uint8Array(width * (STRIP_HEIGHT + height));
  pixels.set(panel.pixels, STRIP_HEIGHT * width);
  SYMBOLS.forEach((row, y) => {
    row.split(' ').forEach((dots, symbol) => {
      if ((annunciators & (1 << symbol)) === 0) return;
      pixels.set(
        Array.from(dots, (dot) => Number(dot === '#')),
        (SYMBOL_TOP + y) * width + SYMBOL_LEFT[symbol],
      );
    });
  });
  return { width, height: STRIP_HEIGHT + height, pixels, palette };
}
