// An `Instruction` as the quick core keeps it. Each address has a slot for one, so a jump needs no lookup, and the
// instruction that follows is its length further on.
import { get } from '../chip/state';
import { SLOT_BYTES, SLOTS } from './layout';

@unmanaged
export class Slot {
  /** A `Routine` or an `Op`. */
  routine!: u8;
  cycles!: u8;
  length!: u8;
  target!: u8;
  source!: u8;
  field!: u8;
  constant!: u32;
  destination!: u32;
}

// The compiler cannot take a field in the arguments of `inline.always`, so the operands are read through these.
export function targetIn(it: Slot): u64 {
  return get(it.target);
}

export function sourceIn(it: Slot): u64 {
  return get(it.source);
}

export function constantIn(it: Slot): u32 {
  return it.constant;
}

export function slotAt(address: u32): Slot {
  return changetype<Slot>(SLOTS + address * SLOT_BYTES);
}

export function addressOf(it: Slot): u32 {
  return u32(changetype<usize>(it) - SLOTS) / SLOT_BYTES;
}

/** For a routine whose instructions all have this length. Reading it from the slot would hold up the next instruction. */
export function skip(it: Slot, length: u32): Slot {
  return changetype<Slot>(changetype<usize>(it) + length * SLOT_BYTES);
}

export function after(it: Slot): Slot {
  return skip(it, it.length);
}

/** What a routine gives in place of the next slot, having changed nothing, to leave its instruction to the plain core. */
export const DECLINED: Slot = changetype<Slot>(0);
