// INT 10h in the colour text modes. A function that no VGA's BIOS has returns untouched, which tells whoever is probing for
// VESA, DESQview or the like that it is absent.
// biome-ignore-all lint/complexity/useSimpleNumberKeys: the manuals give these numbers in hexadecimal

import { hex } from '../../rig/base/text';
import { TEXT_MEMORY } from '../boards/vga-adapter';
import { type Font, GLYPH_LINES } from '../fonts/font';
import * as reg from '../vga/registers';
import type { TextScreen } from '../vga/text-screen';
import { MEMORY_CELLS, ROWS } from '../vga/vga';
import { addressOf } from '../x86/memory';
import { DATA } from './data-area';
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
/** What a CGA's two registers would hold, the first by mode. */
const CGA_MODE_CONTROLS = [0x2c, 0x28, 0x2d, 0x29];
const CGA_COLOURS = 0x30;
const ENHANCED_COLOUR_DISPLAY = 0x09;
const ACTIVE_WITH_400_LINES = 0x51;
const VGA_WITH_COLOUR = 0x08;
const CLOCKS_A_CELL = 4;
const STATE_BYTES = 64;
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
    0x01: () => this.shapeCursor(this.firmware.registers.cx),
    0x02: () => this.moveCursor(),
    0x03: () => this.tellCursor(),
    0x04: () => this.answer({ ah: 0 }),
    0x05: () => this.pages.show(this.firmware.registers.al),
    0x06: () => this.scroll(1),
    0x07: () => this.scroll(-1),
    0x08: () => this.answer({ ax: this.pages.read(this.firmware.registers.bh) }),
    0x09: () => this.writeCells(this.firmware.registers.bl),
    0x0a: () => this.writeCells(),
    0x0e: () => this.pages.type(this.pages.shown, this.firmware.registers.al),
    0x0f: () => this.tellMode(),
    0x10: () => PALETTE_CALLS[this.firmware.registers.al]?.(this.vga, this.firmware),
    0x11: () => serveFonts(this.vga, this.firmware, this.font),
    0x12: () => this.configure(),
    0x13: () => this.writeString(),
    0x1a: () => this.answer(this.firmware.registers.al === 0 ? { al: 0x1a, bx: VGA_WITH_COLOUR } : { al: 0x1a }),
    0x1b: () => this.tellState(),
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

  private answer(values: Partial<Firmware['registers']>): void {
    Object.assign(this.firmware.registers, values);
    this.firmware.noteHarmless();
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
    memory.writable(DATA.pageStart, DATA.crtcPort - DATA.pageStart).fill(0);
    memory.setByte(DATA.videoMode, mode);
    memory.setWord(DATA.columns, columns);
    memory.setWord(DATA.pageBytes, 2 * vga.cellsAPage);
    memory.setWord(DATA.cursorShape, USUAL_CURSOR);
    memory.setWord(DATA.crtcPort, reg.CRTC_PORT);
    memory.setByte(DATA.modeControl, CGA_MODE_CONTROLS[mode]);
    memory.setByte(DATA.borderColour, CGA_COLOURS);
    memory.setByte(DATA.lastRow, ROWS - 1);
    memory.setWord(DATA.glyphLines, GLYPH_LINES);
    memory.setByte(DATA.videoControl, HAS_256_KB | (request & KEEPS_MEMORY));
    memory.setByte(DATA.videoSwitches, ENHANCED_COLOUR_DISPLAY);
    memory.setByte(DATA.vgaFlags, ACTIVE_WITH_400_LINES);
  }

  private tellMode(): void {
    const { memory } = this.firmware;
    const al = memory.byte(DATA.videoMode) | (memory.byte(DATA.videoControl) & KEEPS_MEMORY);
    this.answer({ al, ah: memory.byte(DATA.columns), bh: this.pages.shown });
  }

  private shapeCursor(shape: number): void {
    const { memory } = this.firmware;
    const first = (shape >> 8) & 0x3f;
    const last = shape & 0x1f;
    const isLiteral = memory.byte(DATA.videoControl) & TAKES_CURSOR_LITERALLY;
    memory.setWord(DATA.cursorShape, shape);
    this.vga.crtc.set(isLiteral ? [first, last] : scaledCursor(first, last), reg.CURSOR_FIRST_LINE);
  }

  private moveCursor(): void {
    const { bh, dx } = this.firmware.registers;
    const before = this.vga.cursorAddress;
    this.pages.moveCursor(bh, dx);
    if (this.vga.cursorAddress === before) this.firmware.noteHarmless();
  }

  private tellCursor(): void {
    this.answer({ dx: this.pages.cursor(this.firmware.registers.bh), cx: this.firmware.memory.word(DATA.cursorShape) });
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
  private configure(): void {
    const { registers, memory } = this.firmware;
    const { al, bl } = registers;
    const control = memory.byte(DATA.videoControl) & ~TAKES_CURSOR_LITERALLY;
    if (bl === 0x10) this.answer({ bx: 0x0003, cx: memory.byte(DATA.videoSwitches) });
    if (bl === 0x34) memory.setByte(DATA.videoControl, control | (al & TAKES_CURSOR_LITERALLY));
    if (bl >= 0x30 && bl <= 0x36) registers.al = 0x12;
  }

  private tellState(): void {
    const { registers, memory } = this.firmware;
    const state = new Uint8Array(STATE_BYTES);
    const blinks = this.vga.attribute[reg.MODE_CONTROL] & reg.BLINK ? 0x20 : 0;
    const colours = 16;
    const pages = 8;
    const has400Lines = 2;
    const memorySize = 3;
    state.set(memory.read(DATA.videoMode, DATA.borderColour - DATA.videoMode + 1), 4);
    state.set([ROWS, GLYPH_LINES, 0, VGA_WITH_COLOUR, 0, colours, 0, pages, has400Lines, 0, 0, 0x11 | blinks], 0x22);
    state[0x31] = memorySize;
    memory.write(addressOf(registers.es, registers.di), state);
    registers.al = 0x1b;
  }
}
