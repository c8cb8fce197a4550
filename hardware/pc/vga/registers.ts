// The VGA's ports, and the registers and bits that matter in text mode.

export const ATTRIBUTE_PORT = 0x3c0;
export const SEQUENCER_PORT = 0x3c4;
export const DAC_READ_PORT = 0x3c7;
export const DAC_PORT = 0x3c8;
export const MISCELLANEOUS_PORT = 0x3cc;
export const GRAPHICS_PORT = 0x3ce;
export const CRTC_PORT = 0x3d4;
export const STATUS_PORT = 0x3da;

// The sequencer.
export const CLOCKING = 0x01;
export const EIGHT_DOTS = 0x01;
export const HALF_CLOCK = 0x08;
export const PLANE_MASK = 0x02;
export const FONT_SELECT = 0x03;

// The graphics controller.
export const MEMORY_MAP = 0x06;
export const GRAPHICS_MODE = 0x01;
/** Set if the VGA answers at B0000h or B8000h, and clear if at A0000h. */
export const UPPER_WINDOW = 0x08;

// The CRT controller. An address has its high byte first.
export const LAST_GLYPH_LINE = 0x09;
export const CURSOR_FIRST_LINE = 0x0a;
export const CURSOR_HIDDEN = 0x20;
export const CURSOR_LAST_LINE = 0x0b;
export const START_ADDRESS = 0x0c;
export const CURSOR_ADDRESS = 0x0e;
/** Half the cells from one row to the next. */
export const ROW_OFFSET = 0x13;

// The attribute controller. Registers 00h to 0Fh pick each colour's DAC entry.
export const MODE_CONTROL = 0x10;
export const LINE_GRAPHICS = 0x04;
export const BLINK = 0x08;
export const BORDER_COLOUR = 0x11;

/** What the BIOS loads for mode 03h. */
export const MODE_3: Readonly<Record<'sequencer' | 'graphics' | 'crtc' | 'attribute', readonly number[]>> = {
  sequencer: [0x03, 0x00, 0x03, 0x00, 0x02],
  graphics: [0x00, 0x00, 0x00, 0x00, 0x00, 0x10, 0x0e, 0x00, 0xff],
  crtc: [
    0x5f, 0x4f, 0x50, 0x82, 0x55, 0x81, 0xbf, 0x1f, 0x00, 0x4f, 0x0d, 0x0e, 0x00, 0x00, 0x00, 0x00, 0x9c, 0x8e, 0x8f,
    0x28, 0x1f, 0x96, 0xb9, 0xa3, 0xff,
  ],
  attribute: [0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3a, 0x3b, 0x3c, 0x3d, 0x3e, 0x3f, 0x0c, 0x00, 0x0f, 0x08],
};

/** Mode 01h has these horizontal timings instead, from CRTC 00h. */
export const MODE_1_TIMINGS: readonly number[] = [0x2d, 0x27, 0x28, 0x90, 0x2b, 0xa0];
