// Reading and writing an instruction's operands, wherever they are.

import { readMemory, readWord, writeMemory } from './memory';
import { Instruction } from './state';
import { Operand, Width } from './terms';

export function offsetIn(instruction: Instruction): i32 {
  return (load<i32>(instruction.base) + load<i32>(instruction.index) + instruction.displacement) & 0xffff;
}

export function segmentIn(instruction: Instruction): i32 {
  return load<i32>(instruction.segment);
}

function read(instruction: Instruction, operand: i32): i32 {
  if (operand !== Operand.Memory) return load<u16>(operand) & instruction.width;
  return readMemory(segmentIn(instruction), inline.always(offsetIn(instruction)), instruction.width);
}

export function write(instruction: Instruction, operand: i32, value: i32): void {
  const width = instruction.width;
  if (operand === Operand.Memory)
    writeMemory(segmentIn(instruction), inline.always(offsetIn(instruction)), width, value);
  else if (width === Width.Word) store<i32>(operand, value & 0xffff);
  else store<u8>(operand, value);
}

export function readTarget(instruction: Instruction): i32 {
  const target = instruction.target;
  return inline.always(read(instruction, target));
}

export function readSource(instruction: Instruction): i32 {
  const source = instruction.source;
  return inline.always(read(instruction, source));
}

export function writeTarget(instruction: Instruction, value: i32): void {
  const target = instruction.target;
  inline.always(write(instruction, target, value));
}

/** The first word of a pair in memory, such as a far pointer's offset, or the second. */
export function wordOfPair(instruction: Instruction, which: i32): i32 {
  return readWord(segmentIn(instruction), offsetIn(instruction) + 2 * which);
}

export function signed(value: i32, width: i32): i32 {
  return width === Width.Word ? i32(i16(value)) : i32(i8(value));
}
