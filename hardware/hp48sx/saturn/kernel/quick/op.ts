// An instruction as the quick core keeps it. Each address has a place for one, so a jump needs no lookup, and the
// operation that follows is a fixed distance on.
import { ADDRESSES, get } from '../chip/state';
import { OP_BYTES, OPS } from './layout';

/** The target of a condition that returns. */
export const RETURN: u32 = ADDRESSES;
export const VALUE_SHIFT: u32 = 8;

@unmanaged
export class Op {
  kind!: u8;
  /** Without what depends on P, or on whether a condition holds. */
  cycles!: u8;
  /** A register, as a rule the one that changes. */
  r!: u8;
  /** A second register, a pointer, or a small constant. */
  s!: u8;
  /** `extent` in the low byte, and `value` above it. */
  private rest!: u32;

  /** The span to work on. An instruction that has none keeps its length here. */
  get extent(): u32 {
    return this.rest & 0xff;
  }

  /** A target or a constant. An instruction that has a span and no target keeps its length here. */
  get value(): u32 {
    return this.rest >> VALUE_SHIFT;
  }

  fill(extent: u32, value: u32): void {
    this.rest = extent | (value << VALUE_SHIFT);
  }
}

export function first(op: Op): u64 {
  return get(op.r);
}

export function second(op: Op): u64 {
  return get(op.s);
}

export function opAt(address: u32): Op {
  return changetype<Op>(OPS + address * OP_BYTES);
}

export function addressOf(op: Op): u32 {
  return u32(changetype<usize>(op) - OPS) / OP_BYTES;
}

export function after(op: Op, nibbles: u32): Op {
  return changetype<Op>(changetype<usize>(op) + nibbles * OP_BYTES);
}

/** What an operation gives in place of the next one, having changed nothing, to leave itself to the plain core. */
export const DECLINED: Op = changetype<Op>(0);
