// The megabyte, as firmware sees it. Writes go through the kernel, which must know of changes to code.

import type { Kernel } from '#kernels/x86';
import { hex } from '../../rig/base/text';
import { Area, Guard } from './kernel/terms';

const BYTES = 0x100000;
const LAST: number = BYTES - 1;

export const addressOf = (segment: number, offset: number): number => (16 * segment + offset) & LAST;

export class Memory {
  /** For reading. */
  readonly bytes: Uint8Array;

  constructor(private readonly kernel: Kernel) {
    this.bytes = new Uint8Array(kernel.memory.buffer, Area.Ram, BYTES);
  }

  /** From now on, only `write` and `writable` change these bytes. Call it before any code has run. */
  makeReadOnly(start: number, end: number): void {
    this.kernel.addGuard(start, end - start, Guard.ReadOnly);
  }

  /**
   * To execute these bytes is a crash, until `write` or an instruction has stored something there. They keep their
   * values.
   */
  makeBlank(start: number, end: number): void {
    this.kernel.addGuard(start, Math.min(end, BYTES) - start, Guard.Blank);
  }

  byte(address: number): number {
    return this.bytes[address & LAST];
  }

  word(address: number): number {
    return this.byte(address) | (this.byte(address + 1) << 8);
  }

  setByte(address: number, value: number): void {
    this.kernel.storeData(address & LAST, value);
  }

  setWord(address: number, value: number): void {
    this.setByte(address, value);
    this.setByte(address + 1, value >> 8);
  }

  /** Not a copy. It is cut short at the end of memory. */
  read(address: number, length: number): Uint8Array {
    return this.bytes.subarray(address & LAST, (address & LAST) + length);
  }

  /** A view like `read`'s, for the caller to change before any more code runs. */
  writable(address: number, length: number, mayBeCode = false): Uint8Array {
    const part = this.read(address, length);
    this.kernel.prepareToFill(address & LAST, part.length, mayBeCode);
    return part;
  }

  write(address: number, bytes: Uint8Array): void {
    const part = this.writable(address, bytes.length, true);
    part.set(bytes.subarray(0, part.length));
  }
}

export const farAddress = (segment: number, offset: number): string => `${hex(segment, 4)}:${hex(offset & 0xffff, 4)}`;
