// Opcode 0Fh, by which the firmware's 8086 code calls its services.

import { biosPixel, bitsAPixel, plotBiosPixel, startOfPage } from '../../vga/kernel/bios-pixels';
import { INVALID_OPCODE, interrupt, isInterruptDue, returnFromInterrupt } from './interrupts';
import { addressOf, pop } from './memory';
import { formOf } from './opcodes';
import * as pins from './pins';
import { cpu, Shadow } from './state';
import { Area, Flag, Guard, ServiceCall } from './terms';

const STI = 0xfb;
const IRET = 0xcf;
const WRITE_PIXEL = 0x0c;
const READ_PIXEL = 0x0d;
const NOWHERE = -1;

/** The address of INT 10h's service. It is set when the firmware is put in, and is no part of the state. */
let videoService: i32 = NOWHERE;

export function setVideoService(address: i32): void {
  videoService = address;
}

export function forgetVideoService(): void {
  videoService = NOWHERE;
}

/** Programs call these two functions for each pixel, so they are served without leaving WASM. */
function servePixel(): bool {
  const ah = cpu.ax >> 8;
  if ((ah !== WRITE_PIXEL && ah !== READ_PIXEL) || addressOf(cpu.cs, cpu.ip - 1) !== videoService) return false;
  const start = startOfPage(cpu.bx >> 8);
  cpu.budget -= ServiceCall.Clocks;
  if (ah === WRITE_PIXEL) {
    plotBiosPixel(start, cpu.cx, cpu.dx, cpu.ax & 0xff);
    cpu.hasSideEffect = 1;
  } else if (bitsAPixel() !== 0) cpu.ax = (ah << 8) | biosPixel(start, cpu.cx, cpu.dx);
  return true;
}

/** Quirk: outside the firmware, 0Fh is POP CS on the 8086. `length` is the instruction's. */
export function opcode0F(length: i32): void {
  if (servePixel() || pins.callService()) return;
  if (cpu.is80186) {
    cpu.ip = (cpu.ip - length) & 0xffff;
    interrupt(INVALID_OPCODE);
  } else cpu.cs = pop();
}

function isPlainCode(address: i32): bool {
  return (load<u8>(address, Area.Guards) & (Guard.Blank | Guard.Video)) === 0;
}

function charge(opcode: i32): void {
  cpu.budget -= formOf(opcode, 0).clocks;
  cpu.executed++;
}

export function isHandlerAt(address: i32): bool {
  return load<u16>(address, Area.Ram) === ((ServiceCall.Opcode << 8) | STI);
}

/**
 * The usual handler is STI, 0Fh and IRET. This does what stepping through them would, without decoding them, for as long as
 * nothing could come between. Says whether it carried out any.
 */
export function runHandler(address: i32): bool {
  const isPlain = isPlainCode(address) && isPlainCode(address + 1) && cpu.ip < 0xfffe;
  if (!isPlain || cpu.intr || cpu.control & Flag.Trap || cpu.budget <= i32(formOf(STI, 0).clocks)) return false;
  cpu.control |= Flag.Interrupt;
  cpu.shadow = Shadow.None;
  cpu.ip += 2;
  charge(STI);
  charge(ServiceCall.Opcode);
  opcode0F(1);
  const next = addressOf(cpu.cs, cpu.ip);
  const isHeldUp = cpu.budget <= 0 || cpu.isHalted || cpu.control & Flag.Trap || isInterruptDue();
  if (isHeldUp || load<u8>(next, Area.Ram) !== IRET || !isPlainCode(next)) return true;
  charge(IRET);
  returnFromInterrupt();
  return true;
}
