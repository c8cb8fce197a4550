// The sixteen colours as this game uses them. Blinking is off, so any of them can be a background.

import { DAC_PORT } from '../../hardware/pc/vga/registers';
import type { TextScreen } from '../../hardware/pc/vga/text-screen';

export const BLACK = 0;
export const DARK_SQUARE = 1;
export const GREEN = 2;
export const LIGHT_SQUARE = 3;
export const RED = 4;
export const MAGENTA = 5;
export const BROWN = 6;
export const GREY = 7;
export const DARK_GREY = 8;
export const LIGHT_BLUE = 9;
export const LIGHT_GREEN = 10;
export const LIGHT_CYAN = 11;
export const LIGHT_RED = 12;
export const LIGHT_MAGENTA = 13;
export const YELLOW = 14;
export const WHITE = 15;

export const BALLS: readonly number[] = [LIGHT_RED, LIGHT_GREEN, YELLOW, LIGHT_BLUE];

export function ink(foreground: number, background: number = BLACK): number {
  return (background << 4) | foreground;
}

/** Blue and cyan become two quiet blues, for the chequered board. */
export function loadPalette(vga: TextScreen): void {
  for (const [colour, ...levels] of [
    [DARK_SQUARE, 6, 10, 24],
    [LIGHT_SQUARE, 10, 15, 31],
  ]) {
    vga.writePort(DAC_PORT, colour);
    for (const level of levels) vga.writePort(DAC_PORT + 1, level);
  }
}
