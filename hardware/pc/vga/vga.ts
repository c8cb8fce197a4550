// The VGA in text modes 03h and 01h: 32 KiB of cells, the font plane, the registers and their ports.
// Left out: graphics modes, cells that are not 16 lines high, panning, the split screen, underlining, the border, and
// the DAC's entries from 64 up. The font plane is an array of its own, which the board maps in for a processor.

import { CP437 } from '../fonts/cp437';
import { GLYPHS } from '../fonts/font';
import { Beam, RETRACE } from './beam';
import * as reg from './registers';

export const ROWS = 25;
export const MEMORY_CELLS = 0x4000;
/** A glyph has room for 32 lines in the font plane. */
export const GLYPH_BYTES = 32;
export const FONT_BYTES: number = GLYPHS * GLYPH_BYTES;
const FONTS = 8;
const DAC_ENTRIES = 64;
const COLOUR_AT_28_MHZ = 0x67;

/** Fonts 0 to 3 are 16 KiB apart in the plane, and 4 to 7 lie between them. */
export function fontAddress(font: number): number {
  return (2 * (font & 3) + (font >> 2)) * FONT_BYTES;
}

export class Vga {
  /** The text memory a cell at a time, with the attribute in the high byte. */
  readonly cells: Uint16Array;
  readonly fontPlane: Uint8Array = new Uint8Array(FONTS * FONT_BYTES);
  readonly sequencer: Uint8Array = new Uint8Array(8);
  readonly graphics: Uint8Array = new Uint8Array(16);
  readonly crtc: Uint8Array = new Uint8Array(32);
  readonly attribute: Uint8Array = new Uint8Array(32);
  /** Red, green and blue for each entry, of six bits each. */
  readonly dac: Uint8Array = new Uint8Array(3 * DAC_ENTRIES);
  /** For each font, the Unicode character that stands for each glyph. The lists are frozen, so snapshots share them. */
  readonly standIns: (readonly string[])[] = new Array(FONTS).fill(CP437);
  readonly beam: Beam = new Beam();
  private readonly latches = {
    start: 0,
    sequencer: 0,
    graphics: 0,
    crtc: 0,
    attribute: 0,
    dac: 0,
    dacRead: 0,
    awaitsData: false,
  };
  /** Without the text memory: its owner lists that in its own state. */
  readonly stateful: readonly object[] = [
    this.fontPlane,
    this.sequencer,
    this.graphics,
    this.crtc,
    this.attribute,
    this.dac,
    this.standIns,
    this.beam.state,
    this.latches,
  ];

  /** `memory` is B8000h: a character, then its attribute. A processor's kernel hands in a view of its own. */
  constructor(readonly memory: Uint8Array) {
    this.cells = new Uint16Array(memory.buffer, memory.byteOffset, MEMORY_CELLS);
  }

  get columns(): number {
    return this.sequencer[reg.CLOCKING] & reg.HALF_CLOCK ? 40 : 80;
  }

  /** The first cell on show. A new start address is taken up at the next vertical retrace. */
  get start(): number {
    return this.latches.start;
  }

  get cursorAddress(): number {
    return this.address(reg.CURSOR_ADDRESS);
  }

  advance(clocks: number): void {
    if (this.beam.advance(clocks)) this.latchStart();
  }

  writePort(port: number, value: number): void {
    const { latches } = this;
    if (port === reg.SEQUENCER_PORT) latches.sequencer = value % this.sequencer.length;
    else if (port === reg.SEQUENCER_PORT + 1) this.sequencer[latches.sequencer] = value;
    else if (port === reg.CRTC_PORT) latches.crtc = value % this.crtc.length;
    else if (port === reg.CRTC_PORT + 1) this.crtc[latches.crtc] = value;
    else if (port === reg.GRAPHICS_PORT) latches.graphics = value % this.graphics.length;
    else if (port === reg.GRAPHICS_PORT + 1) this.graphics[latches.graphics] = value;
    else if (port === reg.DAC_READ_PORT) latches.dacRead = 3 * value;
    else if (port === reg.DAC_PORT) latches.dac = 3 * value;
    else if (port === reg.DAC_PORT + 1) this.dac[latches.dac++] = value & 0x3f;
    else if (port === reg.ATTRIBUTE_PORT) {
      if (latches.awaitsData) this.attribute[latches.attribute] = value;
      else latches.attribute = value % this.attribute.length;
      latches.awaitsData = !latches.awaitsData;
    }
  }

  readPort(port: number): number {
    const { latches } = this;
    if (port === reg.SEQUENCER_PORT + 1) return this.sequencer[latches.sequencer];
    if (port === reg.CRTC_PORT + 1) return this.crtc[latches.crtc];
    if (port === reg.ATTRIBUTE_PORT + 1) return this.attribute[latches.attribute];
    if (port === reg.GRAPHICS_PORT + 1) return this.graphics[latches.graphics];
    if (port === reg.DAC_PORT + 1) return this.dac[latches.dacRead++] ?? 0;
    if (port === reg.SEQUENCER_PORT) return latches.sequencer;
    if (port === reg.CRTC_PORT) return latches.crtc;
    if (port === reg.MISCELLANEOUS_PORT) return COLOUR_AT_28_MHZ;
    if (port !== reg.STATUS_PORT) return 0xff;
    latches.awaitsData = false;
    const status = this.beam.status();
    if (status & RETRACE) this.latchStart();
    return status;
  }

  protected latchStart(): void {
    this.latches.start = this.address(reg.START_ADDRESS);
  }

  private address(register: number): number {
    return ((this.crtc[register] << 8) | this.crtc[register + 1]) % MEMORY_CELLS;
  }
}
