// Entering and leaving interrupts, whether an instruction, a fault or the INTR pin asks for them.

import { readFlags, writeFlags } from './flags';
import { pop, push, readWord } from './memory';
import { readTarget, signed, wordOfPair } from './operands';
import * as pins from './pins';
import { cpu, Instruction, Shadow, startOf } from './state';
import { Flag, Notice } from './terms';

export const DIVIDE_ERROR = 0;
export const SINGLE_STEP = 1;
export const BREAKPOINT = 3;
export const OVERFLOW = 4;
const OUT_OF_BOUNDS = 5;
export const INVALID_OPCODE = 6;
const ENTRY_CLOCKS = 50;
const ACKNOWLEDGE_CLOCKS = 11;

export function interrupt(vector: i32): void {
  const offset = readWord(0, 4 * vector);
  const segment = readWord(0, 4 * vector + 2);
  push(readFlags());
  push(cpu.cs);
  push(cpu.ip);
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
  cpu.ip = pop();
  cpu.cs = pop();
  writeFlags(pop());
}

export function isInterruptDue(): bool {
  return cpu.intr !== 0 && (cpu.control & Flag.Interrupt) !== 0 && cpu.shadow === Shadow.None;
}

export function answerInterrupt(): void {
  cpu.budget -= ACKNOWLEDGE_CLOCKS;
  interrupt(pins.acknowledge());
}
