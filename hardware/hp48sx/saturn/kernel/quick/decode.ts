// Turns the common instructions into operations. It follows the opcode map of the plain core, which has the rest.
import { Field, isField, signExtended } from '../chip/fields';
import {
  A,
  ADDRESS_MASK,
  C,
  firstOfPair,
  PAGE_NIBBLES,
  pointerNamed,
  scratchRegister,
  secondOfPair,
  ZERO,
} from '../chip/state';
import { peekNumber } from '../chip/storage';
import { noteCode } from './cache';
import { Kind } from './kinds';
import { Op, opAt, RETURN } from './op';
import { FIRST_COUNTED, leastWidth } from './spans';

/** The most nibbles that an operation's value holds. */
const LONGEST_CONSTANT: u32 = 6;

// The instruction that is being decoded.
let start: u32 = 0;
let length: u32 = 0;

function take(count: u32 = 1): u32 {
  length += count;
  return peekNumber(start + length - count, count);
}

function emit(kind: Kind, cycles: u32, r: u32 = 0, s: u32 = 0, extent: u32 = 0, value: u32 = 0): void {
  const op: Op = opAt(start);
  op.kind = u8(kind);
  op.cycles = u8(cycles);
  op.r = u8(r);
  op.s = u8(s);
  op.fill(extent, value);
}

/** The cycles are without the span's width. */
function onSpan(kind: Kind, cycles: u32, r: u32, s: u32, span: u32): void {
  emit(kind, cycles + leastWidth(span), r, s, span, length);
}

function takeOffset(nibbles: u32): u32 {
  return signExtended(take(nibbles), nibbles);
}

function condition(kind: Kind, cycles: u32, r: u32 = 0, s: u32 = 0, extent: u32 = 0): void {
  const from = start + length;
  const offset = takeOffset(2);
  emit(kind, cycles, r, s, extent, offset === 0 ? RETURN : (from + offset) & ADDRESS_MASK);
}

function leap(kind: Kind, cycles: u32, target: u32): void {
  emit(kind, cycles, 0, 0, length, target & ADDRESS_MASK);
}

function jumpBy(nibbles: u32, cycles: u32): void {
  leap(Kind.Jump, cycles, start + length + takeOffset(nibbles));
}

function callBy(nibbles: u32, cycles: u32): void {
  leap(Kind.Call, cycles, takeOffset(nibbles) + start + length);
}

function constant(register: u32, cycles: u32): void {
  const count = take() + 1;
  if (count > LONGEST_CONSTANT) return;
  const value = take(count);
  emit(Kind.LoadConstant, cycles + count - 1, register, count, length, value);
}

/** An operation of the rows `Ck` to `Fk`, which has a kind of its own for field A if that is common. */
function inRow(kind: Kind, kindForA: Kind, r: u32, s: u32, field: Field, delay: u32 = 0): void {
  if (field === Field.A) onSpan(kindForA, 2 + delay, r, s, field);
  else onSpan(kind, 3 + delay, r, s, field);
}

function operate(row: u32, field: Field): void {
  const k = take();
  const r = firstOfPair(k);
  const s = secondOfPair(k);
  const column = 4 * row + (k >> 2);
  if (column < 2) inRow(Kind.Add, Kind.AddA, r, column === 0 ? s : r, field);
  else if (column === 2) inRow(Kind.Add, Kind.AddA, s, r, field);
  else if (column === 3) inRow(Kind.Decrement, Kind.DecrementA, r, 0, field);
  else if (column < 6) inRow(Kind.Copy, Kind.CopyA, r, column === 4 ? ZERO : s, field);
  else if (column === 6) inRow(Kind.Copy, Kind.CopyA, s, r, field);
  else if (column === 7) inRow(Kind.Exchange, Kind.ExchangeA, r, s, field);
  else if (column === 8) inRow(Kind.Subtract, Kind.SubtractA, r, s, field);
  else if (column === 9) inRow(Kind.Increment, Kind.IncrementA, r, 0, field);
  else if (column === 10) inRow(Kind.Subtract, Kind.SubtractA, s, r, field);
  else if (column === 11) inRow(Kind.SubtractFrom, Kind.SubtractFrom, r, s, field);
  else if (column === 12) inRow(Kind.ShiftLeft, Kind.ShiftLeft, r, 0, field, 1);
  else if (column === 13) inRow(Kind.ShiftRight, Kind.ShiftRight, r, 4, field, 1);
  else if (column === 14) inRow(Kind.SubtractFrom, Kind.SubtractFrom, r, ZERO, field);
  else inRow(Kind.Complement, Kind.Complement, r, 0, field);
}

function comparison(kind: Kind, kindForA: Kind, r: u32, s: u32, field: Field): void {
  condition(field === Field.A ? kindForA : kind, 6 + leastWidth(field), r, s, field);
}

function testEquality(field: Field): void {
  const k = take();
  const other = k < 8 ? secondOfPair(k) : ZERO;
  if ((k & 4) === 0) comparison(Kind.IfEqual, Kind.IfEqualA, firstOfPair(k), other, field);
  else comparison(Kind.IfUnequal, Kind.IfUnequalA, firstOfPair(k), other, field);
}

/** Greater is less with the registers changed round. */
function testOrder(field: Field): void {
  const k = take();
  const low = (k & 4) === 0 ? secondOfPair(k) : firstOfPair(k);
  const high = (k & 4) === 0 ? firstOfPair(k) : secondOfPair(k);
  if (k < 8) comparison(Kind.IfLess, Kind.IfLessA, low, high, field);
  else comparison(Kind.IfAtMost, Kind.IfAtMostA, low, high, field);
}

function logic(field: Field, k: u32): void {
  const changed = (k & 4) === 0 ? firstOfPair(k) : secondOfPair(k);
  const other = (k & 4) === 0 ? secondOfPair(k) : firstOfPair(k);
  if (isField(field)) onSpan(k < 8 ? Kind.And : Kind.Or, 4, changed, other, field);
}

function moveScratch(direction: u32, field: Field, cycles: u32): void {
  const m = take();
  const working = m < 8 ? A : C;
  if (direction === 0) onSpan(Kind.Copy, cycles, scratchRegister(m), working, field);
  else if (direction === 1) onSpan(Kind.Copy, cycles, working, scratchRegister(m), field);
  else if (direction === 2) onSpan(Kind.Exchange, cycles, working, scratchRegister(m), field);
}

/** `13k`, `14k` and `15k`. */
function transfer(group: u32, k: u32): void {
  const register = (k & 4) === 0 ? A : C;
  const which = pointerNamed(k);
  const inward = (k >> 1) & 1;
  const kind = inward !== 0 ? Kind.Load : Kind.Store;
  if (group === 0x3) {
    if (k < 8) emit(inward !== 0 ? Kind.ExchangePointer : Kind.SetPointer, 8, register, which);
  } else if (group === 0x4) {
    if (k < 8) emit(inward !== 0 ? Kind.LoadA : Kind.StoreA, 17 + inward, register, which);
    else onSpan(kind, 12 + inward, register, which, Field.B);
  } else {
    const extent = take();
    if (k >= 8) onSpan(kind, 16 + inward, register, which, FIRST_COUNTED + extent);
    else if (extent <= u32(Field.W)) onSpan(kind, 16 + inward, register, which, extent);
  }
}

function after0(k: u32): void {
  if (k === 0x1) emit(Kind.Return, 9);
  else if (k === 0x2 || k === 0x3) emit(Kind.ReturnWithCarry, 9, 0, u32(k === 0x2));
  else if (k === 0x4 || k === 0x5) emit(Kind.SetMode, 3, 0, k & 1);
  else if (k === 0x6 || k === 0x7) emit(k === 0x6 ? Kind.Push : Kind.Pop, 8);
  else if (k === 0xc || k === 0xd) emit(Kind.StepP, 3, 0, k === 0xc ? 1 : -1);
  else if (k === 0xe) logic(take(), take());
}

function after1(k: u32): void {
  if (k < 0x3) moveScratch(k, Field.W, 3);
  else if (k < 0x6) transfer(k, take());
  else if (k < 0x8) emit(Kind.AddToPointer, 7, take() + 1, pointerNamed(k));
  else if ((k & 3) === 0) emit(Kind.AddToPointer, 7, -take() - 1, pointerNamed(k >> 2));
  else {
    const value = take((k & 3) === 1 ? 2 : (k & 3) + 2);
    emit(Kind.LoadPointer, length, 0, pointerNamed(k >> 2), length, value);
  }
}

function after808(k: u32): void {
  if (k === 0x2) constant(A, 6);
  else if (k === 0xc || k === 0xe) emit(Kind.JumpThrough, 23, k === 0xc ? A : C);
  else if (k > 0x4 && k < 0xc && (k & 2) !== 0) condition(Kind.IfBit, 9, k < 0x8 ? A : C, take(), k & 1);
}

function after80(k: u32): void {
  if (k === 0x8) after808(take());
  else if (k === 0x9) emit(Kind.AddPToC, 8);
  else if (k === 0xc || k === 0xd) emit(k === 0xc ? Kind.PToC : Kind.CToP, 6, 0, take());
  else if (k === 0xf) emit(Kind.ExchangeP, 6, 0, take());
}

/** `818` to `81A`. A constant on what may be a single nibble has a quirk, which the plain core keeps. */
function after81WithField(group: u32, field: Field, k: u32): void {
  if (!isField(field)) return;
  if (group === 0xa) moveScratch(k, field, 6);
  else if (group === 0x9 && k < 4) onSpan(Kind.ShiftRight, 6, firstOfPair(k), 1, field);
  else if (group === 0x8 && (k & 4) === 0 && leastWidth(field) > 1)
    onSpan(k < 8 ? Kind.AddConstant : Kind.SubtractConstant, 5, firstOfPair(k), take() + 1, field);
}

function after81(k: u32): void {
  if (k < 0x8) onSpan(k < 0x4 ? Kind.RotateLeft : Kind.RotateRight, 5, firstOfPair(k), 0, Field.W);
  else if (k > 0xb) onSpan(Kind.ShiftRight, 4, firstOfPair(k), 1, Field.W);
  else if (k < 0xb) after81WithField(k, take(), take());
  else {
    const form = take();
    if (form === 0x2 || form === 0x3) emit(Kind.JumpToRegister, 16, form === 0x2 ? A : C);
  }
}

function after8(k: u32): void {
  if (k === 0x0) after80(take());
  else if (k === 0x1) after81(take());
  else if (k === 0x2) emit(Kind.ClearHardwareStatus, 3, 0, take());
  else if (k === 0x3) condition(Kind.IfHardwareStatus, 6, 0, take());
  else if (k < 0x6) emit(k === 0x4 ? Kind.ClearStatus : Kind.SetStatus, 4, 0, 0, 0, 1 << take());
  else if (k < 0x8) condition(Kind.IfStatus, 7, 0, take(), k & 1);
  else if (k < 0xa) condition(Kind.IfP, 6, 0, take(), k & 1);
  else if (k === 0xa) testEquality(Field.A);
  else if (k === 0xb) testOrder(Field.A);
  else if (k === 0xc) jumpBy(4, 14);
  else if (k === 0xd) leap(Kind.Jump, 14, take(5));
  else if (k === 0xe) callBy(4, 14);
  else leap(Kind.Call, 15, take(5));
}

/** `9`, `A` and `B`. */
function withFieldCode(k: u32, code: u32): void {
  if (k !== 0x9) operate(2 * (k & 1) + (code >> 3), code & 7);
  else if (code < 8) testEquality(code);
  else testOrder(code & 7);
}

/** Gives the instruction's length, unless it is left to the plain core. */
export function decode(address: u32): u32 {
  start = address;
  length = 0;
  emit(Kind.Plain, 0);
  const k = take();
  if (k === 0x0) after0(take());
  else if (k === 0x1) after1(take());
  else if (k === 0x2) emit(Kind.SetP, 2, 0, take());
  else if (k === 0x3) constant(C, 3);
  else if (k < 0x6) condition(k === 0x4 ? Kind.IfCarry : Kind.IfNoCarry, 3);
  else if (k === 0x6) jumpBy(3, 11);
  else if (k === 0x7) callBy(3, 12);
  else if (k === 0x8) after8(take());
  else if (k < 0xc) withFieldCode(k, take());
  else operate(k & 3, Field.A);
  // The next page can be mapped away without this one.
  if ((address & (PAGE_NIBBLES - 1)) + length > PAGE_NIBBLES) emit(Kind.Plain, 0);
  noteCode(address);
  return length;
}
