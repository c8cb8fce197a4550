// The megabyte, as firmware sees it. Writes go through the kernel, which must know of changes to code. So does all that
// may be the VGA's, where a read leaves the latches alone.

import type { Kernel } from '#kernels/x86';
import { hex } from '../../rig/base/text';
import { Area, Guard, Window } from './kernel/terms';

const BYTES = 0x100000;
const LAST: number = BYTES - 1;

export const addressOf = (segment: number, offset: number): number => (16 * segment + offset) & LAST;

const meetsWindow = (address: number, length: number): boolean =>
  address < Window.End && address + length > Window.Start;

export class Memory {
  /** For reading, without the VGA. */
  readonly bytes: Uint8Array;

  constructor(private readonly kernel: Kernel) {
    this.bytes = new Uint8Array(kernel.memory.buffer, Area.Ram, BYTES);
  }

  /** From now on, only `write` changes these bytes. Call it before any code has run. */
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

  /** Call it before any code has run. */
  attachVga(): void {
    this.kernel.addGuard(Window.Start, Window.End - Window.Start, Guard.Video);
  }

  byte(address: number): number {
    return meetsWindow(address & LAST, 1) ? this.kernel.peek(address & LAST) : this.bytes[address & LAST];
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

  /** It may not be a copy, and must not be changed. It is cut short at the end of memory. */
  read(address: number, length: number): Uint8Array {
    const start = address & LAST;
    const part = this.bytes.subarray(start, start + length);
    return meetsWindow(start, length) ? part.map((_, at) => this.kernel.peek(start + at)) : part;
  }

  write(address: number, bytes: Uint8Array): void {
    const start = address & LAST;
    const length = Math.min(bytes.length, BYTES - start);
    if (meetsWindow(start, length)) {
      for (let at = 0; at < length; at++) this.kernel.storeByte(start + at, bytes[at]);
      return;
    }
    this.kernel.prepareToFill(start, length);
    this.bytes.set(bytes.subarray(0, length), start);
  }
}

export const farAddress = (segment: number, offset: number): string => `${hex(segment, 4)}:${hex(offset & 0xffff, 4)}`;
