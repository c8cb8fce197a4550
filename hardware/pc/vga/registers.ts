// The VGA's ports, registers and bits, by IBM's names. This file is both TypeScript and AssemblyScript.

export const FIRST_PORT = 0x3b0;
export const LAST_PORT = 0x3df;
export const ATTRIBUTE_PORT = 0x3c0;
export const MISCELLANEOUS_WRITE_PORT = 0x3c2;
export const SEQUENCER_PORT = 0x3c4;
export const PEL_MASK_PORT = 0x3c6;
export const DAC_READ_PORT = 0x3c7;
export const DAC_PORT = 0x3c8;
export const FEATURE_READ_PORT = 0x3ca;
export const MISCELLANEOUS_READ_PORT = 0x3cc;
export const GRAPHICS_PORT = 0x3ce;
export const CRTC_PORT = 0x3d4;
export const STATUS_PORT = 0x3da;
/** In a monochrome mode, the CRT controller and the status are at 3Bxh instead. */
export const MONOCHROME_CRTC_PORT = 0x3b4;

// Miscellaneous output.
export const COLOUR_PORTS = 0x01;
export const RAM_ENABLE = 0x02;

// Input status 1.
export const BLANKING = 0x01;
export const RETRACE = 0x08;

// The sequencer.
export const SEQUENCER_REGISTERS = 5;
export const CLOCKING = 0x01;
export const EIGHT_DOTS = 0x01;
export const HALF_CLOCK = 0x08;
export const SCREEN_OFF = 0x20;
export const MAP_MASK = 0x02;
export const FONT_SELECT = 0x03;
export const MEMORY_MODE = 0x04;
export const SEQUENTIAL = 0x04;
export const CHAIN_4 = 0x08;

// The graphics controller.
export const GRAPHICS_REGISTERS = 9;
export const SET_RESET = 0x00;
export const ENABLE_SET_RESET = 0x01;
export const COLOUR_COMPARE = 0x02;
export const DATA_ROTATE = 0x03;
export const READ_MAP_SELECT = 0x04;
export const GRAPHICS_MODE = 0x05;
export const READ_MODE_1 = 0x08;
export const HOST_ODD_EVEN = 0x10;
export const INTERLEAVED_SHIFT = 0x20;
export const SHIFT_256 = 0x40;
export const MEMORY_MAP = 0x06;
/** Bit 0 here, and of the attribute controller's `MODE_CONTROL`. */
export const GRAPHICS = 0x01;
export const CHAIN_ODD_EVEN = 0x02;
export const COLOUR_DONT_CARE = 0x07;
export const BIT_MASK = 0x08;

// The CRT controller. An address has its high byte first.
export const CRTC_REGISTERS = 25;
export const HORIZONTAL_DISPLAY_END = 0x01;
export const VERTICAL_TOTAL = 0x06;
export const OVERFLOW = 0x07;
export const PRESET_ROW_SCAN = 0x08;
export const MAXIMUM_SCAN_LINE = 0x09;
export const SCAN_DOUBLING = 0x80;
export const CURSOR_FIRST_LINE = 0x0a;
export const CURSOR_HIDDEN = 0x20;
export const CURSOR_LAST_LINE = 0x0b;
export const START_ADDRESS = 0x0c;
export const CURSOR_ADDRESS = 0x0e;
export const VERTICAL_RETRACE_START = 0x10;
export const VERTICAL_RETRACE_END = 0x11;
export const PROTECT = 0x80;
export const VERTICAL_DISPLAY_END = 0x12;
/** Half the addresses from one row to the next. */
export const ROW_OFFSET = 0x13;
export const UNDERLINE_LOCATION = 0x14;
export const DOUBLEWORD_MODE = 0x40;
export const VERTICAL_BLANKING_START = 0x15;
export const CRTC_MODE = 0x17;
/** While one of these is clear, a bit of the row scan stands in for address bit 13 or 14, as the CGA's banks need. */
export const KEEPS_BITS_13_AND_14 = 0x03;
export const BYTE_MODE = 0x40;
export const LINE_COMPARE = 0x18;
/** The bits that count lines within a cell, in each register that does. */
export const ROW_SCAN_BITS = 0x1f;

// The attribute controller. Registers 00h to 0Fh pick each colour's DAC entry.
export const ATTRIBUTE_REGISTERS = 21;
export const COLOURS = 16;
export const MODE_CONTROL = 0x10;
export const LINE_GRAPHICS = 0x04;
export const BLINK = 0x08;
export const SPLIT_STAYS_UNPANNED = 0x20;
/** With it, `COLOUR_SELECT` gives bits 5 and 4 of each entry as well as bits 7 and 6. */
export const SIXTEEN_PAGES = 0x80;
export const BORDER_COLOUR = 0x11;
export const COLOUR_PLANE_ENABLE = 0x12;
export const PEL_PANNING = 0x13;
export const COLOUR_SELECT = 0x14;

// The DAC.
export const DAC_ENTRIES = 256;
export const LEVEL_BITS = 0x3f;
