// P, the status bits, single bits of A and C, and the mode.
import { Field } from '../chip/fields';
import { ADDRESS_MASK, addressIn, C, cpu, get, merge } from '../chip/state';
import { test } from './jumps';
import { fetch, fieldOf, nibbleOf, setField, setNibble, spend } from './operands';

/** The instructions that move ST as a whole leave its top four bits alone. */
const LOW_STATUS: u32 = 0xfff;

export function setMode(isDecimal: bool): void {
  cpu.decimal = u32(isDecimal);
  spend(3);
}

/** `08` to `0B`: clear ST, copy it to C, copy C to it, or both. */
export function moveStatus(k: u32): void {
  const before = cpu.st;
  const incoming: u32 = (k & 2) !== 0 ? u32(fieldOf(C, Field.X)) : 0;
  if (k !== 9) cpu.st = (before & ~LOW_STATUS) | incoming;
  if ((k & 1) !== 0) setField(C, Field.X, before);
  spend(5);
}

export function setStatusBit(isSet: bool): void {
  const bit: u32 = 1 << fetch();
  cpu.st = isSet ? cpu.st | bit : cpu.st & ~bit;
  spend(4);
}

export function clearHardwareStatus(): void {
  cpu.hst &= ~fetch();
  spend(3);
}

export function stepP(amount: i32): void {
  const sum = cpu.p + amount;
  cpu.p = sum & 0xf;
  cpu.carry = u32(sum > 0xf);
  spend(3);
}

/** `80Cn`, `80Dn` and `80Fn`. */
export function moveP(toC: bool, fromC: bool): void {
  const index = fetch();
  const nibble = nibbleOf(get(C), index);
  if (toC) setNibble(C, index, cpu.p);
  if (fromC) cpu.p = nibble;
  spend(6);
}

/** `809`, which is in base 16 in either mode. */
export function addPToC(): void {
  const sum = addressIn(C) + cpu.p + 1;
  setField(C, Field.A, sum);
  cpu.carry = u32(sum > ADDRESS_MASK);
  spend(8);
}

/** `8084n` to `808Bn`: clear a bit, set it, or test it for 0 or for 1. */
export function onBit(register: u32, k: u32): void {
  const bit = u64(1) << u64(fetch());
  const isOne = (k & 1) !== 0;
  if ((k & 2) !== 0) test(((get(register) & bit) !== 0) === isOne, 9);
  else {
    merge(register, isOne ? bit : 0, bit);
    spend(6);
  }
}
