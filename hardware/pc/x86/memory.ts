// Memory as firmware sees it, through the A20 gate. Writes to guarded bytes go through the kernel. So does all that may
// be the VGA's, where a read leaves the latches alone.

import type { Kernel } from '#kernels/x86';
import { hex } from '../../rig/base/text';
import { Area, Guard, Reach, Window } from './kernel/terms';
import type { Registers } from './registers';

export const addressOf = (segment: number, offset: number): number => 16 * segment + offset;

const isConventional = (address: number): boolean => address >>> 0 < Reach.Conventional;
const meetsWindow = (address: number, length: number): boolean =>
  address < Window.End && address + length > Window.Start;

export class Memory {
  /** For reading, without the VGA. */
  readonly bytes: Uint8Array;
  private readonly guards: Uint8Array;

  constructor(
    private readonly kernel: Kernel,
    private readonly registers: Registers,
  ) {
    this.bytes = new Uint8Array(kernel.memory.buffer, Area.Ram, Reach.Bytes);
    this.guards = new Uint8Array(kernel.memory.buffer, Area.Guards, Reach.Bytes);
  }

  /** From now on, only `writeRom` changes these bytes. Call it before any code has run. */
  makeReadOnly(start: number, end: number): void {
    this.kernel.addGuard(start, end - start, Guard.ReadOnly);
  }

  /**
   * To execute these bytes is a crash, until `write` or an instruction has stored something there. They keep their
   * values.
   */
  makeBlank(start: number, end: number): void {
    this.kernel.addGuard(start, Math.min(end, Reach.Bytes) - start, Guard.Blank);
  }

  /** Says whether the bus is to hear of each change to these bytes. */
  setMirrored(start: number, length: number, isMirrored: boolean): void {
    this.kernel.changeGuards(start, length, Guard.Mirrored, isMirrored ? Guard.Mirrored : 0);
  }

  /** Call it before any code has run. */
  attachVga(): void {
    this.kernel.addGuard(Window.Start, Window.End - Window.Start, Guard.Video);
  }

  byte(address: number): number {
    return isConventional(address) ? this.bytes[address] : this.kernel.peek(this.wrapped(address));
  }

  word(address: number): number {
    if (isConventional(address) && isConventional(address + 1))
      return this.bytes[address] | (this.bytes[address + 1] << 8);
    return this.byte(address) | (this.byte(address + 1) << 8);
  }

  dword(address: number): number {
    return this.word(address) + 0x10000 * this.word(address + 2);
  }

  /** The address that the far pointer here points to. */
  follow(address: number): number {
    return addressOf(this.word(address + 2), this.word(address));
  }

  setByte(address: number, value: number): void {
    const isPlain = isConventional(address) && (this.guards[address] & ~Guard.Blank) === 0;
    if (isPlain && !this.registers.isWatched) this.bytes[address] = value;
    else this.kernel.storeData(this.wrapped(address), value);
  }

  setWord(address: number, value: number): void {
    this.setByte(address, value);
    this.setByte(address + 1, value >> 8);
  }

  /** It may not be a copy, and must not be changed. It is cut short at the end of memory. */
  read(address: number, length: number): Uint8Array {
    const start = this.wrapped(address);
    const part = this.bytes.subarray(start, Math.min(start + length, this.end));
    return meetsWindow(start, length) ? part.map((_, at) => this.kernel.peek(start + at)) : part;
  }

  /** As instructions would, so ROM stays as it is. */
  write(address: number, bytes: Uint8Array): void {
    const start = this.wrapped(address);
    const length = Math.min(bytes.length, this.end - start);
    if (this.kernel.prepareToFill(start, length)) {
      this.bytes.set(bytes.subarray(0, length), start);
      this.kernel.finishFilling(start, length);
    } else for (let at = 0; at < length; at++) this.kernel.storeByte(start + at, bytes[at]);
  }

  /** Call it before any code has run. */
  writeRom(address: number, bytes: Uint8Array): void {
    this.kernel.changeGuards(address, bytes.length, Guard.Blank, 0);
    this.bytes.set(bytes, address);
  }

  /** Where an address leads, with the A20 gate as it is. */
  wrapped(address: number): number {
    const low = address & (Reach.Megabyte - 1);
    return address > low && address < this.end ? address : low;
  }

  private get end(): number {
    return Math.min(this.registers.addressMask + 1, Reach.Bytes);
  }
}

export const farAddress = (segment: number, offset: number): string => `${hex(segment, 4)}:${hex(offset & 0xffff, 4)}`;
