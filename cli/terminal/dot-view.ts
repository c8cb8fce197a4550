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

/** Which of a character's dots are set, and its two colours. */
interface Look {
  readonly dots: number;
  readonly ink: number;
  readonly paper: number;
}

/** From the palette index of each of its dots. */
type Painter = (indices: readonly number[], palette: readonly number[], hasColour: boolean) => Look;

/** A character has one ink, so it takes that of its dot with the highest index. */
const inInks: Painter = (indices, palette) => {
  let dots = 0;
  let highest = 0;
  for (let dot = 0; dot < indices.length; dot++) {
    if (indices[dot] > 0) dots |= 1 << dot;
    highest = Math.max(highest, indices[dot]);
  }
  return { dots, ink: palette[highest], paper: palette[0] };
};

/** For shades of one hue, which sort as numbers: each dot takes the nearer of its character's darkest and lightest. */
export const inShades: Painter = (indices, palette, hasColour) => {
  const shades = indices.map((index) => palette[index]);
  const [ink, paper] = hasColour ? [Math.min(...shades), Math.max(...shades)] : [palette[1], palette[0]];
  const dots = shades.reduce((all, shade, dot) => (shade - ink < paper - shade ? all | (1 << dot) : all), 0);
  return { dots, ink, paper };
};

export function dotView(
  { width, height, pixels, palette }: Picture,
  style: DotStyle,
  paint: Painter = inInks,
): ScreenView {
  const columns = Math.ceil(width / style.width);
  const rows = Math.ceil(height / style.height);
  const draw = (canvas: Canvas, left: number, top: number): void => {
    const indices = new Array<number>(style.width * style.height);
    for (let cell = 0; cell < columns * rows; cell++) {
      const column = cell % columns;
      const row = Math.floor(cell / columns);
      for (let dot = 0; dot < indices.length; dot++) {
        const x = column * style.width + (dot % style.width);
        const y = row * style.height + Math.floor(dot / style.width);
        indices[dot] = x < width && y < height ? pixels[y * width + x] : 0;
      }
      const { dots, ink, paper } = paint(indices, palette, canvas.depth !== 'none');
      canvas.put(left + column, top + row, style.character(dots), ink, paper);
    }
  };
  return { columns, rows, draw, pointAt: (column, row) => ({ x: column * style.width, y: row * style.height }) };
}
