// Fields, as translated code works them out.

import type { Code } from '../../../rig/wasm/code';
import { add, constant, shiftLeft, subtract, type Value } from '../../../rig/wasm/i64';
import { Field } from '../kernel/chip/terms';
import type { Instruction } from './locals';
import { burnCycles, type Locals } from './locals';

const LAST_P = 15;

export const shiftOfP = (cpu: Locals): Value => shiftLeft(cpu.word('p'), 2);

/** The nibbles that an operation works on. */
export interface Span {
  readonly shift: Value;
  readonly width: Value;
  /** The same, unless it depends on P. */
  readonly fixedWidth?: number;
  readonly mask: Value;
  /** Spends the cycles that depend on P. */
  readonly delay: Code;
}

/** Only two fields depend on P: one is nibble P, and the other ends there. */
export function spanOf(cpu: Locals, field: Field): Span {
  if (field === Field.P)
    return { shift: shiftOfP(cpu), width: constant(1), fixedWidth: 1, mask: shiftLeft(0xf, shiftOfP(cpu)), delay: [] };
  if (field === Field.WP) {
    const mask = subtract(shiftLeft(16, shiftOfP(cpu)), 1);
    return { shift: constant(0), width: add(cpu.word('p'), 1), mask, delay: burnCycles(cpu.word('p')) };
  }
  const shift = cpu.kernel.shiftOfSpan(field, 0);
  const width = cpu.kernel.widthOfSpan(field, 0);
  const mask = constant(((1n << BigInt(4 * width)) - 1n) << BigInt(shift));
  return { shift: constant(shift), width: constant(width), fixedWidth: width, mask, delay: [] };
}

/** The most that P can add to an instruction's cycles. */
export const longestDelayOf = ({ field }: Instruction): number => (field === Field.WP ? LAST_P : 0);
