// The status bits, and single bits of A and C.
import { cpu, get, Instruction } from '../chip/state';
import { Field, Register } from '../chip/terms';
import { setField } from './operands';

/** The instructions that move ST as a whole leave its top four bits alone. */
const LOW_STATUS: u32 = 0xfff;

export function setLowStatus(bits: u32): void {
  cpu.st = (cpu.st & ~LOW_STATUS) | (bits & LOW_STATUS);
}

export function exchangeStatus(): void {
  const before = cpu.st;
  setLowStatus(u32(get(Register.C)));
  setField(Register.C, Field.X, before);
}

/** The bit that the instruction names. */
export function bitOf(it: Instruction): u32 {
  return 1 << it.constant;
}
