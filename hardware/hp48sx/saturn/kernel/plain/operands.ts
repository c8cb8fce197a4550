// What every instruction of the plain core does: it fetches its nibbles, works on a field and spends cycles.
import { Field, lowestNibble, lowNibbles, widthOf } from '../chip/fields';
import { ADDRESS_MASK, cpu, get, merge, Stop } from '../chip/state';
import { peekNumber } from '../chip/storage';

export function fetch(count: u32 = 1): u32 {
  const value = peekNumber(cpu.pc, count);
  cpu.pc = (cpu.pc + count) & ADDRESS_MASK;
  return value;
}

export function spend(cycles: u32): void {
  cpu.budget -= cycles;
}

export function refuse(): void {
  cpu.stop = Stop.Undefined;
}

export function width(field: Field): u32 {
  return widthOf(field, cpu.p);
}

/** The field, moved down to nibble 0. */
export function fieldOf(register: u32, field: Field): u64 {
  return (get(register) >> u64(4 * lowestNibble(field, cpu.p))) & lowNibbles(width(field));
}

export function setField(register: u32, field: Field, value: u64): void {
  const shift = u64(4 * lowestNibble(field, cpu.p));
  merge(register, value << shift, lowNibbles(width(field)) << shift);
}

export function exchangeFields(one: u32, other: u32, field: Field): void {
  const value = fieldOf(one, field);
  setField(one, field, fieldOf(other, field));
  setField(other, field, value);
}

export function nibbleOf(value: u64, index: u32): u32 {
  return u32(value >> u64(4 * index)) & 0xf;
}

export function setNibble(register: u32, index: u32, nibble: u32): void {
  const shift = u64(4 * (index & 0xf));
  merge(register, u64(nibble) << shift, u64(0xf) << shift);
}
