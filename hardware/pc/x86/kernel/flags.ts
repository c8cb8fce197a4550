// The flags, kept in the lazy form that `Lazy` describes.

import { cpu } from './state';
import { Flag, Lazy, Width } from './terms';

/** Quirk: the top four bits and bit 1 always read as set, which is how programs tell this chip from a 286. */
const STUCK_BITS = 0xf002;
const CONTROL_FLAGS = Flag.Trap | Flag.Interrupt | Flag.Direction;
const BOTH_SIGN_CARRIES = Lazy.IntoSign | Lazy.OutOfSign;

export function carry(): i32 {
  return (cpu.carries >> 16) & 1;
}

export function overflow(): i32 {
  return ((cpu.carries >> 15) ^ (cpu.carries >> 16)) & 1;
}

export function auxiliary(): i32 {
  return (cpu.carries >> 4) & 1;
}

export function zero(): i32 {
  return i32((cpu.result & 0xffff) === 0);
}

function sign(): i32 {
  return i32((cpu.result & (0x8000 | Lazy.ForcedSign)) !== 0);
}

function parity(): i32 {
  return ~popcnt(cpu.result & (0xff | Lazy.FlippedParity)) & 1;
}

/** Sets sign, zero and parity. */
export function setResult(value: i32, width: i32): void {
  cpu.result = (width === Width.Word ? value : i32(i8(value))) & 0xffff;
}

/** Sets carry, overflow and auxiliary carry from the carries of a sum or a difference. */
export function setCarries(carries: i32, width: i32): void {
  cpu.carries = width === Width.Word ? carries : (carries & Lazy.IntoNibble) | ((carries << 8) & BOTH_SIGN_CARRIES);
}

export function setCarryAndOverflow(carried: i32, overflowed: i32): void {
  cpu.carries = (cpu.carries & Lazy.IntoNibble) | (carried << 16) | ((carried ^ overflowed) << 15);
}

export function setCarry(carried: i32): void {
  cpu.carries ^= (carry() ^ carried) * BOTH_SIGN_CARRIES;
}

export function readFlags(): i32 {
  const low = carry() * Flag.Carry + parity() * Flag.Parity + auxiliary() * Flag.Auxiliary + zero() * Flag.Zero;
  return STUCK_BITS | cpu.control | low | (sign() * Flag.Sign) | (overflow() * Flag.Overflow);
}

export function writeFlags(flags: i32): void {
  cpu.control = flags & CONTROL_FLAGS;
  const forced = (flags & Flag.Sign ? Lazy.ForcedSign : 0) | (flags & Flag.Parity ? 0 : Lazy.FlippedParity);
  cpu.result = forced | (flags & Flag.Zero ? 0 : 0x100);
  cpu.carries = flags & Flag.Auxiliary;
  setCarryAndOverflow(flags & Flag.Carry, i32((flags & Flag.Overflow) !== 0));
}

function test(condition: i32): i32 {
  switch (condition) {
    case 0: // JO
      return overflow();
    case 1: // JB
      return carry();
    case 2: // JZ
      return zero();
    case 3: // JBE
      return carry() | zero();
    case 4: // JS
      return sign();
    case 5: // JP
      return parity();
    case 6: // JL
      return sign() ^ overflow();
    default: // JLE
      return (sign() ^ overflow()) | zero();
  }
}

/** Bits 1 to 3 of a conditional jump's opcode choose a test, and bit 0 negates it. */
export function holds(opcode: i32): bool {
  return inline.always(test((opcode >> 1) & 7)) !== (opcode & 1);
}
