// Pixels as the video BIOS finds them. It goes by its data area, and not by the registers. `start` is a page's first byte,
// and a column is eight pixels wide.

import * as reg from '../registers';
import { VgaArea } from '../terms';
import { loadPlanes, storePlanes } from './state';
import { merged, peekWindow, spread, writeWindow } from './window';

const XOR = 0x80;
const PLANAR = 4;
/** The bits of a pixel, by mode. A text mode has none. */
// biome-ignore format: modes 00h to 0Ch, then 0Dh to 13h
const BITS: StaticArray<u8> = [
  0, 0, 0, 0, 2, 2, 1, 0, 0, 0, 0, 0, 0,
  4, 4, 4, 4, 4, 4, 8,
];

/** From 0040:0049. */
@unmanaged
class DataArea {
  mode!: u8;
  columns!: u8;
}
const PAGE_BYTES_AT = 3;

let data: DataArea = changetype<DataArea>(0);

/** Says where the mode's byte is in the kernel's memory. */
export function useDataArea(place: usize): void {
  data = changetype<DataArea>(place);
}

export function bitsAPixel(): i32 {
  return i32(data.mode) < BITS.length ? BITS[data.mode] : 0;
}

/** Only a planar mode can have more than one page, and then only as many as fit. */
export function startOfPage(page: i32): i32 {
  const bytes = i32(load<u16>(changetype<usize>(data), PAGE_BYTES_AT));
  return bytes > 0x8000 ? 0 : page * bytes;
}

function planarOffset(start: i32, column: i32, y: i32): i32 {
  return (start + y * data.columns + column) & 0xffff;
}

/** In the other modes a pixel is within one byte, which the BIOS reaches as any program does. */
function packedAddress(bits: i32, byte: i32, y: i32): i32 {
  if (bits === 8) return 0xa0000 + ((y * 320 + byte) & 0xffff);
  return 0xb8000 + (((y & 1) * 0x2000 + (y >> 1) * 80 + byte) & 0x7fff);
}

export function biosPixel(start: i32, x: i32, y: i32): i32 {
  const bits = bitsAPixel();
  if (bits !== PLANAR)
    return ((peekWindow(packedAddress(bits, (x * bits) >> 3, y)) << ((x * bits) & 7)) & 0xff) >> (8 - bits);
  const lowest = (loadPlanes(planarOffset(start, x >> 3, y)) >> (~x & 7)) & 0x01010101;
  return (lowest * 0x01020408) >> 24;
}

/** It writes to the planes directly, and leaves the graphics controller as a BIOS that had gone through it would. */
function plotPlanar(start: i32, x: i32, y: i32, colour: i32): void {
  const offset = planarOffset(start, x >> 3, y);
  const planes = loadPlanes(offset);
  const bytes = colour & XOR ? planes ^ spread(colour) : spread(colour);
  storePlanes(offset, merged(u32(0x80808080) >> (x & 7), bytes, planes));
  store<u8>(VgaArea.Graphics + reg.BIT_MASK, 0xff);
  store<u8>(VgaArea.Graphics + reg.ENABLE_SET_RESET, 0);
}

function plotInByte(bits: i32, x: i32, y: i32, colour: i32): void {
  const address = packedAddress(bits, (x * bits) >> 3, y);
  const shift = 8 - bits - ((x * bits) & 7);
  const old = peekWindow(address);
  writeWindow(address, merged(((1 << bits) - 1) << shift, (colour << shift) ^ (colour & XOR ? old : 0), old));
}

/** Bit 7 of the colour asks for an exclusive or, except in 256 colours. */
export function plotBiosPixel(start: i32, x: i32, y: i32, colour: i32): void {
  const bits = inline.always(bitsAPixel());
  if (bits === 8) writeWindow(packedAddress(bits, x, y), colour);
  else if (bits === PLANAR) plotPlanar(start, x, y, colour);
  else if (bits !== 0) plotInByte(bits, x, y, colour);
}

export function copyBiosLine(start: i32, left: i32, columns: i32, from: i32, to: i32): void {
  const bits = bitsAPixel();
  if (bits === PLANAR) {
    for (let column = left; column < left + columns; column++)
      storePlanes(planarOffset(start, column, to), loadPlanes(planarOffset(start, column, from)));
    return;
  }
  for (let byte = left * bits; byte < (left + columns) * bits; byte++)
    writeWindow(packedAddress(bits, byte, to), peekWindow(packedAddress(bits, byte, from)));
}

/** In both of the CGA's modes, two bits of the colour are repeated through each byte. */
export function fillBiosLine(start: i32, left: i32, columns: i32, y: i32, colour: i32): void {
  const bits = bitsAPixel();
  if (bits === PLANAR) {
    for (let column = left; column < left + columns; column++)
      storePlanes(planarOffset(start, column, y), spread(colour));
    return;
  }
  for (let byte = left * bits; byte < (left + columns) * bits; byte++)
    writeWindow(packedAddress(bits, byte, y), bits === 8 ? colour : (colour & 3) * 0x55);
}
