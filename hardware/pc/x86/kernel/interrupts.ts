// Entering and leaving interrupts, whether an instruction, a fault or the INTR pin asks for them.

import { readFlags, writeFlags } from './flags';
import { FRAME_BYTES, plainFrameAt, pop, push } from './memory';
import { readTarget, signed, wordOfPair } from './operands';
import * as pins from './pins';
import { cpu, Instruction, Shadow, startOf } from './state';
import { Area, Flag, Notice } from './terms';

export const DIVIDE_ERROR = 0;
export const SINGLE_STEP = 1;
export const BREAKPOINT = 3;
export const OVERFLOW = 4;
const OUT_OF_BOUNDS = 5;
export const INVALID_OPCODE = 6;
const ENTRY_CLOCKS = 50;
const ACKNOWLEDGE_CLOCKS = 11;

function pushFrame(flags: i32): void {
  const sp = cpu.sp - FRAME_BYTES;
  const frame = inline.always(plainFrameAt(sp));
  if (frame < 0) {
    push(flags);
    push(cpu.cs);
    push(cpu.ip);
    return;
  }
  store<u16>(frame, cpu.ip);
  store<u16>(frame, cpu.cs, 2);
  store<u16>(frame, flags, 4);
  cpu.sp = sp;
}

export function interrupt(vector: i32): void {
  const offset = load<u16>(4 * vector, Area.Ram);
  const segment = load<u16>(4 * vector + 2, Area.Ram);
  pushFrame(readFlags());
  cpu.cs = segment;
  cpu.ip = offset;
  cpu.control &= ~(Flag.Interrupt | Flag.Trap);
  cpu.isHalted = 0;
  cpu.budget -= ENTRY_CLOCKS;
}

/** The 80186's own exceptions return to the instruction that caused them. */
export function fault(instruction: Instruction, vector: i32): void {
  cpu.ip = startOf(instruction);
  interrupt(vector);
}

export function checkBounds(instruction: Instruction): void {
  const value = signed(readTarget(instruction), instruction.width);
  if (value >= i16(wordOfPair(instruction, 0)) && value <= i16(wordOfPair(instruction, 1))) return;
  pins.notice(Notice.OutOfBounds, startOf(instruction));
  fault(instruction, OUT_OF_BOUNDS);
}

export function returnFromInterrupt(): void {
  const sp = cpu.sp;
  const frame = inline.always(plainFrameAt(sp));
  cpu.ip = frame < 0 ? pop() : load<u16>(frame);
  cpu.cs = frame < 0 ? pop() : load<u16>(frame, 2);
  writeFlags(frame < 0 ? pop() : load<u16>(frame, 4));
  cpu.sp = (sp + FRAME_BYTES) & 0xffff;
}

export function isInterruptDue(): bool {
  return cpu.intr !== 0 && (cpu.control & Flag.Interrupt) !== 0 && cpu.shadow === Shadow.None;
}

export function answerInterrupt(): void {
  cpu.budget -= ACKNOWLEDGE_CLOCKS;
  interrupt(pins.acknowledge());
}
