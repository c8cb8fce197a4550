// The VGA: four planes of 64 KiB, the registers behind their ports, and the beam. Its mode is whatever the registers say.
// This is the typed wrapper of its kernel, each of whose files says what it leaves out.

import { type Kernel, RECORDS } from '#kernels/vga';
import type { Picture } from '../../rig/contract/picture';
import { viewer } from '../../rig/wasm/record';
import { CLOCKS_A_TICK } from '../devices/clock';
import { CP437 } from '../fonts/cp437';
import * as reg from './registers';
import { PLANE_BYTES, Shift, VgaArea } from './terms';

/** The cells that a processor sees at B8000h. */
export const MEMORY_CELLS = 0x4000;
const FONTS = 8;

/** @internal */
export type Layout = Readonly<Record<(typeof RECORDS.Layout)[number], number>>;
type Controller = Record<(typeof RECORDS.Controller)[number], number>;

const controllerAt = viewer(RECORDS.Controller);
const layoutAt = viewer(RECORDS.Layout);

/** From six bits to eight. */
const widened = (level: number): number => (level << 2) | (level >> 4);

export class Vga {
  /** The text buffer: a character, then its attribute. */
  readonly memory: Uint8Array;
  /** The same, a cell at a time, with the attribute in the high byte. */
  readonly cells: Uint16Array;
  /** Plane 2. */
  readonly fontPlane: Uint8Array;
  readonly sequencer: Uint8Array;
  readonly graphics: Uint8Array;
  readonly crtc: Uint8Array;
  readonly attribute: Uint8Array;
  /** Red, green and blue for each entry, of six bits each. */
  readonly dac: Uint8Array;
  /** For each font, the Unicode character that stands for each glyph. The lists are frozen, so snapshots share them. */
  readonly standIns: (readonly string[])[] = new Array(FONTS).fill(CP437);
  /** Without the planes, of which a board lists as much as can be written on it. */
  readonly stateful: readonly object[];
  /** @internal */
  readonly kernel: Kernel;
  /** @internal All of the kernel's memory, for `placeOf` and `VgaArea`. */
  readonly bytes: Uint8Array;
  /** @internal */
  readonly planes: Uint8Array;
  /** @internal */
  readonly controller: Controller;
  private readonly measured: Layout;

  /** @internal */
  constructor(kernel: Kernel) {
    const { buffer } = kernel.memory;
    const view = (area: VgaArea, length: number): Uint8Array => new Uint8Array(buffer, area, length);
    kernel.resetVga();
    this.kernel = kernel;
    this.bytes = new Uint8Array(buffer);
    this.planes = view(VgaArea.Planes, 4 * PLANE_BYTES);
    this.memory = view(VgaArea.Planes, 2 * MEMORY_CELLS);
    this.cells = new Uint16Array(buffer, VgaArea.Planes, MEMORY_CELLS);
    this.fontPlane = view(VgaArea.Plane2, PLANE_BYTES);
    this.sequencer = view(VgaArea.Sequencer, reg.SEQUENCER_REGISTERS);
    this.graphics = view(VgaArea.Graphics, reg.GRAPHICS_REGISTERS);
    this.crtc = view(VgaArea.Crtc, reg.CRTC_REGISTERS);
    this.attribute = view(VgaArea.Attribute, reg.ATTRIBUTE_REGISTERS);
    this.dac = view(VgaArea.Dac, 3 * reg.DAC_ENTRIES);
    this.controller = controllerAt(buffer, kernel.vgaController());
    this.measured = layoutAt(buffer, kernel.measureLayout());
    this.stateful = [view(VgaArea.Sequencer, VgaArea.EndOfRegisters - VgaArea.Sequencer), this.standIns];
  }

  /** @internal The mode, as the registers have it now. */
  get layout(): Layout {
    this.kernel.measureLayout();
    return this.measured;
  }

  get showsText(): boolean {
    return this.layout.shift === Shift.Text;
  }

  get columns(): number {
    return this.crtc[reg.HORIZONTAL_DISPLAY_END] + 1;
  }

  get cursorAddress(): number {
    return ((this.crtc[reg.CURSOR_ADDRESS] << 8) | this.crtc[reg.CURSOR_ADDRESS + 1]) % MEMORY_CELLS;
  }

  readPort(port: number): number {
    return this.kernel.readVgaPort(port);
  }

  writePort(port: number, value: number): void {
    this.kernel.writeVgaPort(port, value);
  }

  /** @internal */
  setAddress(register: number, address: number): void {
    this.crtc[register] = address >> 8;
    this.crtc[register + 1] = address;
  }

  /** @internal */
  endTick(): void {
    this.kernel.endBeamTick(CLOCKS_A_TICK);
  }

  /** @internal The colour of each value that a pixel can have. */
  palette(shift: Shift): number[] {
    const { dac } = this;
    const { pelMask } = this.controller;
    const palette = new Array<number>(shift === Shift.Bytes ? reg.DAC_ENTRIES : reg.COLOURS);
    for (let value = 0; value < palette.length; value++) {
      const at = 3 * ((shift === Shift.Bytes ? value : this.entryOf(value)) & pelMask);
      const [red, green, blue] = [dac[at] & reg.LEVEL_BITS, dac[at + 1] & reg.LEVEL_BITS, dac[at + 2] & reg.LEVEL_BITS];
      palette[value] = (widened(red) << 16) | (widened(green) << 8) | widened(blue);
    }
    return palette;
  }

  /** @internal The pixels are the kernel's, and are good until it next draws. At frame 0, all that blinks is lit. */
  draw(frame: number): Picture {
    const { shift, width, height } = this.layout;
    this.kernel.drawPicture(frame);
    const pixels = this.bytes.subarray(VgaArea.Pixels, VgaArea.Pixels + width * height);
    return { width, height, pixels, palette: this.palette(shift) };
  }

  /** @internal */
  picture(frame: number, spare?: Picture): Picture {
    const drawn = this.draw(frame);
    const pixels = spare?.pixels.length === drawn.pixels.length ? spare.pixels : new Uint8Array(drawn.pixels.length);
    pixels.set(drawn.pixels);
    return { ...drawn, pixels };
  }

  /** The DAC entry that the attribute controller picks for one of 16 colours. */
  private entryOf(colour: number): number {
    const { attribute } = this;
    const entry = attribute[colour & attribute[reg.COLOUR_PLANE_ENABLE]];
    const select = attribute[reg.COLOUR_SELECT];
    const middle = attribute[reg.MODE_CONTROL] & reg.SIXTEEN_PAGES ? select << 4 : entry;
    return ((select << 4) & 0xc0) | (middle & 0x30) | (entry & 0x0f);
  }
}
