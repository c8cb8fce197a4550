// The data pointers, and constants.

import { lowNibbles } from '../chip/fields';
import { ADDRESS_MASK, cpu, Instruction, pointer, setPointer } from '../chip/state';
import { Register } from '../chip/terms';
import { nibbleOf, setField, setNibble, sourceOf, width } from './operands';

/** Replaces as many of the pointer's nibbles as the field has. */
export function mergePointer(it: Instruction, value: u32): void {
  const mask = u32(lowNibbles(width(it.field)));
  setPointer(it.target, (pointer(it.target) & ~mask) | (value & mask));
}

export function exchangePointer(it: Instruction): void {
  const before = pointer(it.target);
  mergePointer(it, u32(sourceOf(it)));
  setField(it.source, it.field, before);
}

export function stepPointer(register: Register, amount: i32): void {
  const sum = pointer(register) + amount;
  setPointer(register, sum & ADDRESS_MASK);
  cpu.carry = u32(sum > ADDRESS_MASK);
}

/** From nibble P upward, and on from 15 to 0. */
export function loadConstant(it: Instruction): void {
  const value = (u64(it.moreConstant) << 32) | it.constant;
  for (let at: u32 = 0; at < width(it.field); at++) setNibble(it.target, cpu.p + at, nibbleOf(value, at));
}
