// Moves, the stack and ports.

import { pop, push, readByte, readWord } from './memory';
import { readSource, readTarget, segmentIn, wordOfPair, write, writeTarget } from './operands';
import * as pins from './pins';
import { cpu, Instruction, Shadow } from './state';
import { Operand, Width } from './terms';
import { inputFromVga, noteVideoAccess, outputToVga } from './video';

const CLOCKS_A_LEVEL = 16;

/** MOV and POP. A load of SS holds off interrupts for one instruction, so that SP can be loaded too. */
export function assign(instruction: Instruction, value: i32): void {
  inline.always(writeTarget(instruction, value));
  if (instruction.target === Operand.Ss) cpu.shadow = Shadow.InterruptsAndTrap;
}

export function exchange(instruction: Instruction): void {
  const source = readSource(instruction);
  const target = readTarget(instruction);
  writeTarget(instruction, source);
  write(instruction, instruction.source, target);
}

export function loadFarPointer(instruction: Instruction, segment: Operand): void {
  const offset = wordOfPair(instruction, 0);
  store<i32>(segment, wordOfPair(instruction, 1));
  writeTarget(instruction, offset);
}

export function lookUpByte(instruction: Instruction): void {
  store<u8>(Operand.Ax, readByte(segmentIn(instruction), cpu.bx + (cpu.ax & 0xff)));
}

/** Quirk: PUSH SP pushes the value that SP has afterwards. */
export function pushOperand(instruction: Instruction): void {
  push(inline.always(readTarget(instruction)) - (instruction.target === Operand.Sp ? 2 : 0));
}

export function pushAll(): void {
  const sp = cpu.sp;
  for (let register = Operand.Ax; register <= Operand.Di; register += 4)
    push(register === Operand.Sp ? sp : load<i32>(register));
}

export function popAll(): void {
  for (let register = Operand.Di; register >= Operand.Ax; register -= 4) {
    const value = pop();
    if (register !== Operand.Sp) store<i32>(register, value);
  }
}

export function enterFrame(bytes: i32, level: i32): void {
  push(cpu.bp);
  const frame = cpu.sp;
  for (let outer = 1; outer < level; outer++) push(readWord(cpu.ss, cpu.bp - 2 * outer));
  if (level > 0) push(frame);
  cpu.bp = frame;
  cpu.sp = (cpu.sp - bytes) & 0xffff;
  cpu.budget -= CLOCKS_A_LEVEL * level;
}

export function leaveFrame(): void {
  cpu.sp = cpu.bp;
  cpu.bp = pop();
}

/** Every device is eight bits wide, so a word is two ports. */
export function input(port: i32, width: i32): i32 {
  const value = inputFromVga(port, width, cpu.budget);
  if (value >= 0) {
    noteVideoAccess();
    return value;
  }
  const low = pins.readPort(port);
  return width === Width.Word ? low | (pins.readPort((port + 1) & 0xffff) << 8) : low;
}

export function output(port: i32, width: i32, value: i32): void {
  if (outputToVga(port, width, cpu.budget, value)) {
    noteVideoAccess();
    return;
  }
  pins.writePort(port, value & 0xff);
  if (width === Width.Word) pins.writePort((port + 1) & 0xffff, value >> 8);
}
