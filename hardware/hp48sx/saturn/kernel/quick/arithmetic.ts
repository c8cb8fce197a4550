// Arithmetic on all the nibbles of a field at once. Operands stay in their place, cut out by the field's mask.

import { cpu, get, merge, STICKY, set } from '../chip/state';
import { after, DECLINED, Slot, skip, sourceIn, targetIn } from './slot';
import { MASK_A, spanOf, useSpan } from './spans';

const SIXES: u64 = 0x6666666666666666;
const EIGHTS: u64 = 0x8888888888888888;

/** The top bit of each digit above 9. */
function nonDigits(value: u64): u64 {
  return value & ((value << 1) | (value << 2)) & EIGHTS;
}

function sixesFor(eights: u64): u64 {
  return (eights >> 1) | (eights >> 2);
}

/** What decimal arithmetic gives if an operand has a digit above 9, which is left to the plain core. */
const NOT_DECIMAL: u64 = u64.MAX_VALUE;

/** With 6 added to each digit, decimal carries are binary ones. A digit that did not carry gives its 6 back. */
export function decimalSum(one: u64, other: u64, mask: u64): u64 {
  if ((nonDigits(one) | nonDigits(other)) !== 0) return NOT_DECIMAL;
  const biased = one + (SIXES & mask);
  const sum = biased + other;
  const carries = (biased & other) | ((biased | other) & ~sum);
  return (sum - sixesFor(~carries & EIGHTS & mask)) & mask;
}

/** A digit that borrowed took 16, which is 6 too many. */
export function decimalDifference(one: u64, other: u64, mask: u64): u64 {
  if ((nonDigits(one) | nonDigits(other)) !== 0) return NOT_DECIMAL;
  const difference = one - other;
  const borrows = (~one & other) | (~(one ^ other) & difference);
  return (difference - sixesFor(borrows & EIGHTS & mask)) & mask;
}

/** In either base, a sum has carried if it came out below its operand. */
function combine(it: Slot, left: u64, isSum: bool, right: u64, mask: u64, isDecimal: bool): bool {
  const one = left & mask;
  const other = right & mask;
  let result = (isSum ? one + other : one - other) & mask;
  if (isDecimal) {
    result = isSum ? inline.always(decimalSum(one, other, mask)) : inline.always(decimalDifference(one, other, mask));
    if (result === NOT_DECIMAL) return false;
  }
  cpu.carry = u32(isSum ? result < one : one < other);
  merge(it.target, result, mask);
  return true;
}

function isDecimalMode(): bool {
  return cpu.decimal !== 0;
}

export function combineA(it: Slot, isSum: bool, operand: u64): Slot {
  return inline.always(combine(it, targetIn(it), isSum, operand, MASK_A, isDecimalMode())) ? skip(it, 2) : DECLINED;
}

export function combineSpan(it: Slot, left: u64, isSum: bool, right: u64): Slot {
  const span = spanOf(it);
  const mask = span.mask;
  if (!inline.always(combine(it, left, isSum, right, mask, isDecimalMode()))) return DECLINED;
  cpu.budget -= span.delay;
  return after(it);
}

/** A 1 in the field's lowest nibble. */
export function unitOf(it: Slot): u64 {
  return u64(1) << u64(spanOf(it).shift);
}

export function addConstant(it: Slot, isSum: bool): Slot {
  const amount = unitOf(it) * it.constant;
  inline.always(combine(it, targetIn(it), isSum, amount, useSpan(it), false));
  return after(it);
}

/** Puts a value in the target's field. */
export function assign(it: Slot, value: u64): Slot {
  merge(it.target, value, useSpan(it));
  return after(it);
}

export function complement(it: Slot): Slot {
  if (cpu.decimal !== 0) return DECLINED;
  cpu.carry = 0;
  return assign(it, ~targetIn(it));
}

export function copyA(it: Slot): Slot {
  merge(it.target, sourceIn(it), MASK_A);
  return skip(it, 2);
}

export function exchange(it: Slot, mask: u64): void {
  const target = it.target;
  const source = it.source;
  const one = get(target);
  const other = get(source);
  const differing = (one ^ other) & mask;
  set(target, one ^ differing);
  set(source, other ^ differing);
}

export function shiftLeft(it: Slot): Slot {
  return assign(it, (targetIn(it) & spanOf(it).mask) << 4);
}

export function shiftRight(it: Slot): Slot {
  const mask = spanOf(it).mask;
  const value = targetIn(it) & mask;
  if ((value & ~(mask << u64(it.constant))) !== 0) cpu.hst |= STICKY;
  return assign(it, value >> u64(it.constant));
}

export function rotateRight(it: Slot): Slot {
  if ((targetIn(it) & 0xf) !== 0) cpu.hst |= STICKY;
  return assign(it, rotr<u64>(targetIn(it), 4));
}
