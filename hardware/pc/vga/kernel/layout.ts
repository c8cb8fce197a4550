// Reads the mode from the registers: the picture's shape, and where in the planes each of its lines begins.
// Left out: counting addresses or lines by twos, skews, nine dots in graphics, and all that blanks the screen or a part
// of a line. Changes in mid-frame do not show.

import * as reg from '../registers';
import { GLYPH_BYTES, Shift, TALLEST_PICTURE, WIDEST_PICTURE } from '../terms';
import { shownLines } from './beam';
import { attribute, controller, crtc, graphics, lineNumber, sequencer } from './state';

/** Lines are the picture's, so one of them may stand for several of the beam's. */
@unmanaged
export class Layout {
  /** A `Shift`. */
  shift!: i32;
  width!: i32;
  height!: i32;
  /** Character clocks in a line, and dots in each. */
  columns!: i32;
  dots!: i32;
  /** Pixels in a dot. It is 2 in 40 columns of text, whose picture is as wide as that of 80. */
  dotWidth!: i32;
  /** Lines from one row of addresses to the next. */
  cellHeight!: i32;
  /** The first line that is below the split. It may be past the last. */
  split!: i32;
  /** Above the split: the first address, the lines of its row that are cut off, and the dots that are. */
  start!: i32;
  presetRows!: i32;
  panning!: i32;
  /** The numbers of the fonts for attribute bit 3 clear and set. */
  firstFont!: i32;
  secondFont!: i32;
}

export const layout: Layout = changetype<Layout>(memory.data(offsetof<Layout>(), 4));

/** In plane 2, fonts 0 to 3 are 16 KiB apart, and 4 to 7 lie between them. */
export function fontOffset(font: i32): i32 {
  return (2 * (font & 3) + ((font >> 2) & 1)) * 256 * GLYPH_BYTES;
}

function shiftInUse(): Shift {
  if (!(graphics(reg.MEMORY_MAP) & attribute(reg.MODE_CONTROL) & reg.GRAPHICS)) return Shift.Text;
  const mode = graphics(reg.GRAPHICS_MODE);
  if (mode & reg.SHIFT_256) return Shift.Bytes;
  return mode & reg.INTERLEAVED_SHIFT ? Shift.Interleaved : Shift.Planar;
}

function measureAcross(): void {
  const clocking = sequencer(reg.CLOCKING);
  const panning = attribute(reg.PEL_PANNING) & 15;
  const isText = layout.shift === Shift.Text;
  layout.dots = 8;
  layout.panning = panning & 7;
  if (layout.shift === Shift.Bytes) {
    layout.dots = 4;
    layout.panning >>= 1;
  } else if (isText && !(clocking & reg.EIGHT_DOTS)) {
    layout.dots = 9;
    layout.panning = panning < 8 ? panning + 1 : 0;
  }
  layout.dotWidth = isText && clocking & reg.HALF_CLOCK ? 2 : 1;
  const cellWidth = layout.dots * layout.dotWidth;
  layout.columns = min(crtc(reg.HORIZONTAL_DISPLAY_END) + 1, WIDEST_PICTURE / cellWidth);
  layout.width = layout.columns * cellWidth;
}

function measureDown(): void {
  const rowScans = (crtc(reg.MAXIMUM_SCAN_LINE) & reg.ROW_SCAN_BITS) + 1;
  const hasBanks = (crtc(reg.CRTC_MODE) & reg.KEEPS_BITS_13_AND_14) !== reg.KEEPS_BITS_13_AND_14;
  // In graphics all the lines of a row are alike, unless the row scan chooses between banks.
  layout.cellHeight = layout.shift === Shift.Text || hasBanks ? rowScans : 1;
  const alike = rowScans / layout.cellHeight;
  const repeats = crtc(reg.MAXIMUM_SCAN_LINE) & reg.SCAN_DOUBLING ? 2 * alike : alike;
  layout.height = max(1, min(shownLines() / repeats, TALLEST_PICTURE));
  layout.split = (lineNumber(reg.LINE_COMPARE, 4, reg.MAXIMUM_SCAN_LINE, 6) + 1) / repeats;
  layout.presetRows = (crtc(reg.PRESET_ROW_SCAN) & reg.ROW_SCAN_BITS) % layout.cellHeight;
  const bytePanning = (crtc(reg.PRESET_ROW_SCAN) >> 5) & 3;
  layout.start = controller.start + bytePanning;
}

export function measureLayout(): Layout {
  const fonts = sequencer(reg.FONT_SELECT);
  layout.firstFont = (fonts & 3) | ((fonts >> 2) & 4);
  layout.secondFont = ((fonts >> 2) & 3) | ((fonts >> 3) & 4);
  layout.shift = shiftInUse();
  measureAcross();
  measureDown();
  return layout;
}

/** Lines since the first row of this part of the screen began. */
function linesInto(y: i32): i32 {
  return y < layout.split ? y + layout.presetRows : y - layout.split;
}

/** The CRT controller's address at the start of a line. Below the split it starts again from 0. */
export function addressOfLine(y: i32): i32 {
  return (y < layout.split ? layout.start : 0) + (linesInto(y) / layout.cellHeight) * 2 * crtc(reg.ROW_OFFSET);
}

export function rowScanOfLine(y: i32): i32 {
  return linesInto(y) % layout.cellHeight;
}

export function panningOfLine(y: i32): i32 {
  return y >= layout.split && attribute(reg.MODE_CONTROL) & reg.SPLIT_STAYS_UNPANNED ? 0 : layout.panning;
}

/** The offset in the planes that the CRT controller reads for one of its addresses. */
export function offsetShown(address: i32, rowScan: i32): i32 {
  const mode = crtc(reg.CRTC_MODE);
  let shift = mode & reg.BYTE_MODE ? 0 : 1;
  if (crtc(reg.UNDERLINE_LOCATION) & reg.DOUBLEWORD_MODE) shift = 2;
  const bankBits = (~mode & reg.KEEPS_BITS_13_AND_14) << 13;
  return ((address << shift) & 0xffff & ~bankBits) | ((rowScan << 13) & bankBits);
}
