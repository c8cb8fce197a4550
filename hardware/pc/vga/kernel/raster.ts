// Turns the planes into pixels, a byte each. A line is drawn one character clock too long, and the part of it that
// panning leaves on show is copied to the picture.
// Left out: the border, blinking in graphics, and the palette registers' effect on 256 colours.

import * as reg from '../registers';
import { Shift, VgaArea, WIDEST_PICTURE } from '../terms';
import { addressOfLine, layout, offsetShown, panningOfLine, rowScanOfLine } from './layout';
import { attribute, crtc, loadPlanes } from './state';
import {
  cursorColumn,
  cursorFirstLine,
  cursorLastLine,
  glyphOffset,
  isCursorLit,
  isUnderlined,
  NO_CELL,
  readCells,
} from './text';

/** With room for that character, and for a vector that is stored at its end. */
const LINE: usize = memory.data(WIDEST_PICTURE + 32, 16);
/** For each cell of a row of text: where its glyph is, and 1 if its ninth dot repeats the eighth. */
const GLYPH_OFFSETS: usize = memory.data(WIDEST_PICTURE, 4);
const NINTH_BITS: usize = memory.data(WIDEST_PICTURE / 4);

function beginRow(address: i32, frame: i32): void {
  const joinsLines = (attribute(reg.MODE_CONTROL) & reg.LINE_GRAPHICS) !== 0;
  readCells(address, layout.columns + 1, 0, frame);
  for (let column = 0; column <= layout.columns; column++) {
    const glyph = load<u16>(2 * column, VgaArea.Glyphs);
    store<i32>(4 * column, glyphOffset(glyph), GLYPH_OFFSETS);
    store<u8>(column, i32(joinsLines && (glyph & 0xe0) === 0xc0), NINTH_BITS);
  }
}

/** Three vector operations a cell: spread the glyph's byte over the lanes, test each lane's bit, and select a colour. */
function drawGlyphs(rowScan: i32): void {
  const dots = layout.dots;
  const eightBits = i8x16(-128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0);
  for (let column = 0, last = layout.columns; column <= last; column++) {
    const bits = v128.load8_lane(column, eightBits, 8, NINTH_BITS);
    const line = v128.load8_splat(load<i32>(4 * column, GLYPH_OFFSETS) + rowScan, VgaArea.Plane2);
    const isClear = i8x16.eq(v128.and(line, bits), i8x16.splat(0));
    const foreground = v128.load8_splat(column, VgaArea.Foreground);
    v128.store(dots * column, v128.bitselect(v128.load8_splat(column, VgaArea.Background), foreground, isClear), LINE);
  }
}

function fillCell(column: i32): void {
  memory.fill(LINE + layout.dots * column, load<u8>(column, VgaArea.Foreground), layout.dots);
}

function drawText(address: i32, rowScan: i32, frame: i32): void {
  drawGlyphs(rowScan);
  if (rowScan === (crtc(reg.UNDERLINE_LOCATION) & reg.ROW_SCAN_BITS)) {
    for (let column = 0; column <= layout.columns; column++) if (isUnderlined(address + column)) fillCell(column);
  }
  if (rowScan < cursorFirstLine() || rowScan > cursorLastLine() || !isCursorLit(frame)) return;
  const cursor = cursorColumn(address, layout.columns + 1);
  if (cursor !== NO_CELL) fillCell(cursor);
}

/** Each bit of a byte as a pixel of 0 or 1, with bit 7 first. */
function bitsAsPixels(byte: u32): u64 {
  return ((u64(byte & 0xff) * 0x8040201008040201) >> 7) & 0x0101010101010101;
}

function planarPixels(planes: u32): u64 {
  const lower = bitsAsPixels(planes) | (bitsAsPixels(planes >> 8) << 1);
  return lower | (bitsAsPixels(planes >> 16) << 2) | (bitsAsPixels(planes >> 24) << 3);
}

/** Each pair of a byte's bits as a pixel, with the highest pair first. */
function pairsAsPixels(byte: u32): u64 {
  return ((u64(byte & 0xff) * 0x40100401) >> 6) & 0x03030303;
}

function interleavedPixels(planes: u32): u64 {
  const left = pairsAsPixels(planes) | (pairsAsPixels(planes >> 16) << 2);
  return left | ((pairsAsPixels(planes >> 8) | (pairsAsPixels(planes >> 24) << 2)) << 32);
}

function drawGraphics(address: i32, rowScan: i32): void {
  const shift = layout.shift;
  for (let column = 0, last = layout.columns; column <= last; column++) {
    const offset = inline.always(offsetShown(address + column, rowScan));
    const planes = inline.always(loadPlanes(offset));
    if (shift === Shift.Bytes) store<u32>(4 * column, planes, LINE);
    else store<u64>(8 * column, shift === Shift.Planar ? planarPixels(planes) : interleavedPixels(planes), LINE);
  }
}

function copyDoubled(to: usize, from: usize): void {
  for (let x = 0; x < layout.width; x += 16) {
    const dots = v128.load64_zero(from + x / 2);
    v128.store(to + x, i8x16.shuffle(dots, dots, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7));
  }
}

/** Fills `Pixels`, for the layout that was last measured. */
export function drawPicture(frame: i32): void {
  for (let y = 0, rowAddress = -1; y < layout.height; y++) {
    const address = addressOfLine(y);
    if (layout.shift !== Shift.Text) drawGraphics(address, rowScanOfLine(y));
    else {
      if (address !== rowAddress) beginRow(address, frame);
      rowAddress = address;
      drawText(address, rowScanOfLine(y), frame);
    }
    const to = VgaArea.Pixels + y * layout.width;
    if (layout.dotWidth === 2) copyDoubled(to, LINE + panningOfLine(y));
    else memory.copy(to, LINE + panningOfLine(y), layout.width);
  }
}
