// Conditions, calls and returns, and the small registers that steer them.
import { lowNibbles } from '../chip/fields';
import { ADDRESS_MASK, addressIn, C, cpu, get, merge, pop, push, TAKEN_CYCLES } from '../chip/state';
import { addressOf, after, first, Op, opAt, RETURN, second } from './op';
import { MASK_A } from './spans';

function branch(op: Op, isTaken: bool, length: u32): Op {
  if (!isTaken) return after(op, length);
  cpu.budget -= TAKEN_CYCLES;
  return opAt(op.value === RETURN ? pop() : op.value);
}

function test(op: Op, isTrue: bool, length: u32): Op {
  cpu.carry = u32(isTrue);
  return inline.always(branch(op, isTrue, length));
}

export function ifEqual(op: Op, mask: u64, wanted: bool): Op {
  return inline.always(test(op, (((first(op) ^ second(op)) & mask) === 0) === wanted, 5));
}

export function ifLess(op: Op, mask: u64): Op {
  return inline.always(test(op, (first(op) & mask) < (second(op) & mask), 5));
}

export function ifAtMost(op: Op, mask: u64): Op {
  return inline.always(test(op, (first(op) & mask) <= (second(op) & mask), 5));
}

/** Whether bit `s` is as `extent` wants it. */
export function ifBit(op: Op, bits: u32, length: u32): Op {
  const isTrue = ((bits >> op.s) & 1) === op.extent;
  return inline.always(test(op, isTrue, length));
}

export function ifStatus(op: Op): Op {
  const bits = cpu.st;
  return inline.always(ifBit(op, bits, 5));
}

export function ifHardwareStatus(op: Op): Op {
  const isTrue = (cpu.hst & op.s) === 0;
  return inline.always(test(op, isTrue, 5));
}

export function ifP(op: Op): Op {
  const isTrue = u32(cpu.p === op.s) === op.extent;
  return inline.always(test(op, isTrue, 5));
}

export function ifCarry(op: Op, wanted: bool): Op {
  const isTaken = (cpu.carry !== 0) === wanted;
  return inline.always(branch(op, isTaken, 3));
}

export function call(op: Op): Op {
  push(addressOf(after(op, op.extent)) & ADDRESS_MASK);
  return opAt(op.value);
}

export function returnWithCarry(op: Op): Op {
  cpu.carry = op.s;
  return opAt(pop());
}

export function pushC(op: Op): Op {
  push(addressIn(C));
  return after(op, 2);
}

export function popC(op: Op): Op {
  merge(C, pop(), MASK_A);
  return after(op, 2);
}

/** `s` nibbles, from nibble P upward and round. */
export function loadConstant(op: Op): Op {
  const shift = u64(4 * cpu.p);
  merge(op.r, rotl<u64>(op.value, shift), rotl<u64>(lowNibbles(op.s), shift));
  return after(op, op.extent);
}

export function setP(op: Op, value: u32, length: u32): Op {
  cpu.p = value & 0xf;
  return after(op, length);
}

/** The amount is a signed byte. */
export function stepP(op: Op): Op {
  const sum = cpu.p + i32(i8(op.s));
  cpu.carry = u32(sum > 0xf);
  return setP(op, sum, 2);
}

export function copyPToC(op: Op): Op {
  merge(C, u64(cpu.p) << u64(4 * op.s), u64(0xf) << u64(4 * op.s));
  return after(op, 4);
}

export function copyCToP(op: Op): Op {
  return setP(op, u32(get(C) >> u64(4 * op.s)), 4);
}

export function exchangeP(op: Op): Op {
  const before = get(C);
  copyPToC(op);
  return setP(op, u32(before >> u64(4 * op.s)), 4);
}

export function addPToC(op: Op): Op {
  const sum = addressIn(C) + cpu.p + 1;
  cpu.carry = u32(sum > ADDRESS_MASK);
  merge(C, sum, MASK_A);
  return after(op, 3);
}

export function setMode(op: Op): Op {
  cpu.decimal = op.s;
  return after(op, 2);
}

export function setStatus(op: Op, st: u32): Op {
  cpu.st = st;
  return after(op, 3);
}

export function clearHardwareStatus(op: Op): Op {
  cpu.hst &= ~u32(op.s);
  return after(op, 3);
}
