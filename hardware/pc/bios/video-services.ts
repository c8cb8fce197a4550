// INT 10h in the colour text modes. An unknown function leaves the registers unchanged, which tells a program that
// probes for VESA, DESQview or the like that it is absent.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import { hex } from '../../rig/base/text';
import { TEXT_MEMORY } from '../boards/vga-adapter';
import { type Font, GLYPH_LINES } from '../fonts/font';
import * as reg from '../vga/registers';
import type { TextScreen } from '../vga/text-screen';
import { MEMORY_CELLS, ROWS } from '../vga/vga';
import { addressOf } from '../x86/memory';
import { BDA } from './data-area';
import type { Firmware } from './firmware';
import { Pages } from './pages';
import { serveFonts } from './video-fonts';
import { PALETTE_CALLS } from './video-palette';

const KEEPS_MEMORY = 0x80;
const MONOCHROME_MODE = 7;
const USUAL_CURSOR = 0x0607;
/** In the byte at 0040:0087. */
const HAS_256_KB = 0x60;
const TAKES_CURSOR_LITERALLY = 0x01;
/** The BDA's copies of the CGA's mode control register, by mode, and of its colour select register. */
const CGA_MODE_CONTROLS = [0x2c, 0x28, 0x2d, 0x29];
const CGA_COLOURS = 0x30;
const ENHANCED_COLOUR_DISPLAY = 0x09;
const ACTIVE_WITH_400_LINES = 0x51;
const VGA_WITH_COLOUR = 0x08;
const CLOCKS_A_CELL = 4;
/** The offsets in function 1Bh's table of state information. */
const STATE = {
  bdaCopy: 0x04,
  rows: 0x22,
  glyphLines: 0x23,
  display: 0x25,
  colours: 0x27,
  pages: 0x29,
  scanLines: 0x2a,
  flags: 0x2d,
  memory: 0x31,
  bytes: 64,
} as const;
const STATE_FLAG = { allModes: 0x01, cursorEmulation: 0x10, blinking: 0x20 } as const;
/** The codes by which functions 12h and 1Bh report these. */
const CODE = { lines400: 2, memory256Kb: 3 } as const;
/** Function 12h's subfunctions, by BL. */
const ALTERNATE = { getEgaInformation: 0x10, firstSwitch: 0x30, cursorEmulation: 0x34, lastSwitch: 0x36 } as const;
const VESA_SET_MODE = 0x4f02;

/** Programs give the cursor's lines as if cells were 8 lines high, as the CGA's were. */
function scaledCursor(first: number, last: number): [number, number] {
  if (first > last || last > 7 || last <= 3) return [first, last];
  if (first + 2 >= last) return [GLYPH_LINES - 2 - (last - first), GLYPH_LINES - 2];
  return [first <= 2 ? first : GLYPH_LINES / 2, GLYPH_LINES - 1];
}

export class VideoServices {
  readonly pages: Pages;

  /** By AH. */
  private readonly calls: Readonly<Record<number, () => void>> = {
    0x00: () => this.setMode(this.firmware.registers.al),
    0x01: () => this.setCursorShape(this.firmware.registers.cx),
    0x02: () => this.moveCursor(),
    0x03: () => this.getCursor(),
    0x04: () => this.readLightPen(),
    0x05: () => this.pages.show(this.firmware.registers.al),
    0x06: () => this.scroll(1),
    0x07: () => this.scroll(-1),
    0x08: () => this.readCell(),
    0x09: () => this.writeCells(this.firmware.registers.bl),
    0x0a: () => this.writeCells(),
    0x0e: () => this.pages.type(this.pages.shown, this.firmware.registers.al),
    0x0f: () => this.getMode(),
    0x10: () => PALETTE_CALLS[this.firmware.registers.al]?.(this.vga, this.firmware),
    0x11: () => serveFonts(this.vga, this.firmware, this.font),
    0x12: () => this.alternateSelect(),
    0x13: () => this.writeString(),
    0x1a: () => this.displayCombination(),
    0x1b: () => this.getStateInformation(),
  };

  constructor(
    private readonly vga: TextScreen,
    private readonly firmware: Firmware,
    private readonly font: Font,
  ) {
    this.pages = new Pages(vga, firmware.memory);
    this.setMode(3);
    firmware.handle(0x10, () => {
      if (firmware.registers.ax === VESA_SET_MODE)
        firmware.refuse('a VESA graphics mode is not simulated; only text modes are');
      this.calls[firmware.registers.ah]?.();
    });
  }

  /** Ends a call that changes nothing but these registers. */
  private answer(values: Partial<Firmware['registers']>): void {
    Object.assign(this.firmware.registers, values);
    this.firmware.noteNoSideEffect();
  }

  private setMode(request: number): void {
    const { firmware, vga } = this;
    const { memory } = firmware;
    const mode = request & ~KEEPS_MEMORY;
    if (mode > 3) {
      const kind = mode === MONOCHROME_MODE ? 'monochrome' : 'graphics';
      firmware.refuse(`${kind} mode ${hex(mode)}h is not simulated; only the text modes 0 to 3 are`);
    }
    const text = memory.writable(TEXT_MEMORY, 2 * MEMORY_CELLS);
    const kept = request & KEEPS_MEMORY ? text.slice() : [];
    const columns = mode < 2 ? 40 : 80;
    vga.setMode({ columns, font: this.font });
    text.set(kept);
    memory.writable(BDA.pageStart, BDA.crtcPort - BDA.pageStart).fill(0);
    memory.setByte(BDA.videoMode, mode);
    memory.setWord(BDA.columns, columns);
    memory.setWord(BDA.pageBytes, 2 * vga.cellsAPage);
    memory.setWord(BDA.cursorShape, USUAL_CURSOR);
    memory.setWord(BDA.crtcPort, reg.CRTC_PORT);
    memory.setByte(BDA.modeControl, CGA_MODE_CONTROLS[mode]);
    memory.setByte(BDA.borderColour, CGA_COLOURS);
    memory.setByte(BDA.lastRow, ROWS - 1);
    memory.setWord(BDA.glyphLines, GLYPH_LINES);
    memory.setByte(BDA.videoControl, HAS_256_KB | (request & KEEPS_MEMORY));
    memory.setByte(BDA.videoSwitches, ENHANCED_COLOUR_DISPLAY);
    memory.setByte(BDA.vgaFlags, ACTIVE_WITH_400_LINES);
  }

  private getMode(): void {
    const { memory } = this.firmware;
    const al = memory.byte(BDA.videoMode) | (memory.byte(BDA.videoControl) & KEEPS_MEMORY);
    this.answer({ al, ah: memory.byte(BDA.columns), bh: this.pages.shown });
  }

  private setCursorShape(shape: number): void {
    const { memory } = this.firmware;
    const first = (shape >> 8) & 0x3f;
    const last = shape & 0x1f;
    const isLiteral = memory.byte(BDA.videoControl) & TAKES_CURSOR_LITERALLY;
    memory.setWord(BDA.cursorShape, shape);
    this.vga.crtc.set(isLiteral ? [first, last] : scaledCursor(first, last), reg.CURSOR_FIRST_LINE);
  }

  private moveCursor(): void {
    const { bh, dx } = this.firmware.registers;
    const before = this.vga.cursorAddress;
    this.pages.moveCursor(bh, dx);
    if (this.vga.cursorAddress === before) this.firmware.noteNoSideEffect();
  }

  private getCursor(): void {
    this.answer({ dx: this.pages.cursor(this.firmware.registers.bh), cx: this.firmware.memory.word(BDA.cursorShape) });
  }

  /** There is none, so it is never triggered. */
  private readLightPen(): void {
    this.answer({ ah: 0 });
  }

  private readCell(): void {
    this.answer({ ax: this.pages.read(this.firmware.registers.bh) });
  }

  /** AL is 0 to get the code. Setting it is accepted, and does nothing. */
  private displayCombination(): void {
    this.answer(this.firmware.registers.al === 0 ? { al: 0x1a, bx: VGA_WITH_COLOUR } : { al: 0x1a });
  }

  private scroll(direction: number): void {
    const { al, bh, ch, cl, dh, dl } = this.firmware.registers;
    this.pages.scroll(this.pages.shown, { top: ch, left: cl, bottom: dh, right: dl }, direction * al, bh);
    this.firmware.spend(CLOCKS_A_CELL * this.vga.columns);
  }

  private writeCells(attribute?: number): void {
    const { al, bh, cx } = this.firmware.registers;
    this.pages.write(bh, al, attribute, cx);
    this.firmware.spend(CLOCKS_A_CELL * cx);
  }

  private writeString(): void {
    const { pages, firmware } = this;
    const { al, bh, bl, cx, dx, es, bp } = firmware.registers;
    const movesCursor = al & 1;
    const hasAttributes = al & 2;
    const before = pages.cursor(bh);
    const byteAt = (at: number): number => firmware.memory.byte(addressOf(es, (bp + at) & 0xffff));
    pages.moveCursor(bh, dx);
    for (let at = 0; at < cx; at++) {
      if (hasAttributes) pages.type(bh, byteAt(2 * at), byteAt(2 * at + 1));
      else pages.type(bh, byteAt(at), bl);
    }
    if (!movesCursor) pages.moveCursor(bh, before);
    firmware.spend(4 * CLOCKS_A_CELL * cx);
  }

  /** By BL. The other switches are accepted, and change nothing that is simulated. */
  private alternateSelect(): void {
    const { registers, memory } = this.firmware;
    const { al, bl } = registers;
    const control = memory.byte(BDA.videoControl) & ~TAKES_CURSOR_LITERALLY;
    if (bl === ALTERNATE.getEgaInformation) this.answer({ bx: CODE.memory256Kb, cx: memory.byte(BDA.videoSwitches) });
    if (bl === ALTERNATE.cursorEmulation) memory.setByte(BDA.videoControl, control | (al & TAKES_CURSOR_LITERALLY));
    if (bl >= ALTERNATE.firstSwitch && bl <= ALTERNATE.lastSwitch) registers.al = 0x12;
  }

  private getStateInformation(): void {
    const { registers, memory } = this.firmware;
    const state = new Uint8Array(STATE.bytes);
    const blinking = this.vga.attribute[reg.MODE_CONTROL] & reg.BLINK ? STATE_FLAG.blinking : 0;
    state.set(memory.read(BDA.videoMode, BDA.borderColour - BDA.videoMode + 1), STATE.bdaCopy);
    state[STATE.rows] = ROWS;
    state[STATE.glyphLines] = GLYPH_LINES;
    state[STATE.display] = VGA_WITH_COLOUR;
    state[STATE.colours] = 16;
    state[STATE.pages] = 8;
    state[STATE.scanLines] = CODE.lines400;
    state[STATE.flags] = STATE_FLAG.allModes | STATE_FLAG.cursorEmulation | blinking;
    state[STATE.memory] = CODE.memory256Kb;
    memory.write(addressOf(registers.es, registers.di), state);
    registers.al = 0x1b;
  }
}
