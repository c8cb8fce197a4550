// The screen as text, and the bytes of its SCREEN digest.
import type { Cells } from '../../rig/contract/machine';
import { toRgba } from '../../rig/contract/picture';
import { GLYPH_LINES, GLYPHS } from '../fonts/font';
import * as reg from './registers';
import { Shift, VgaArea } from './terms';
import type { Layout, Vga } from './vga';

/** Its arrays are the kernel's, and are good until the next scan or picture. */
interface Scan {
  readonly rows: number;
  /** Each cell's character, plus 256 if it is from a second font. */
  readonly glyphs: Uint16Array;
  readonly foreground: Uint8Array;
  readonly background: Uint8Array;
  readonly cursor?: number;
}

/** A row that is cut off at the bottom does not count, unless it is the only one. */
export const rowsOf = ({ height, cellHeight }: Layout): number => Math.max(1, Math.floor(height / cellHeight));

function scan({ kernel, bytes: { buffer } }: Vga, layout: Layout, frame: number): Scan {
  const rows = rowsOf(layout);
  const count = rows * layout.columns;
  const cursor = kernel.scanText(rows, frame);
  return {
    rows,
    glyphs: new Uint16Array(buffer, VgaArea.Glyphs, count),
    foreground: new Uint8Array(buffer, VgaArea.Foreground, count),
    background: new Uint8Array(buffer, VgaArea.Background, count),
    cursor: cursor < 0 ? undefined : cursor,
  };
}

/** A terminal blinks its own cursor, so this one is given in both halves of its blink. */
export function cellsOf(vga: Vga, frame: number = vga.controller.frames): Cells | undefined {
  const { layout, standIns } = vga;
  if (layout.shift !== Shift.Text) return undefined;
  const { rows, glyphs, foreground, background, cursor } = scan(vga, layout, frame);
  const fonts = [standIns[layout.firstFont], standIns[layout.secondFont]];
  return {
    columns: layout.columns,
    rows,
    characters: Array.from(glyphs, (glyph) => fonts[glyph >> 8][glyph & 0xff]),
    foreground: foreground.slice(),
    background: background.slice(),
    palette: vga.palette(Shift.Text),
    cursor,
  };
}

/** Whether it is 25 whole rows of 16 lines in 80 or 40 columns, which cells and glyphs describe in full. */
function isPlainText({ crtc }: Vga, layout: Layout): boolean {
  const { shift, columns, dotWidth, height, cellHeight, split, presetRows, panning } = layout;
  const isUsualShape = columns * dotWidth === 80 && cellHeight === GLYPH_LINES && height === 25 * GLYPH_LINES;
  const underlines = (crtc[reg.UNDERLINE_LOCATION] & reg.ROW_SCAN_BITS) < cellHeight;
  return shift === Shift.Text && isUsualShape && split >= height && presetRows === 0 && panning === 0 && !underlines;
}

function textBytes(vga: Vga, layout: Layout, frame: number): Uint8Array {
  const { kernel, fontPlane, attribute } = vga;
  const { glyphs, foreground, background, cursor } = scan(vga, layout, frame);
  const isLit = cursor !== undefined && kernel.isCursorLit(frame) === 1;
  const lit = isLit ? [cursor & 0xff, cursor >> 8, kernel.cursorFirstLine(), kernel.cursorLastLine()] : [0, 0, 1, 0];
  const header = [layout.columns, layout.dots, attribute[reg.MODE_CONTROL] & reg.LINE_GRAPHICS ? 1 : 0, ...lit];
  for (const rgb of vga.palette(Shift.Text)) header.push(rgb >> 16, rgb >> 8, rgb);
  const isUsed = new Uint8Array(2 * GLYPHS);
  const bytes = new Uint8Array(header.length + 3 * glyphs.length + isUsed.length * GLYPH_LINES);
  bytes.set(header);
  let end = header.length;
  for (let at = 0; at < glyphs.length; at++) {
    isUsed[glyphs[at]] = 1;
    bytes[end++] = glyphs[at];
    bytes[end++] = glyphs[at] >> 8;
    bytes[end++] = (background[at] << 4) | foreground[at];
  }
  for (let glyph = isUsed.indexOf(1); glyph >= 0; glyph = isUsed.indexOf(1, glyph + 1)) {
    const offset = kernel.glyphOffset(glyph);
    for (let line = 0; line < GLYPH_LINES; line++) bytes[end++] = fontPlane[offset + line];
  }
  return bytes.subarray(0, end);
}

/** A recording takes thousands of digests, and new bytes for each would be more garbage than a browser keeps up with. */
let scratch = new Uint8Array();

function pixelBytes(vga: Vga, frame: number): Uint8Array {
  const picture = vga.draw(frame);
  const { width, height, pixels } = picture;
  if (scratch.length !== 4 * pixels.length + 4) scratch = new Uint8Array(4 * pixels.length + 4);
  toRgba(picture, scratch.buffer);
  scratch.set([width, width >> 8, height, height >> 8], 4 * pixels.length);
  return scratch;
}

/** The bytes of the SCREEN digest, in one of the two frozen forms that docs/2-reference/pc.md gives. */
export function visibleBytes(vga: Vga, frame: number): Uint8Array {
  const { layout } = vga;
  return isPlainText(vga, layout) ? textBytes(vga, layout, frame) : pixelBytes(vga, frame);
}
