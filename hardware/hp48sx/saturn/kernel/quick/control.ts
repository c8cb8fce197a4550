// Conditions, calls and returns, and the small registers that steer them.

import { ADDRESS_MASK, cpu, merge, pop, push } from '../chip/state';
import { Branch } from '../chip/terms';
import { addressOf, after, constantIn, Slot, skip, slotAt, sourceIn, targetIn } from './slot';
import { spanOf } from './spans';

function branch(it: Slot, isTaken: bool, length: u32): Slot {
  if (!isTaken) return skip(it, length);
  cpu.budget -= Branch.TakenCycles;
  return slotAt(it.destination === Branch.Return ? pop() : it.destination);
}

function test(it: Slot, isTrue: bool, length: u32): Slot {
  cpu.carry = u32(isTrue);
  return inline.always(branch(it, isTrue, length));
}

export function ifEqual(it: Slot, mask: u64, wanted: bool): Slot {
  return inline.always(test(it, (((targetIn(it) ^ sourceIn(it)) & mask) === 0) === wanted, 5));
}

export function ifLess(it: Slot, mask: u64): Slot {
  return inline.always(test(it, (targetIn(it) & mask) < (sourceIn(it) & mask), 5));
}

export function ifAtMost(it: Slot, mask: u64): Slot {
  return inline.always(test(it, (targetIn(it) & mask) <= (sourceIn(it) & mask), 5));
}

export function ifBit(it: Slot, bits: u32, wanted: u32, length: u32): Slot {
  return inline.always(test(it, ((bits >> constantIn(it)) & 1) === wanted, length));
}

export function ifStatus(it: Slot, wanted: u32): Slot {
  const bits = cpu.st;
  return inline.always(ifBit(it, bits, wanted, 5));
}

export function ifHardwareStatusClear(it: Slot): Slot {
  const isTrue = (cpu.hst & it.constant) === 0;
  return inline.always(test(it, isTrue, 5));
}

export function ifP(it: Slot, wanted: bool): Slot {
  const isTrue = (cpu.p === it.constant) === wanted;
  return inline.always(test(it, isTrue, 5));
}

export function ifCarry(it: Slot, wanted: bool): Slot {
  const isTaken = (cpu.carry !== 0) === wanted;
  return inline.always(branch(it, isTaken, 3));
}

export function call(it: Slot): Slot {
  push(addressOf(after(it)) & ADDRESS_MASK);
  return slotAt(it.destination);
}

export function returnWithCarry(carry: u32): Slot {
  cpu.carry = carry;
  return slotAt(pop());
}

/** From nibble P upward, and round. */
export function loadConstant(it: Slot): Slot {
  const shift = u64(4 * cpu.p);
  merge(it.target, rotl<u64>(it.constant, shift), rotl<u64>(spanOf(it).mask, shift));
  return after(it);
}
