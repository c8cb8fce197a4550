// Arithmetic on all the nibbles of a field at once. Operands stay in their place, cut out by the field's mask.
import { cpu, get, merge, STICKY, set } from '../chip/state';
import { after, DECLINED, first, Op } from './op';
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
function combine(op: Op, left: u64, isSum: bool, right: u64, mask: u64, isDecimal: bool): bool {
  const one = left & mask;
  const other = right & mask;
  let result = (isSum ? one + other : one - other) & mask;
  if (isDecimal) {
    result = isSum ? inline.always(decimalSum(one, other, mask)) : inline.always(decimalDifference(one, other, mask));
    if (result === NOT_DECIMAL) return false;
  }
  cpu.carry = u32(isSum ? result < one : one < other);
  merge(op.r, result, mask);
  return true;
}

function isDecimalMode(): bool {
  return cpu.decimal !== 0;
}

export function combineA(op: Op, isSum: bool, operand: u64): Op {
  return inline.always(combine(op, first(op), isSum, operand, MASK_A, isDecimalMode())) ? after(op, 2) : DECLINED;
}

export function combineSpan(op: Op, left: u64, isSum: bool, right: u64): Op {
  const span = spanOf(op);
  const mask = span.mask;
  if (!inline.always(combine(op, left, isSum, right, mask, isDecimalMode()))) return DECLINED;
  cpu.budget -= span.delay;
  return after(op, op.value);
}

/** A 1 in the field's lowest nibble. */
export function unitOf(op: Op): u64 {
  return u64(1) << u64(spanOf(op).shift);
}

export function addConstant(op: Op, isSum: bool): Op {
  const amount = unitOf(op) * op.s;
  inline.always(combine(op, first(op), isSum, amount, useSpan(op), false));
  return after(op, op.value);
}

/** Puts a value in the operation's span of r. */
export function assign(op: Op, value: u64): Op {
  merge(op.r, value, useSpan(op));
  return after(op, op.value);
}

export function complement(op: Op): Op {
  if (cpu.decimal !== 0) return DECLINED;
  cpu.carry = 0;
  return assign(op, ~first(op));
}

export function copyA(op: Op): Op {
  merge(op.r, get(op.s), MASK_A);
  return after(op, 2);
}

export function exchange(op: Op, mask: u64, length: u32): Op {
  const r = op.r;
  const s = op.s;
  const one = get(r);
  const other = get(s);
  const differing = (one ^ other) & mask;
  set(r, one ^ differing);
  set(s, other ^ differing);
  return after(op, length);
}

export function exchangeSpan(op: Op): Op {
  const length = op.value;
  return inline.always(exchange(op, useSpan(op), length));
}

export function shiftLeft(op: Op): Op {
  return assign(op, (first(op) & spanOf(op).mask) << 4);
}

/** By `s` bits. */
export function shiftRight(op: Op): Op {
  const mask = spanOf(op).mask;
  const value = first(op) & mask;
  if ((value & ~(mask << u64(op.s))) !== 0) cpu.hst |= STICKY;
  return assign(op, value >> u64(op.s));
}

export function rotateRight(op: Op): Op {
  if ((first(op) & 0xf) !== 0) cpu.hst |= STICKY;
  return assign(op, rotr<u64>(first(op), 4));
}
