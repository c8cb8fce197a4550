// A picture in characters, a dot for each pixel.
import type { Picture } from '../../hardware/rig/contract/picture';
import type { Canvas, ScreenView } from './canvas';

/** How many dots a character holds, and which character shows each set of them, the bits in reading order. */
interface DotStyle {
  readonly width: number;
  readonly height: number;
  character(dots: number): string;
}

const BRAILLE_BITS: readonly number[] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
export const BLOCKS: DotStyle = { width: 1, height: 2, character: (dots) => ' ▀▄█'[dots] };
export const BRAILLE: DotStyle = {
  width: 2,
  height: 4,
  character: (dots) =>
    dots === 0
      ? ' '
      : String.fromCharCode(BRAILLE_BITS.reduce((code, bit, at) => (dots & (1 << at) ? code | bit : code), 0x2800)),
};

/** A character has one ink, so it takes that of its dot with the highest index. */
export function dotView({ width, height, pixels, palette }: Picture, style: DotStyle): ScreenView {
  const columns = Math.ceil(width / style.width);
  const rows = Math.ceil(height / style.height);
  const draw = (canvas: Canvas, left: number, top: number): void => {
    for (let cell = 0; cell < columns * rows; cell++) {
      const column = cell % columns;
      const row = Math.floor(cell / columns);
      let dots = 0;
      let ink = 0;
      for (let dot = 0; dot < style.width * style.height; dot++) {
        const x = column * style.width + (dot % style.width);
        const y = row * style.height + Math.floor(dot / style.width);
        const index = x < width && y < height ? pixels[y * width + x] : 0;
        if (index > 0) dots |= 1 << dot;
        ink = Math.max(ink, index);
      }
      canvas.put(left + column, top + row, style.character(dots), palette[ink], palette[0]);
    }
  };
  return { columns, rows, draw, pointAt: (column, row) => ({ x: column * style.width, y: row * style.height }) };
}
