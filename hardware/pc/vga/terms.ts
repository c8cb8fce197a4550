// What the VGA's kernel shares with its wrapper. This file is both TypeScript and AssemblyScript.

export const PLANE_BYTES = 0x10000;
/** A glyph has room for 32 lines in plane 2. */
export const GLYPH_BYTES = 32;
/** No register makes a picture larger. */
export const WIDEST_PICTURE = 800;
export const TALLEST_PICTURE = 600;

/** Where things are in the kernel's memory. The 8086's kernel, which has this one in it, leaves these free. */
export enum VgaArea {
  Sequencer = 0x9000,
  Graphics = 0x9010,
  Crtc = 0x9020,
  Attribute = 0x9040,
  Dac = 0x9060,
  Controller = 0x9360,
  EndOfRegisters = 0x9400,
  /**
   * Planes 0 and 1 lie in pairs of bytes: first those at even offsets, then those at odd ones. Text uses only the
   * former, so it is one array of cells, and the fonts in plane 2 are one array too.
   */
  Planes = 0x10000,
  Plane2 = 0x30000,
  Plane3 = 0x40000,
  /** From here on is what the last scan made, which is no part of the state. */
  Pixels = 0x50000,
  Glyphs = 0xd0000,
  Foreground = 0xf0000,
  Background = 0x100000,
  End = 0x110000,
}

/** How the planes' bytes become dots. */
export enum Shift {
  Text,
  /** A bit from each plane. */
  Planar,
  /** Two bits from one byte, as on the CGA. */
  Interleaved,
  /** A byte from each plane in turn. */
  Bytes,
}
