// What a client draws: panes of shapes. Every number is whole, and is in pixels from the pane's top left corner.
import type { Region } from '../rig/contract/picture';

export const SCREEN_WIDTH = 900;
export const SCREEN_HEIGHT = 700;
/** The size of a character at scale 1. */
export const CELL_WIDTH = 6;
export const CELL_HEIGHT = 10;

export enum Colour {
  black,
  white,
  grey,
  slate,
  ice,
  red,
  darkRed,
  blue,
  green,
  darkGreen,
  cyan,
  darkCyan,
  yellow,
  orange,
  violet,
  panel,
}

export const PALETTE: readonly number[] = [
  0x000000, 0xffffff, 0xa8b2c0, 0x465468, 0x0e1a2c, 0xff5050, 0x9c2c38, 0x2c50c8, 0x64e664, 0x174a22, 0x50c8ff,
  0x124468, 0xffe14a, 0xff9030, 0xd884ff, 0x181c24,
];

export type Shape =
  | readonly [kind: 'box', colour: Colour, x: number, y: number, width: number, height: number]
  | readonly [kind: 'line' | 'dashes', colour: Colour, x: number, y: number, toX: number, toY: number]
  | readonly [kind: 'ring' | 'disc', colour: Colour, x: number, y: number, radius: number]
  | readonly [kind: 'polygon', colour: Colour, ...corners: number[]]
  | readonly [kind: 'text', colour: Colour, x: number, y: number, scale: number, text: string];

/** Shapes are drawn in order, and cut off at the pane's edges. */
export interface Pane extends Region {
  readonly name: string;
  readonly shapes: readonly Shape[];
}

/** The display list in the form that the SCREEN digest covers. */
export function encodePanes(panes: readonly Pane[]): Uint8Array {
  const listed = panes.map(({ name, x, y, width, height, shapes }) => [name, x, y, width, height, shapes]);
  return new TextEncoder().encode(JSON.stringify(listed));
}
