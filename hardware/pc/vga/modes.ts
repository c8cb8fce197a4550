// The video BIOS's modes, and what it loads into the registers for each.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import type { FontHeight } from '../fonts/font';
import { levelsOf, type PaletteName } from './palettes';
import * as reg from './registers';
import type { Vga } from './vga';

/** How memory is laid out: in cells; in the CGA's two banks, with 2 bits a pixel or 1; in planes; or a byte a pixel. */
export type Kind = 'text' | 'cga4' | 'cga2' | 'planar' | 'linear';
/** The picture's. The beam draws each of 200 twice. */
export type Lines = 200 | 350 | 400 | 480;

export interface Mode {
  readonly kind: Kind;
  readonly columns: 40 | 80;
  readonly lines: Lines;
  /** 0 in a monochrome mode, as the BIOS reports it. */
  readonly colours: number;
  readonly pages: number;
  readonly pageBytes: number;
}

// biome-ignore format: a row a mode
export const MODES: Readonly<Partial<Record<number, Mode>>> = {
  0x00: { kind: 'text',   columns: 40, lines: 400, colours: 16,  pages: 8, pageBytes: 0x0800 },
  0x01: { kind: 'text',   columns: 40, lines: 400, colours: 16,  pages: 8, pageBytes: 0x0800 },
  0x02: { kind: 'text',   columns: 80, lines: 400, colours: 16,  pages: 8, pageBytes: 0x1000 },
  0x03: { kind: 'text',   columns: 80, lines: 400, colours: 16,  pages: 8, pageBytes: 0x1000 },
  0x04: { kind: 'cga4',   columns: 40, lines: 200, colours: 4,   pages: 1, pageBytes: 0x4000 },
  0x05: { kind: 'cga4',   columns: 40, lines: 200, colours: 4,   pages: 1, pageBytes: 0x4000 },
  0x06: { kind: 'cga2',   columns: 80, lines: 200, colours: 2,   pages: 1, pageBytes: 0x4000 },
  0x07: { kind: 'text',   columns: 80, lines: 400, colours: 0,   pages: 8, pageBytes: 0x1000 },
  0x0d: { kind: 'planar', columns: 40, lines: 200, colours: 16,  pages: 8, pageBytes: 0x2000 },
  0x0e: { kind: 'planar', columns: 80, lines: 200, colours: 16,  pages: 4, pageBytes: 0x4000 },
  0x0f: { kind: 'planar', columns: 80, lines: 350, colours: 0,   pages: 2, pageBytes: 0x8000 },
  0x10: { kind: 'planar', columns: 80, lines: 350, colours: 16,  pages: 2, pageBytes: 0x8000 },
  0x11: { kind: 'planar', columns: 80, lines: 480, colours: 2,   pages: 1, pageBytes: 0xa000 },
  0x12: { kind: 'planar', columns: 80, lines: 480, colours: 16,  pages: 1, pageBytes: 0xa000 },
  0x13: { kind: 'linear', columns: 40, lines: 200, colours: 256, pages: 1, pageBytes: 0x2000 },
};

export const USUAL_MODE: Mode = MODES[3] as Mode;

export const isMonochrome = ({ colours }: Mode): boolean => colours === 0;

/** What depends on the lines: the font, the sync polarities, and CRTC 06h, 07h, 10h to 12h, 15h and 16h. */
const VERTICAL = {
  200: { cellHeight: 8, polarity: 0x40, total: [0xbf, 0x1f], retrace: [0x9c, 0x8e, 0x8f], blanking: [0x96, 0xb9] },
  350: { cellHeight: 14, polarity: 0x80, total: [0xbf, 0x1f], retrace: [0x83, 0x85, 0x5d], blanking: [0x63, 0xba] },
  400: { cellHeight: 16, polarity: 0x40, total: [0xbf, 0x1f], retrace: [0x9c, 0x8e, 0x8f], blanking: [0x96, 0xb9] },
  480: { cellHeight: 16, polarity: 0xc0, total: [0x0b, 0x3e], retrace: [0xea, 0x8c, 0xdf], blanking: [0xe7, 0x04] },
};

export const cellHeightOf = ({ lines }: Mode): FontHeight => VERTICAL[lines].cellHeight as FontHeight;

/** The polarities of the sync pulses tell a monitor how many lines there are. */
export function linesOnShow({ crtc, controller }: Vga): Lines {
  const lines = ([400, 400, 350, 480] as const)[controller.miscellaneous >> 6];
  return lines === 400 && crtc[reg.MAXIMUM_SCAN_LINE] & reg.SCAN_DOUBLING ? 200 : lines;
}

/** What depends on the kind: sequencer 02h and 04h, graphics 05h to 07h, CRTC 17h, and attribute 10h. */
const ADDRESSING = {
  text: { mapMask: 0x03, memoryMode: 0x02, graphics: [0x10, 0x0e, 0x00], crtcMode: 0xa3, modeControl: 0x08 },
  cga4: { mapMask: 0x03, memoryMode: 0x02, graphics: [0x30, 0x0f, 0x00], crtcMode: 0xa2, modeControl: 0x01 },
  cga2: { mapMask: 0x01, memoryMode: 0x06, graphics: [0x00, 0x0d, 0x00], crtcMode: 0xc2, modeControl: 0x01 },
  planar: { mapMask: 0x0f, memoryMode: 0x06, graphics: [0x00, 0x05, 0x0f], crtcMode: 0xe3, modeControl: 0x01 },
  linear: { mapMask: 0x0f, memoryMode: 0x0e, graphics: [0x40, 0x05, 0x0f], crtcMode: 0xa3, modeControl: 0x41 },
};

/** CRTC 00h to 05h. */
const HORIZONTAL = {
  text: { 40: [0x2d, 0x27, 0x28, 0x90, 0x2b, 0xa0], 80: [0x5f, 0x4f, 0x50, 0x82, 0x55, 0x81] },
  graphics: { 40: [0x2d, 0x27, 0x28, 0x90, 0x2b, 0x80], 80: [0x5f, 0x4f, 0x50, 0x82, 0x54, 0x80] },
};

const HIGH_PAGE = 0x20;
const CLOCK_28_MHZ = 0x04;
const MONOCHROME_TEXT_MAP = 0x0a;
const MONOCHROME_EMULATION = 0x02;
const LINE_COMPARE_BIT_9 = 0x40;
const NO_UNDERLINE = 0x1f;
const UNPANNED_NINE_DOTS = 8;

const hasNineDots = (mode: Mode): boolean => mode.kind === 'text' && (mode.lines === 400 || isMonochrome(mode));
/** In 256 colours a character clock has only four pixels. */
const clocksAcross = ({ kind, columns }: Mode): 40 | 80 => (kind === 'linear' ? 80 : columns);

/** The lines of the cursor that the BIOS starts with. */
export const usualCursor = (cellHeight: number): number[] =>
  cellHeight < 14 ? [cellHeight - 2, cellHeight - 1] : [cellHeight - 3, cellHeight - 2];

function underlineLocation(mode: Mode): number {
  if (mode.kind === 'text') return isMonochrome(mode) ? cellHeightOf(mode) - 1 : NO_UNDERLINE;
  if (mode.kind === 'linear') return reg.DOUBLEWORD_MODE;
  return mode.lines === 350 ? 0x0f : 0;
}

function loadCrtc({ crtc }: Vga, mode: Mode): void {
  const { kind, lines } = mode;
  const { cellHeight, total, retrace, blanking } = VERTICAL[lines];
  const rowScans = { text: cellHeight, cga4: 2, cga2: 2, planar: 1, linear: 2 }[kind];
  const doubling = lines === 200 && kind !== 'linear' ? reg.SCAN_DOUBLING : 0;
  crtc.fill(0);
  crtc.set(HORIZONTAL[kind === 'text' ? 'text' : 'graphics'][clocksAcross(mode)]);
  crtc.set(total, reg.VERTICAL_TOTAL);
  crtc[reg.MAXIMUM_SCAN_LINE] = doubling | LINE_COMPARE_BIT_9 | (rowScans - 1);
  if (kind === 'text') crtc.set(usualCursor(cellHeight), reg.CURSOR_FIRST_LINE);
  crtc.set(retrace, reg.VERTICAL_RETRACE_START);
  crtc[reg.ROW_OFFSET] = clocksAcross(mode) / 2;
  crtc[reg.UNDERLINE_LOCATION] = underlineLocation(mode);
  crtc.set(blanking, reg.VERTICAL_BLANKING_START);
  crtc[reg.CRTC_MODE] = ADDRESSING[kind].crtcMode;
  crtc[reg.LINE_COMPARE] = 0xff;
}

/** Everything but the colours and the planes. */
export function loadRegisters(vga: Vga, mode: Mode): void {
  const { kind } = mode;
  const { mapMask, memoryMode, graphics, modeControl } = ADDRESSING[kind];
  const isNine = hasNineDots(mode);
  const isMono = isMonochrome(mode);
  const clocking = (isNine ? 0 : reg.EIGHT_DOTS) | (clocksAcross(mode) === 40 ? reg.HALF_CLOCK : 0);
  const wiring = HIGH_PAGE | reg.RAM_ENABLE | (isNine ? CLOCK_28_MHZ : 0) | (isMono ? 0 : reg.COLOUR_PORTS);
  vga.controller.miscellaneous = VERTICAL[mode.lines].polarity | wiring;
  vga.sequencer.set([0x03, clocking, mapMask, 0, memoryMode]);
  vga.graphics.set([0, 0, 0, 0, 0, ...graphics, 0xff]);
  if (isMono && kind === 'text') vga.graphics[reg.MEMORY_MAP] = MONOCHROME_TEXT_MAP;
  loadCrtc(vga, mode);
  vga.kernel.latchStartAddress();
  const control = modeControl | (isNine ? reg.LINE_GRAPHICS : 0) | (isMono ? MONOCHROME_EMULATION | reg.BLINK : 0);
  const planes = { text: 0x0f, cga4: 0x03, cga2: 0x01, planar: isMono ? 0x05 : 0x0f, linear: 0x0f }[kind];
  vga.attribute.set([control, 0, planes, isNine ? UNPANNED_NINE_DOTS : 0, 0], reg.MODE_CONTROL);
  vga.controller.awaitsData = 0;
}

const blackAnd = (entry: number): number[] => [0, ...new Array(reg.COLOURS - 1).fill(entry)];

/** The palette registers, and the colours that they pick from. */
// biome-ignore format: a row a palette
function coloursOf(mode: Mode): [number[], PaletteName] {
  const { kind, lines, colours } = mode;
  if (kind === 'linear') return [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 'vga'];
  if (kind === 'cga4') return [[0, 0x13, 0x15, 0x17, 2, 4, 6, 7, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17], 'cga'];
  if (kind === 'cga2') return [blackAnd(0x17), 'cga'];
  if (colours === 2) return [blackAnd(0x3f), 'ega'];
  if (isMonochrome(mode) && kind === 'text') return [[0, 8, 8, 8, 8, 8, 8, 8, 0x10, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18, 0x18], 'monochrome'];
  if (isMonochrome(mode)) return [[0, 8, 0, 0, 0x18, 0x18, 0, 0, 0, 8, 0, 0, 0, 0x18, 0, 0], 'monochrome'];
  if (lines === 200) return [[0, 1, 2, 3, 4, 5, 6, 7, 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17], 'cga'];
  return [[0, 1, 2, 3, 4, 5, 0x14, 7, 0x38, 0x39, 0x3a, 0x3b, 0x3c, 0x3d, 0x3e, 0x3f], 'ega'];
}

export function loadColours(vga: Vga, mode: Mode): void {
  const [entries, palette] = coloursOf(mode);
  vga.attribute.set(entries);
  vga.dac.set(levelsOf(palette));
  vga.controller.pelMask = 0xff;
}
