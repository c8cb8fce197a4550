// Sums, differences, complements and shifts, a digit at a time.

import { lowestNibble } from '../chip/fields';
import { cpu, get, Instruction, STICKY } from '../chip/state';
import { Register } from '../chip/terms';
import { nibbleOf, setNibble, setTarget, targetOf, width } from './operands';

export const PLUS: i32 = 1;
export const MINUS: i32 = -1;
const RUNAWAY_NIBBLES: u32 = 17;

function currentBase(): i32 {
  return cpu.decimal !== 0 ? 10 : 16;
}

/** Into the target. A digit above 9 in decimal mode keeps the low four bits of whatever it comes to. */
export function combine(it: Instruction, one: u64, sign: i32, other: u64, base: i32 = currentBase()): void {
  let result: u64 = 0;
  let carry = 0;
  for (let at: u32 = 0; at < width(it.field); at++) {
    const digit = i32(nibbleOf(one, at)) + sign * (i32(nibbleOf(other, at)) + carry);
    carry = i32(sign === PLUS ? digit >= base : digit < 0);
    result |= u64((digit - sign * carry * base) & 0xf) << u64(4 * at);
  }
  cpu.carry = carry;
  setTarget(it, result);
}

/** Quirk: on a field of one nibble the carry does not stop, but runs on round the whole register. */
function runAway(register: Register, from: u32, amount: i32): void {
  let carried = amount;
  for (let at = from; at < from + RUNAWAY_NIBBLES; at++) {
    const digit = i32(nibbleOf(get(register), at & 0xf)) + carried;
    setNibble(register, at, digit & 0xf);
    carried = digit >> 4;
  }
  cpu.carry = u32(carried !== 0);
}

/** In base 16 in either mode. */
export function addConstant(it: Instruction, sign: i32): void {
  if (width(it.field) === 1) runAway(it.target, lowestNibble(it.field, cpu.p), sign * it.constant);
  else combine(it, targetOf(it), sign, it.constant, 16);
}

/** Each digit from 15, or from 9, with no borrow between them. */
export function complement(it: Instruction): void {
  const highest = u32(currentBase() - 1);
  const value = targetOf(it);
  let result: u64 = 0;
  for (let at: u32 = 0; at < 16; at++) result |= u64((highest - nibbleOf(value, at)) & 0xf) << u64(4 * at);
  setTarget(it, result);
  cpu.carry = 0;
}

export function shiftRight(it: Instruction): void {
  const value = targetOf(it);
  const bits = u64(it.constant);
  if ((value >> bits) << bits !== value) cpu.hst |= STICKY;
  setTarget(it, value >> bits);
}

export function rotateRight(it: Instruction): void {
  if (nibbleOf(targetOf(it), 0) !== 0) cpu.hst |= STICKY;
  setTarget(it, rotr<u64>(targetOf(it), 4));
}
