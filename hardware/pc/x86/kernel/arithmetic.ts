// Sums, differences and logic.

import { carry, setCarries, setCarry, setResult } from './flags';
import { readSource, readTarget, writeTarget } from './operands';
import { cpu, Instruction } from './state';
import { Op } from './terms';

/** Sets the flags for a sum or a difference of `a` and `b`, and gives it back. */
export function flagged(a: i32, b: i32, result: i32, width: i32): i32 {
  inline.always(setResult(result, width));
  inline.always(setCarries(a ^ b ^ result, width));
  return result;
}

export function addOrSubtract(instruction: Instruction): void {
  const op = instruction.op;
  const a = inline.always(readTarget(instruction));
  const b = inline.always(readSource(instruction));
  const amount = op === Op.Adc || op === Op.Sbb ? b + carry() : b;
  const result = op === Op.Add || op === Op.Adc ? a + amount : a - amount;
  flagged(a, b, result, instruction.width);
  if (op !== Op.Cmp) inline.always(writeTarget(instruction, result));
}

export function combineBits(instruction: Instruction): void {
  const op = instruction.op;
  const a = inline.always(readTarget(instruction));
  const b = inline.always(readSource(instruction));
  let result: i32;
  if (op === Op.Or) result = a | b;
  else result = op === Op.Xor ? a ^ b : a & b;
  setResult(result, instruction.width);
  cpu.carries = 0;
  if (op !== Op.Test) inline.always(writeTarget(instruction, result));
}

/** INC and DEC leave the carry flag alone. */
export function count(instruction: Instruction, by: i32): void {
  const value = inline.always(readTarget(instruction));
  const carried = carry();
  flagged(value, 1, value + by, instruction.width);
  inline.always(setCarry(carried));
  inline.always(writeTarget(instruction, value + by));
}

export function negate(instruction: Instruction): void {
  const value = readTarget(instruction);
  writeTarget(instruction, flagged(0, value, -value, instruction.width));
}

export function invert(instruction: Instruction): void {
  writeTarget(instruction, ~readTarget(instruction));
}
