// What the video BIOS believes the screen to be. It goes by its data area, where programs may change it, and not by the
// VGA's registers.

import { MODES, type Mode, USUAL_MODE } from '../vga/modes';
import { GLYPH_BYTES } from '../vga/terms';
import type { Memory } from '../x86/memory';
import { BDA } from './data-area';

/** Bits of `BDA.videoControl`. */
export const CONTROL = { takesCursorLiterally: 0x01, monochrome: 0x02, has256Kb: 0x60, keepsMemory: 0x80 } as const;
/** Bits of `BDA.vgaFlags`, which say how the next mode is to be set. */
export const FLAGS = { active: 0x01, sumsToGrey: 0x02, keepsPalette: 0x08, lines400: 0x10, lines200: 0x80 } as const;

export const withBits = (byte: number, bits: number, isSet: boolean): number => (isSet ? byte | bits : byte & ~bits);

export class VideoData {
  constructor(private readonly memory: Memory) {}

  get number(): number {
    return this.memory.byte(BDA.videoMode);
  }

  get mode(): Mode {
    return MODES[this.number] ?? USUAL_MODE;
  }

  get columns(): number {
    return this.memory.byte(BDA.columns);
  }

  get rows(): number {
    return this.memory.byte(BDA.lastRow) + 1;
  }

  get cellHeight(): number {
    return Math.min(this.memory.byte(BDA.glyphLines), GLYPH_BYTES);
  }

  get page(): number {
    return this.memory.byte(BDA.page) & 7;
  }

  /** In bytes. A graphics mode has only the pages that fit. */
  startOf(page: number): number {
    return (page % this.mode.pages) * this.memory.word(BDA.pageBytes);
  }

  hasFlag(flag: number): boolean {
    return (this.memory.byte(BDA.vgaFlags) & flag) !== 0;
  }

  setBits(address: number, bits: number, isSet: boolean): void {
    this.memory.setByte(address, withBits(this.memory.byte(address), bits, isSet));
  }
}
