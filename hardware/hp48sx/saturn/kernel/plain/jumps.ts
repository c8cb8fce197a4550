// Tests, jumps, calls and returns.

import { Field, signExtended } from '../chip/fields';
import { A, ADDRESS_MASK, addressIn, C, cpu, firstOfPair, pop, push, secondOfPair, TAKEN_CYCLES } from '../chip/state';
import { read } from './bus';
import { fetch, fieldOf, refuse, setField, spend, width } from './operands';

/** The two nibbles after a condition: an offset from their own address, or 00 to return. */
export function branch(isTaken: bool, cycles: u32): void {
  const from = cpu.pc;
  const offset = signExtended(fetch(2), 2);
  spend(isTaken ? cycles + TAKEN_CYCLES : cycles);
  if (isTaken) cpu.pc = offset === 0 ? pop() : (from + offset) & ADDRESS_MASK;
}

export function test(isTrue: bool, cycles: u32): void {
  cpu.carry = u32(isTrue);
  branch(isTrue, cycles);
}

/** `9ak` and `8Ak`. */
export function testEquality(field: Field, k: u32): void {
  const other: u64 = k < 8 ? fieldOf(secondOfPair(k), field) : 0;
  const isEqual = fieldOf(firstOfPair(k), field) === other;
  test((k & 4) === 0 ? isEqual : !isEqual, 6 + width(field));
}

/** `9bk` and `8Bk`. */
export function testOrder(field: Field, k: u32): void {
  const r = fieldOf(firstOfPair(k), field);
  const s = fieldOf(secondOfPair(k), field);
  const cycles = 6 + width(field);
  if (k < 4) test(r > s, cycles);
  else if (k < 8) test(r < s, cycles);
  else if (k < 12) test(r >= s, cycles);
  else test(r <= s, cycles);
}

export function jumpTo(address: u32, cycles: u32): void {
  cpu.pc = address & ADDRESS_MASK;
  spend(cycles);
}

/** A jump counts from the first nibble of its offset. */
export function jumpBy(nibbles: u32, cycles: u32): void {
  const from = cpu.pc;
  jumpTo(from + signExtended(fetch(nibbles), nibbles), cycles);
}

export function callTo(address: u32, cycles: u32): void {
  push(cpu.pc);
  jumpTo(address, cycles);
}

/** A call counts from the next instruction. */
export function callBy(nibbles: u32, cycles: u32): void {
  const offset = signExtended(fetch(nibbles), nibbles);
  callTo(cpu.pc + offset, cycles);
}

export function returnFromCall(): void {
  jumpTo(pop(), 9);
}

/** `808C` and `808E`. */
export function jumpThrough(register: u32): void {
  jumpTo(u32(read(addressIn(register), 5)), 23);
}

/** `81Bk`: PC from field A, into it, or both at once. */
export function movePc(k: u32): void {
  const register = (k & 1) === 0 ? A : C;
  const next = cpu.pc;
  if (k < 2 || k > 7) {
    refuse();
    return;
  }
  if ((k & 2) !== 0) jumpTo(addressIn(register), 16);
  else spend(9);
  if ((k & 4) !== 0) setField(register, Field.A, next);
}
