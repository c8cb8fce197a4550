// The firmware at F000h. Its routines are real 8086 code that programs can hook, chain and trace, in which the opcode 0Fh
// stands for a service written in TypeScript.
import { Crash, Refusal } from '../../rig/contract/stop';
import { Flag, ServiceCall } from '../x86/kernel/terms';
import { addressOf, farAddress, type Memory } from '../x86/memory';
import type { Processor } from '../x86/processor';
import type { Registers } from '../x86/registers';
import { KeptCalls } from './kept-calls';

export const BIOS_SEGMENT = 0xf000;
const FIRST_ROUTINE = 0x1000;
/** The budget has 32 bits, and one call that scrolls a graphics screen thousands of times could overflow it. */
const MOST_CLOCKS_OWED: number = 2 ** 30;
export const INT_BYTES = 2;
const FRAME_BYTES = 6;
const JUMP_FAR = 0xea;

export type Service = () => void;
export type Part = number | Service | readonly Part[];

// biome-ignore format: a row a kind
export const OPCODE = {
  sti: 0xfb, cli: 0xfa, clc: 0xf8, hlt: 0xf4, iret: 0xcf, retf: 0xcb,
  pushAx: 0x50, pushCx: 0x51, pushDx: 0x52, pushBx: 0x53, pushBp: 0x55, pushSi: 0x56, pushDi: 0x57, pushEs: 0x06, pushDs: 0x1e,
  popAx: 0x58, popCx: 0x59, popDx: 0x5a, popBx: 0x5b, popBp: 0x5d, popSi: 0x5e, popDi: 0x5f, popEs: 0x07, popDs: 0x1f,
  movAh: 0xb4, movBx: 0xbb, int: 0xcd,
} as const;

export class Firmware {
  readonly registers: Registers;
  readonly memory: Memory;
  readonly keptCalls: KeptCalls;
  /** By their distance from the first routine. */
  private readonly services: (Service | undefined)[] = [];
  private readonly handlers: number[] = [];
  private free = FIRST_ROUTINE;
  /** The address of the service that is running. */
  private address = 0;
  private hasNoSideEffect = false;

  constructor(readonly processor: Processor) {
    this.registers = processor.registers;
    this.memory = processor.memory;
    this.keptCalls = new KeptCalls(processor);
  }

  /** Adds a routine, and gives its offset. */
  place(...parts: Part[]): number {
    const start = this.free;
    for (const part of parts) {
      if (typeof part === 'object') this.place(...part);
      else {
        const address = addressOf(BIOS_SEGMENT, this.free++);
        this.services.push(typeof part === 'function' ? part : undefined);
        this.memory.writeRom(address, Uint8Array.of(typeof part === 'function' ? ServiceCall.Opcode : part));
      }
    }
    return start;
  }

  /** Points a vector at a routine. */
  attach(vector: number, routine: number): void {
    this.handlers[vector] = routine;
    this.setVector(vector, BIOS_SEGMENT, routine);
  }

  setVector(vector: number, segment: number, offset: number): void {
    this.memory.setWord(4 * vector, offset);
    this.memory.setWord(4 * vector + 2, segment);
  }

  /** Puts a jump to a routine at an address that programs know. */
  jumpFrom(address: number, routine: number): void {
    this.memory.writeRom(address, Uint8Array.of(JUMP_FAR, routine, routine >> 8, BIOS_SEGMENT, BIOS_SEGMENT >> 8));
  }

  /** Puts a jump to a vector's present handler at an address that programs know. */
  jumpToHandlerFrom(address: number, vector: number): void {
    this.jumpFrom(address, this.handlers[vector]);
  }

  /** The usual handler, which is one service. Gives the service's address. */
  handle(vector: number, service: Service): number {
    this.attach(vector, this.place(OPCODE.sti));
    return addressOf(BIOS_SEGMENT, this.place(service, OPCODE.iret));
  }

  isHooked(vector: number): boolean {
    return this.memory.word(4 * vector) !== this.handlers[vector] || this.memory.word(4 * vector + 2) !== BIOS_SEGMENT;
  }

  unhookAll(): void {
    this.handlers.forEach((routine, vector) => {
      this.attach(vector, routine);
    });
  }

  /** The processor has just read 0Fh. Says whether that stood for a service. */
  callService(): boolean {
    const { cs, ip } = this.registers;
    this.address = addressOf(cs, ip - 1);
    const service = this.services[this.address - addressOf(BIOS_SEGMENT, FIRST_ROUTINE)];
    if (!service) return false;
    this.hasNoSideEffect = false;
    this.spend(ServiceCall.Clocks);
    service();
    if (!this.hasNoSideEffect) this.processor.noteSideEffect();
    return true;
  }

  // For services.

  /** Says that this call has changed nothing outside the registers and memory, so that a loop of such calls is idle. */
  noteNoSideEffect(): void {
    this.hasNoSideEffect = true;
  }

  /** Ends a call that changes nothing but these registers. */
  answer(values: Partial<Registers>): void {
    Object.assign(this.registers, values);
    this.noteNoSideEffect();
  }

  spend(clocks: number): void {
    this.registers.budget = Math.max(this.registers.budget - clocks, -MOST_CLOCKS_OWED);
  }

  jumpTo(routine: number): void {
    this.registers.cs = BIOS_SEGMENT;
    this.registers.ip = routine;
  }

  /** Runs this service again next. */
  repeat(): void {
    this.jumpTo(this.address - addressOf(BIOS_SEGMENT, 0));
  }

  /** Halts, and runs this service again after the next interrupt. */
  sleep(): void {
    this.repeat();
    this.registers.control |= Flag.Interrupt;
    this.registers.isHalted = 1;
  }

  /** Sets one of the flags that IRET is about to restore. */
  returnFlag(flag: Flag.Carry | Flag.Zero, isSet: boolean): void {
    const address = this.stacked(2);
    this.memory.setByte(address, (this.memory.byte(address) & ~flag) | (isSet ? flag : 0));
  }

  /** Where IRET would go. */
  get caller(): { readonly cs: number; readonly ip: number } {
    return { cs: this.memory.word(this.stacked(1)), ip: this.memory.word(this.stacked(0)) };
  }

  /** Ends the run as not simulated. The report names the instruction `bytesBack` before the return address. */
  refuse(message: string, bytesBack: number = INT_BYTES): never {
    throw new Refusal(`${this.goBack(bytesBack)}: ${message}`);
  }

  /** Like `refuse`, where the program is at fault. */
  crash(message: string, bytesBack: number): never {
    throw new Crash(message, this.goBack(bytesBack));
  }

  /** Leaves the registers on the program's own instruction, for the report. */
  private goBack(bytes: number): string {
    const { registers, caller } = this;
    registers.flags = this.memory.word(this.stacked(2));
    registers.cs = caller.cs;
    registers.ip = caller.ip - bytes;
    registers.sp += FRAME_BYTES;
    return farAddress(registers.cs, registers.ip);
  }

  private stacked(word: number): number {
    return addressOf(this.registers.ss, (this.registers.sp + 2 * word) & 0xffff);
  }
}
