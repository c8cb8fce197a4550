// Draws a machine's screen in characters: text as text, and pictures in blocks or braille, whichever fits.
import type { Cells, Machine, Sketch } from '../../hardware/rig/contract/machine';
import type { Picture } from '../../hardware/rig/contract/picture';
import type { Canvas } from './canvas';

export interface ScreenView {
  /** The room that it takes. If the window is smaller, so that it does not fit, this is the least that would do. */
  readonly columns: number;
  readonly rows: number;
  /** If it is a text screen. */
  readonly cells?: Cells;
  draw(canvas: Canvas, left: number, top: number): void;
  /** Where a character of the view is for the machine's pointer. */
  pointAt(column: number, row: number): { readonly x: number; readonly y: number };
}

/** How many dots a character holds, and which character shows each set of them, the bits in reading order. */
interface DotStyle {
  readonly width: number;
  readonly height: number;
  character(dots: number): string;
}

const BRAILLE_BITS: readonly number[] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const BLOCKS: DotStyle = { width: 1, height: 2, character: (dots) => ' ▀▄█'[dots] };
const BRAILLE: DotStyle = {
  width: 2,
  height: 4,
  character: (dots) =>
    dots === 0
      ? ' '
      : String.fromCharCode(BRAILLE_BITS.reduce((code, bit, at) => (dots & (1 << at) ? code | bit : code), 0x2800)),
};
const SMALLEST_SKETCH = { columns: 60, rows: 12 };

function textView(cells: Cells): ScreenView {
  const { columns, rows, characters, foreground, background, palette, cursor } = cells;
  const draw = (canvas: Canvas, left: number, top: number): void => {
    characters.forEach((character, at) => {
      const shown = at === cursor && character === ' ' ? '_' : character;
      canvas.put(
        left + (at % columns),
        top + Math.floor(at / columns),
        shown,
        palette[foreground[at]],
        palette[background[at]],
      );
    });
  };
  return { columns, rows, cells, draw, pointAt: (x, y) => ({ x, y }) };
}

/** A character has one ink, so it takes that of its dot with the highest index. */
function dotView({ width, height, pixels, palette }: Picture, style: DotStyle): ScreenView {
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

function sketchView(sketch: Sketch, room: number): ScreenView {
  const dots = dotView(sketch.picture, BRAILLE);
  const widest = Math.max(...sketch.lines.map((line) => line.length));
  return {
    columns: Math.max(SMALLEST_SKETCH.columns, dots.columns, Math.min(room, widest)),
    rows: Math.max(SMALLEST_SKETCH.rows, dots.rows) + sketch.lines.length,
    draw: (canvas, left, top) => {
      dots.draw(canvas, left, top);
      for (const [at, line] of sketch.lines.entries()) canvas.write(left, top + dots.rows + at, line);
    },
    pointAt: (column, row) => sketch.pointAt(column * BRAILLE.width + 1, row * BRAILLE.height + 2),
  };
}

export function viewOf(machine: Machine, columns: number, rows: number): ScreenView {
  const cells = machine.cells?.();
  if (cells) return textView(cells);
  if (machine.sketch) {
    const sketchOf = (height: number): Sketch =>
      machine.sketch?.(
        Math.max(columns, SMALLEST_SKETCH.columns) * BRAILLE.width,
        Math.max(height, SMALLEST_SKETCH.rows) * BRAILLE.height,
      ) as Sketch;
    return sketchView(sketchOf(rows - sketchOf(0).lines.length), columns);
  }
  const pictures = [machine.bezel?.() ?? [], machine.picture()].flat();
  const views = [BLOCKS, BRAILLE].flatMap((style) => pictures.map((picture) => dotView(picture, style)));
  return views.find((view) => view.columns <= columns && view.rows <= rows) ?? views[views.length - 1];
}
