// The display controller and its 131x64 panel. Each row is fetched from RAM: the main area from START, with a pixel
// OFFSET and a SKIP between rows, then the menu area from MENU.
//
//   rows 0..LINES     START + y * (34 + SKIP + (OFFSET >= 4 ? 2 : 0)), moved left by OFFSET pixels
//   the rest          MENU + (y - LINES - 1) * 34
//
// Left out: the test bits. A picture is of the whole panel at once, not row by row. `blend.ts` has the slow response.
import type { Picture } from '../../rig/contract/picture';
import type { Memory, Register } from './memory';

export const WIDTH = 131;
export const HEIGHT = 64;
/** 136 bits, of which the last five are unseen. Bit 0 is the leftmost. */
export const ROW_BYTES = 17;
const ROW_NIBBLES: number = 2 * ROW_BYTES;
const SEEN_IN_LAST_BYTE = 0b111;

export const CONTROL: Register = { address: 0x100, nibbles: 1 };
const CONTRAST: Register = { address: 0x101, nibbles: 2 };
export const ANNUNCIATORS: Register = { address: 0x10b, nibbles: 2 };
export const START: Register = { address: 0x120, nibbles: 5 };
export const SKIP: Register = { address: 0x125, nibbles: 3 };
export const LINES: Register = { address: 0x128, nibbles: 2 };
export const MENU: Register = { address: 0x130, nibbles: 5 };

const DISPLAY_ON = 0b1000;
const OFFSET_BITS = 0b0111;
const COUNTS_PER_ROW = 2;
/** How far into a refresh the row counter reaches 0, in counts of the 8192 Hz clock. */
export const LAST_ROW_AT: number = (HEIGHT - 1) * COUNTS_PER_ROW;
const CONTRAST_BITS = 0x1f;
const LINES_BITS = 0x3f;
export const START_CONTRAST = 11;

export const ANNUNCIATOR = {
  leftShift: 0x01,
  rightShift: 0x02,
  alpha: 0x04,
  alert: 0x08,
  busy: 0x10,
  transmit: 0x20,
} as const;
const ANNUNCIATOR_BITS = 0x3f;
export const ANNUNCIATORS_ENABLED = 0x80;

/** The unlit panel. How contrast shades it is fitted to emulators, not measured. */
const PANEL: readonly number[] = [168, 192, 176];
const SHADES = 12;

const inRange = (twelfths: number): number => Math.max(0, Math.min(SHADES, twelfths));

function shade(twelfths: number): number {
  return PANEL.reduce((rgb, channel) => (rgb << 8) | Math.floor((channel * twelfths) / SHADES), 0);
}

/** Whether the panel can have this colour, at some contrast and in some blend. */
export function isShade(rgb: number): boolean {
  const channels = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff];
  const share = channels[1] / PANEL[1];
  return share <= 1 && channels.every((channel, at) => Math.abs(channel - share * PANEL[at]) <= 1);
}

/** Quirk: from an offset of four, the controller fetches one more byte a row. */
function overfetch(offset: number): number {
  return offset >= 4 ? 2 : 0;
}

export class Lcd {
  /** The contrast at which this panel looks best. */
  usualContrast: number = START_CONTRAST;

  constructor(private readonly memory: Memory) {}

  get isOn(): boolean {
    return (this.memory.get(CONTROL) & DISPLAY_ON) !== 0;
  }

  set isOn(on: boolean) {
    this.memory.set(CONTROL, (this.memory.get(CONTROL) & OFFSET_BITS) | (on ? DISPLAY_ON : 0));
  }

  get contrast(): number {
    return this.memory.get(CONTRAST) & CONTRAST_BITS;
  }

  set contrast(level: number) {
    this.memory.set(CONTRAST, level & CONTRAST_BITS);
  }

  /** The annunciators that show. */
  get annunciators(): number {
    const bits = this.memory.get(ANNUNCIATORS);
    return this.isOn && bits & ANNUNCIATORS_ENABLED ? bits & ANNUNCIATOR_BITS : 0;
  }

  light(annunciator: number, lit: boolean): void {
    const bits = this.memory.get(ANNUNCIATORS);
    this.memory.set(ANNUNCIATORS, lit ? bits | annunciator : bits & ~annunciator);
  }

  /** Points the main area at pixel (x, y) of a bitmap in RAM. */
  showMain(bitmap: { address: number; rowBytes: number }, x = 0, y = 0): void {
    const offset = x & OFFSET_BITS;
    this.memory.set(CONTROL, (this.memory.get(CONTROL) & DISPLAY_ON) | offset);
    this.memory.set(START, bitmap.address + 2 * (y * bitmap.rowBytes + (x >> 3)));
    this.memory.set(SKIP, 2 * bitmap.rowBytes - ROW_NIBBLES - overfetch(offset));
  }

  /** Gives the bottom rows to a bitmap of the panel's width, or with no bitmap to the main area. */
  showMenu(bitmap?: { address: number; height: number }): void {
    this.memory.set(LINES, HEIGHT - 1 - (bitmap?.height ?? 0));
    if (bitmap) this.memory.set(MENU, bitmap.address);
  }

  /**
   * What LINES reads as, `counts` of the 8192 Hz clock into a refresh: the rows still to come in its low six bits, and
   * the top two as they were written.
   */
  linesAt(counts: number): number {
    return (this.memory.get(LINES) & ~LINES_BITS) | (~Math.floor(counts / COUNTS_PER_ROW) & LINES_BITS);
  }

  /** One refresh: what the panel shows, laid out as a 131x64 GROB. */
  scan(into: Uint8Array = new Uint8Array(HEIGHT * ROW_BYTES)): Uint8Array {
    if (!this.isOn) return into;
    const { memory } = this;
    const offset = memory.get(CONTROL) & OFFSET_BITS;
    const skip = ((memory.get(SKIP) & ~1) << 20) >> 20;
    const stride = ROW_NIBBLES + skip + overfetch(offset);
    const lines = memory.get(LINES) & LINES_BITS;
    // Quirk: 0 and 1 act as 63.
    const mainRows = lines <= 1 ? HEIGHT : lines + 1;
    const start = memory.get(START) & ~1;
    const menu = memory.get(MENU) & ~1;
    for (let y = 0; y < HEIGHT; y++) {
      if (y < mainRows) this.fetchRow(into, y, start + y * stride, offset);
      else this.fetchRow(into, y, menu + (y - mainRows) * ROW_NIBBLES, 0);
    }
    return into;
  }

  private fetchRow(into: Uint8Array, y: number, address: number, offset: number): void {
    let pending = this.memory.byteAt(address);
    for (let column = 0; column < ROW_BYTES; column++) {
      const next = this.memory.byteAt(address + 2 * (column + 1));
      into[y * ROW_BYTES + column] = (pending | (next << 8)) >> offset;
      pending = next;
    }
    into[(y + 1) * ROW_BYTES - 1] &= SEEN_IN_LAST_BYTE;
  }

  /** The colour of each share of darkness. Low contrast fades the ink, and high contrast darkens the background. */
  palette(shares: readonly number[] = [0, 1]): number[] {
    const excess = this.isOn ? this.contrast - this.usualContrast : 0;
    const clear = inRange(SHADES - excess);
    const dark = inRange(-excess);
    return shares.map((share) => shade(clear + share * (dark - clear)));
  }

  picture(): Picture {
    return { width: WIDTH, height: HEIGHT, pixels: unpack(this.scan(), WIDTH, HEIGHT), palette: this.palette() };
  }
}

/** From rows of whole bytes, bit 0 leftmost, to one byte a pixel. */
export function unpack(rows: Uint8Array, width: number, height: number): Uint8Array {
  const rowBytes = Math.ceil(width / 8);
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels[y * width + x] = (rows[y * rowBytes + (x >> 3)] >> (x & 7)) & 1;
  }
  return pixels;
}

/** The reverse of `unpack`, for pixels that are 0 or 1. */
export function pack(pixels: Uint8Array, width: number, height: number): Uint8Array {
  const rowBytes = Math.ceil(width / 8);
  const rows = new Uint8Array(rowBytes * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) rows[y * rowBytes + (x >> 3)] |= pixels[y * width + x] << (x & 7);
  }
  return rows;
}
