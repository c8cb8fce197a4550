// The VGA's font plane as a processor reaches it, at A0000h, while the registers map it in. Memory there is ordinary,
// so the plane is copied into it when the window opens, and back when it closes.
import * as reg from '../vga/registers';
import type { Vga } from '../vga/vga';
import type { Memory } from '../x86/memory';

const WINDOW = 0xa0000;

export class FontWindow {
  readonly state = { isOpen: false };

  constructor(
    private readonly vga: Vga,
    private readonly memory: Memory,
  ) {}

  /** Call after the VGA's registers have changed. */
  update(): void {
    const { vga, memory, state } = this;
    const isOpen = (vga.graphics[reg.MEMORY_MAP] & reg.UPPER_WINDOW) === 0;
    if (isOpen && !state.isOpen) memory.write(WINDOW, vga.fontPlane);
    if (!isOpen && state.isOpen) vga.fontPlane.set(memory.read(WINDOW, vga.fontPlane.length));
    state.isOpen = isOpen;
  }
}
