// Registers as the plain core takes them apart: by field, and by nibble.

import { lowestNibble, lowNibbles, widthOf } from '../chip/fields';
import { cpu, get, Instruction, merge } from '../chip/state';
import { Field, Register } from '../chip/terms';

export function width(field: Field): u32 {
  return widthOf(field, cpu.p);
}

/** The field, moved down to nibble 0. */
export function fieldOf(register: Register, field: Field): u64 {
  return (get(register) >> u64(4 * lowestNibble(field, cpu.p))) & lowNibbles(width(field));
}

export function setField(register: Register, field: Field, value: u64): void {
  const shift = u64(4 * lowestNibble(field, cpu.p));
  merge(register, value << shift, lowNibbles(width(field)) << shift);
}

export function exchangeFields(one: Register, other: Register, field: Field): void {
  const value = fieldOf(one, field);
  setField(one, field, fieldOf(other, field));
  setField(other, field, value);
}

export function nibbleOf(value: u64, index: u32): u32 {
  return u32(value >> u64(4 * index)) & 0xf;
}

export function setNibble(register: Register, index: u32, nibble: u32): void {
  const shift = u64(4 * (index & 0xf));
  merge(register, u64(nibble) << shift, u64(0xf) << shift);
}

export function targetOf(it: Instruction): u64 {
  return fieldOf(it.target, it.field);
}

export function sourceOf(it: Instruction): u64 {
  return fieldOf(it.source, it.field);
}

export function setTarget(it: Instruction, value: u64): void {
  setField(it.target, it.field, value);
}
