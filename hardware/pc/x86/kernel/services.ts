// Opcode 0Fh, by which the firmware's 8086 code calls its services.

import { forgetAnswers } from './answers';
import { formOf } from './forms';
import { fault, isInterruptDue, returnFromInterrupt } from './interrupts';
import { offerPixelCall } from './kept-calls';
import * as pins from './pins';
import { asksForPixel, servePixel } from './pixels';
import { addressOf, loadSegment } from './segments';
import { pop } from './stack';
import { beginInstruction, cpu, model, Shadow } from './state';
import { Area, Flag, Guard, InstructionSet, Opcode, Operand, ServiceCall, Vector, Width } from './terms';

const NOWHERE = -1;

/** The address of INT 10h's service. It is set when the firmware is put in, and is no part of the state. */
let videoService: i32 = NOWHERE;

export function setVideoService(address: i32): void {
  videoService = address;
}

export function forgetVideoService(): void {
  videoService = NOWHERE;
}

function callPixelService(): bool {
  if (!asksForPixel() || addressOf(Operand.Cs, cpu.ip - 1) !== videoService) return false;
  cpu.budget -= ServiceCall.Clocks;
  servePixel();
  offerPixelCall();
  return true;
}

/** Whether a 0Fh at this address stands alone. On the 386 it opens a second map of opcodes, except in ROM. */
export function mayBeService(address: i32): bool {
  return model.instructionSet < InstructionSet.I386 || (load<u8>(address, Area.Guards) & Guard.ReadOnly) !== 0;
}

/** Quirk: outside the firmware, 0Fh is POP CS on the 8086. */
export function opcode0F(): void {
  forgetAnswers();
  if (callPixelService() || pins.callService()) return;
  if (model.instructionSet === InstructionSet.I8086) loadSegment(Operand.Cs, pop(Width.Word));
  else fault(Vector.InvalidOpcode);
}

function isPlainCode(address: i32): bool {
  return (load<u8>(address, Area.Guards) & (Guard.Blank | Guard.Video)) === 0;
}

/** All that comes before an instruction of one byte is carried out. */
function begin(opcode: i32): void {
  beginInstruction();
  cpu.ip++;
  cpu.budget -= formOf(opcode, 0).clocks;
  cpu.executed++;
}

export function isHandlerAt(address: i32): bool {
  return load<u16>(address, Area.Ram) === ((ServiceCall.Opcode << 8) | Opcode.Sti);
}

/**
 * The usual handler is STI, 0Fh and IRET. This does what stepping through them would, without decoding them, for as long as
 * nothing could come between. Says whether it carried out any.
 */
export function runHandler(address: i32): bool {
  const isPlain = isPlainCode(address) && isPlainCode(address + 1) && mayBeService(address + 1) && cpu.ip < 0xfffe;
  if (!isPlain || cpu.intr || cpu.control & Flag.Trap || cpu.budget <= i32(formOf(Opcode.Sti, 0).clocks)) return false;
  cpu.control |= Flag.Interrupt;
  cpu.shadow = Shadow.None;
  begin(Opcode.Sti);
  begin(ServiceCall.Opcode);
  opcode0F();
  const next = addressOf(Operand.Cs, cpu.ip);
  const isHeldUp = cpu.budget <= 0 || cpu.isHalted || cpu.control & Flag.Trap || isInterruptDue();
  if (isHeldUp || load<u8>(next, Area.Ram) !== Opcode.Iret || !isPlainCode(next)) return true;
  begin(Opcode.Iret);
  returnFromInterrupt(Width.Word);
  return true;
}
