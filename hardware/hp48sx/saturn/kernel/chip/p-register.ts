// The instructions on P, which are the same for both cores.
import { ADDRESS_MASK, addressIn, cpu, get, merge } from './state';
import { Register } from './terms';

export function stepP(amount: i32): void {
  const sum = cpu.p + amount;
  cpu.carry = u32(sum > 0xf);
  cpu.p = sum & 0xf;
}

export function nibbleOfC(index: u32): u32 {
  return u32(get(Register.C) >> u64(4 * index)) & 0xf;
}

export function copyPToC(index: u32): void {
  merge(Register.C, u64(cpu.p) << u64(4 * index), u64(0xf) << u64(4 * index));
}

export function exchangeP(index: u32): void {
  const nibble = nibbleOfC(index);
  copyPToC(index);
  cpu.p = nibble;
}

/** In base 16 in either mode. */
export function addPToC(): void {
  const sum = addressIn(Register.C) + cpu.p + 1;
  cpu.carry = u32(sum > ADDRESS_MASK);
  merge(Register.C, sum, ADDRESS_MASK);
}
