// The VGA in text modes 03h and 01h: 32 KiB of cells, the font plane, the registers and their ports.
// Left out: graphics modes, cells that are not 16 lines high, panning, the split screen, underlining and the border.
// The font plane is an array of its own, so a program need not map it in.
import { Beam, RETRACE } from './beam';
import { builtInFont } from './fonts/built-in';
import { CP437, encodeCp437 } from './fonts/cp437';
import { type Font, GLYPHS, glyphOf } from './fonts/font';
import * as reg from './registers';

export const ROWS = 25;
export const MEMORY_CELLS = 0x4000;
/** A glyph has room for 32 lines in the font plane. */
export const GLYPH_BYTES = 32;
export const FONT_BYTES: number = GLYPHS * GLYPH_BYTES;
const FONTS = 8;
const DAC_ENTRIES = 64;
const BLANK_CELL = 0x0720;

export interface TextMode {
  readonly columns?: 80 | 40;
  /** The width of a cell. With 8, glyphs that sit side by side join up. */
  readonly dots?: 9 | 8;
  /** Whether bit 7 of an attribute blinks the character, as it does by default, or brightens the background. */
  readonly blink?: boolean;
  /** The built-in font if left out. */
  readonly font?: Font;
}

/** Fonts 0 to 3 are 16 KiB apart in the plane, and 4 to 7 lie between them. */
export function fontAddress(font: number): number {
  return (2 * (font & 3) + (font >> 2)) * FONT_BYTES;
}

/** The BIOS fills the DAC so that bits 2 to 0 of an entry's number give two thirds of a primary, and 5 to 3 one. */
function defaultLevel(at: number): number {
  const bits = Math.floor(at / 3) >> (2 - (at % 3));
  return (bits & 1) * 0x2a + ((bits >> 3) & 1) * 0x15;
}

let defaultDac: Uint8Array | undefined;

export class Vga {
  /** B8000h: a character, then its attribute. */
  readonly memory: Uint8Array = new Uint8Array(2 * MEMORY_CELLS);
  /** The same memory a cell at a time, with the attribute in the high byte. */
  readonly cells: Uint16Array = new Uint16Array(this.memory.buffer);
  readonly fontPlane: Uint8Array = new Uint8Array(FONTS * FONT_BYTES);
  readonly sequencer: Uint8Array = new Uint8Array(8);
  readonly crtc: Uint8Array = new Uint8Array(32);
  readonly attribute: Uint8Array = new Uint8Array(32);
  /** Red, green and blue for each entry, of six bits each. */
  readonly dac: Uint8Array = new Uint8Array(3 * DAC_ENTRIES);
  /** For each font, the Unicode character that stands for each glyph. The lists are frozen, so snapshots share them. */
  readonly standIns: (readonly string[])[] = new Array(FONTS).fill(CP437);
  readonly beam: Beam = new Beam();
  private readonly latches = { start: 0, sequencer: 0, crtc: 0, attribute: 0, dac: 0, awaitsData: false };
  readonly stateful: readonly object[] = [
    this.memory,
    this.fontPlane,
    this.sequencer,
    this.crtc,
    this.attribute,
    this.dac,
    this.standIns,
    this.beam.state,
    this.latches,
  ];

  constructor() {
    this.setMode();
  }

  /** As the BIOS does it: resets the registers, clears the screen and loads font 0. */
  setMode({ columns = 80, dots = 9, blink = true, font = builtInFont() }: TextMode = {}): void {
    this.sequencer.set(reg.MODE_3.sequencer);
    this.crtc.set(reg.MODE_3.crtc);
    this.attribute.set(reg.MODE_3.attribute);
    if (columns === 40) this.crtc.set(reg.MODE_1_TIMINGS);
    this.crtc[reg.ROW_OFFSET] = columns / 2;
    this.sequencer[reg.CLOCKING] = (columns === 40 ? reg.HALF_CLOCK : 0) | (dots === 8 ? reg.EIGHT_DOTS : 0);
    if (!blink) this.attribute[reg.MODE_CONTROL] &= ~reg.BLINK;
    defaultDac ??= this.dac.map((_, at) => defaultLevel(at));
    this.dac.set(defaultDac);
    this.latchStart();
    this.cells.fill(BLANK_CELL);
    this.loadFont(font);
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

  tick(): void {
    this.beam.tick();
    this.latchStart();
  }

  /** Loads all 256 glyphs of one of the eight fonts, with code page 437 as their stand-ins. */
  loadFont(font: Font, number = 0): void {
    const base = fontAddress(number);
    for (let code = 0; code < GLYPHS; code++) this.fontPlane.set(glyphOf(font, code), base + code * GLYPH_BYTES);
    this.standIns[number] = CP437;
  }

  /** `lines` are 16 bytes with bit 7 on the left. `standIn` is the one character that terminals and text show. */
  loadGlyph(code: number, lines: ArrayLike<number>, standIn: string, font = 0): void {
    this.fontPlane.set(lines, fontAddress(font) + code * GLYPH_BYTES);
    // `with` is slow on a frozen list, and spreading is not.
    this.standIns[font] = Object.freeze([...this.standIns[font]].with(code, standIn));
  }

  /** Writes text on page 0, cut off at the right edge. A character that code page 437 lacks becomes `?`. */
  print(column: number, row: number, text: string, attribute: number): void {
    const codes = encodeCp437(text).slice(0, Math.max(0, this.columns - column));
    this.cells.set(
      codes.map((code) => code | (attribute << 8)),
      row * this.columns + column,
    );
  }

  /** Shows the cursor on page 0. */
  showCursor(column: number, row: number): void {
    this.setAddress(reg.CURSOR_ADDRESS, row * this.columns + column);
    this.crtc[reg.CURSOR_FIRST_LINE] &= ~reg.CURSOR_HIDDEN;
  }

  hideCursor(): void {
    this.crtc[reg.CURSOR_FIRST_LINE] |= reg.CURSOR_HIDDEN;
  }

  /** There are 8 pages of 80 columns, or 16 of 40. */
  showPage(page: number): void {
    this.setAddress(reg.START_ADDRESS, page * (this.columns === 80 ? 2048 : 1024));
  }

  writePort(port: number, value: number): void {
    const { latches } = this;
    if (port === reg.SEQUENCER_PORT) latches.sequencer = value % this.sequencer.length;
    else if (port === reg.SEQUENCER_PORT + 1) this.sequencer[latches.sequencer] = value;
    else if (port === reg.CRTC_PORT) latches.crtc = value % this.crtc.length;
    else if (port === reg.CRTC_PORT + 1) this.crtc[latches.crtc] = value;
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
    if (port !== reg.STATUS_PORT) return 0xff;
    latches.awaitsData = false;
    const status = this.beam.status();
    if (status & RETRACE) this.latchStart();
    return status;
  }

  private latchStart(): void {
    this.latches.start = this.address(reg.START_ADDRESS);
  }

  private address(register: number): number {
    return ((this.crtc[register] << 8) | this.crtc[register + 1]) % MEMORY_CELLS;
  }

  private setAddress(register: number, cell: number): void {
    this.crtc.set([cell >> 8, cell], register);
  }
}
