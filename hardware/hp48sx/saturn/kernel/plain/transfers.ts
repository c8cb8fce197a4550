// The data pointers, memory, the scratch registers and constants.

import { Field, isField, lowNibbles } from '../chip/fields';
import { A, ADDRESS_MASK, C, cpu, get, merge, pointer, pointerNamed, scratchRegister, setPointer } from '../chip/state';
import { read, write } from './bus';
import { exchangeFields, fetch, fieldOf, refuse, setField, setNibble, spend, width } from './operands';

/** In `13k`, `14k` and `15k`, bit 0 chooses the pointer, bit 1 the direction and bit 2 the register. */
function registerNamed(k: u32): u32 {
  return (k & 4) === 0 ? A : C;
}

function isLoad(k: u32): bool {
  return (k & 2) !== 0;
}

function mergePointer(which: u32, value: u32, nibbles: u32): void {
  const mask = u32(lowNibbles(nibbles));
  setPointer(which, (pointer(which) & ~mask) | (value & mask));
}

/** `13k`. */
export function movePointer(k: u32): void {
  const nibbles: u32 = k < 8 ? 5 : 4;
  const before = pointer(pointerNamed(k));
  mergePointer(pointerNamed(k), u32(get(registerNamed(k))), nibbles);
  if (isLoad(k)) merge(registerNamed(k), before, lowNibbles(nibbles));
  spend(3 + nibbles);
}

/** `19`, `1A`, `1B` and their like for D1. */
export function loadPointer(which: u32, nibbles: u32): void {
  mergePointer(which, fetch(nibbles), nibbles);
  spend(2 + nibbles);
}

export function stepPointer(which: u32, amount: i32): void {
  const sum = pointer(which) + amount;
  setPointer(which, sum & ADDRESS_MASK);
  cpu.carry = u32(sum > ADDRESS_MASK);
  spend(7);
}

/** `14k` and `15ka`. A load takes one more cycle than a store. */
export function transferField(k: u32, field: Field, cycles: u32): void {
  const address = pointer(pointerNamed(k));
  if (isLoad(k)) setField(registerNamed(k), field, read(address, width(field)));
  else write(address, width(field), fieldOf(registerNamed(k), field));
  spend(cycles + width(field) + u32(isLoad(k)));
}

function transferNibbles(k: u32, count: u32): void {
  const address = pointer(pointerNamed(k));
  if (isLoad(k)) merge(registerNamed(k), read(address, count), lowNibbles(count));
  else write(address, count, get(registerNamed(k)));
  spend(16 + count + u32(isLoad(k)));
}

/** `15ka` and `15kn`. */
export function transfer(k: u32): void {
  const extent = fetch();
  if (k >= 8) transferNibbles(k, extent + 1);
  else if (extent <= u32(Field.W)) transferField(k, extent, 16);
  else refuse();
}

/** `10m` to `12m`, and `81Af0m` to `81Af2m`. */
export function moveScratch(direction: u32, field: Field, cycles: u32): void {
  const m = fetch();
  const working = m < 8 ? A : C;
  spend(cycles + width(field));
  if (!isField(field) || direction > 2) refuse();
  else if (direction === 0) setField(scratchRegister(m), field, fieldOf(working, field));
  else if (direction === 1) setField(working, field, fieldOf(scratchRegister(m), field));
  else exchangeFields(working, scratchRegister(m), field);
}

/** LC and LA: from nibble P upward, and on from 15 to 0. */
export function loadConstant(register: u32, cycles: u32): void {
  const last = fetch();
  for (let at: u32 = 0; at <= last; at++) setNibble(register, cpu.p + at, fetch());
  spend(cycles + last);
}
