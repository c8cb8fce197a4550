// Chooses how to draw a machine's screen in characters: text as text, and pictures in blocks or braille, whichever fits.
import type { Cells, Sketch } from '../../hardware/rig/contract/machine';
import type { Picture } from '../../hardware/rig/contract/picture';
import { type PointerOwner, pointerRangeOf } from '../../hardware/rig/contract/pointer';
import type { Canvas, ScreenView } from './canvas';
import { BLOCKS, BRAILLE, dotView, inShades } from './dot-view';
import { tubeView } from './tube-view';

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

/** A refresh is shown in place of the machine's own picture. */
export function viewOf(session: PointerOwner, columns: number, rows: number, refresh?: Picture): ScreenView {
  const { machine } = session;
  const { largestPicture, aspect, isShade } = session.rom.machine;
  const cells = machine.cells?.();
  if (cells) return textView(cells);
  if (largestPicture && aspect) {
    const picture = refresh ?? machine.picture();
    return tubeView(picture, { width: columns, height: rows }, aspect, pointerRangeOf(session) ?? picture);
  }
  if (machine.sketch) {
    const sketchOf = (height: number): Sketch =>
      machine.sketch?.(
        Math.max(columns, SMALLEST_SKETCH.columns) * BRAILLE.width,
        Math.max(height, SMALLEST_SKETCH.rows) * BRAILLE.height,
      ) as Sketch;
    return sketchView(sketchOf(rows - sketchOf(0).lines.length), columns);
  }
  const pictures = [machine.bezel?.() ?? [], machine.picture()].flat();
  const paint = isShade && pictures[0].palette.length > 2 ? inShades : undefined;
  const views = [BLOCKS, BRAILLE].flatMap((style) => pictures.map((picture) => dotView(picture, style, paint)));
  return views.find((view) => view.columns <= columns && view.rows <= rows) ?? views[views.length - 1];
}
