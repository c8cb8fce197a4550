// The VGA as a processor reaches it: its ports, the text at B8000h, and the font plane at A0000h while the registers map it
// in. Memory there is ordinary, so the plane is copied into it when the window opens, and back when it closes. Left out:
// graphics, and cells that are not 16 lines high. A program that sets either is refused.

import { Refusal } from '../../rig/contract/stop';
import type { Device, MemoryRange } from '../devices/device';
import { portsFrom } from '../devices/device';
import { GLYPH_LINES } from '../fonts/font';
import * as reg from '../vga/registers';
import type { Vga } from '../vga/vga';
import { farAddress } from '../x86/memory';
import type { Processor } from '../x86/processor';

export const TEXT_MEMORY = 0xb8000;
const FONT_WINDOW = 0xa0000;
const MAXIMUM_SCAN_LINE_BITS = 0x1f;

export class VgaAdapter implements Device {
  readonly ports: readonly number[] = portsFrom(reg.ATTRIBUTE_PORT, reg.STATUS_PORT);
  readonly memory: readonly MemoryRange[] = [
    { start: FONT_WINDOW, end: 0xb0000 },
    { start: TEXT_MEMORY, end: 0xc0000 },
  ];
  private readonly fontWindow = { isOpen: false };
  readonly stateful: readonly object[] = [this.fontWindow];

  constructor(
    private readonly vga: Vga,
    private readonly processor: Processor,
  ) {}

  readPort(port: number): number {
    return this.vga.readPort(port);
  }

  writePort(port: number, value: number): void {
    const { graphics, crtc } = this.vga;
    this.vga.writePort(port, value);
    this.moveFontWindow();
    if (graphics[reg.MEMORY_MAP] & reg.GRAPHICS_MODE) this.refuse('a graphics mode');
    if ((crtc[reg.LAST_GLYPH_LINE] & MAXIMUM_SCAN_LINE_BITS) !== GLYPH_LINES - 1)
      this.refuse('another number of rows than 25');
  }

  private moveFontWindow(): void {
    const { vga, fontWindow } = this;
    const { memory } = this.processor;
    const isOpen = (vga.graphics[reg.MEMORY_MAP] & reg.UPPER_WINDOW) === 0;
    if (isOpen && !fontWindow.isOpen) memory.write(FONT_WINDOW, vga.fontPlane);
    if (!isOpen && fontWindow.isOpen) vga.fontPlane.set(memory.read(FONT_WINDOW, vga.fontPlane.length));
    fontWindow.isOpen = isOpen;
  }

  private refuse(what: string): never {
    const { cs, ip } = this.processor.registers;
    throw new Refusal(`${farAddress(cs, ip)}: ${what}, set through the VGA's ports, is not simulated`);
  }
}
