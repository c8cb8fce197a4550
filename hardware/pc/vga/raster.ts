// The typed wrapper of the kernel that turns text into pixels.
import instantiate, { type Kernel } from '#kernels/raster';
import type { Picture } from '../../rig/contract/picture';
import { GLYPH_LINES } from '../fonts/font';
import type { Scan } from './scan';
import { FONT_BYTES, fontAddress, ROWS, type Vga } from './vga';

/** One instance serves every machine, since it keeps nothing between pictures. */
let kernel: Kernel | undefined;

/** In 40 columns each dot is two pixels wide, so the picture has the same size as in 80. */
export function rasterise({ fontPlane }: Vga, screen: Scan, spare?: Picture): Picture {
  kernel ??= instantiate();
  const { columns, dots, foreground, cursor } = screen;
  const memory = new Uint8Array(kernel.memory.buffer);
  for (const [at, font] of screen.fonts.map(fontAddress).entries()) {
    memory.set(fontPlane.subarray(font, font + FONT_BYTES), kernel.FONTS.value + at * FONT_BYTES);
  }
  memory.set(new Uint8Array(screen.glyphs.buffer), kernel.GLYPHS.value);
  memory.set(foreground, kernel.FOREGROUND.value);
  memory.set(screen.background, kernel.BACKGROUND.value);
  kernel.drawText(columns, dots, screen.joinsLines);

  const width = 80 * dots;
  const height = ROWS * GLYPH_LINES;
  const pixels = spare?.pixels.length === width * height ? spare.pixels : new Uint8Array(width * height);
  pixels.set(memory.subarray(kernel.PIXELS.value, kernel.PIXELS.value + pixels.length));
  if (cursor?.isLit) {
    const cellWidth = width / columns;
    const corner = Math.floor(cursor.cell / columns) * GLYPH_LINES * width + (cursor.cell % columns) * cellWidth;
    for (let line = cursor.firstLine; line <= cursor.lastLine; line++) {
      pixels.fill(foreground[cursor.cell], corner + line * width, corner + line * width + cellWidth);
    }
  }
  return { width, height, pixels, palette: screen.palette };
}
