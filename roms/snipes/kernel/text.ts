// The screen, which is the VGA's text buffer, and how words and numbers get onto it.
import { VgaArea } from '../../../hardware/pc/vga/terms';

export const SCREEN_ROWS: i32 = 25;
export const WIDE: i32 = 80;
export const NARROW: i32 = 40;
export const SCREEN: usize = VgaArea.Planes;

export const SPACE: i32 = 0x20;
export const ZERO: i32 = 0x30;

export function put(cell: i32, character: i32, attribute: i32): void {
  store<u16>(2 * cell, (attribute << 8) | character, SCREEN);
}

/** The text's code units are CP437 codes. */
export function print(cell: i32, text: string, attribute: i32): void {
  for (let at = 0; at < text.length; at++) put(cell + at, text.charCodeAt(at), attribute);
}

export function blank(cells: i32, attribute: i32): void {
  for (let cell = 0; cell < cells; cell++) put(cell, SPACE, attribute);
}

const POWERS_OF_TEN: usize = memory.data<u32>([1, 10, 100, 1000, 10000, 100000]);

/** Right-aligned. A number too long for its place shows its leading digits. */
export function printNumber(cell: i32, width: i32, value: u32, attribute: i32, padding: i32 = 0x20): void {
  let rest = value;
  while (rest >= load<u32>(POWERS_OF_TEN + 4 * width)) rest /= 10;
  let at = cell + width;
  do {
    put(--at, ZERO + (rest % 10), attribute);
    rest /= 10;
  } while (rest > 0);
  while (at > cell) put(--at, padding, attribute);
}
