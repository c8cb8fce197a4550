// Fields, as translated code works them out.

import type { Code, Value } from '../../../rig/wasm/code';
import { add, constant, shiftLeft, subtract } from '../../../rig/wasm/i64';
import { burnCycles, type Op, type Registers } from './registers';

const LAST_P = 15;

export const shiftOfP = (cpu: Registers): Value => shiftLeft(cpu.word('p'), 2);

/** The nibbles that an operation works on. */
export interface Span {
  readonly shift: Value;
  readonly width: Value;
  readonly mask: Value;
  /** Spends the cycles that depend on P. */
  readonly delay: Code;
}

/** Only two fields depend on P: one is nibble P, and the other ends there. */
export function spanOf(cpu: Registers, code: number): Span {
  const { kernel } = cpu;
  const [shift, width] = [kernel.shiftOfSpan(code, LAST_P), kernel.widthOfSpan(code, LAST_P)];
  if (shift !== kernel.shiftOfSpan(code, 0))
    return { shift: shiftOfP(cpu), width: constant(1), mask: shiftLeft(0xf, shiftOfP(cpu)), delay: [] };
  if (width !== kernel.widthOfSpan(code, 0)) {
    const mask = subtract(shiftLeft(16, shiftOfP(cpu)), 1);
    return { shift: constant(0), width: add(cpu.word('p'), 1), mask, delay: burnCycles(cpu.word('p')) };
  }
  const mask = constant(((1n << BigInt(4 * width)) - 1n) << BigInt(shift));
  return { shift: constant(shift), width: constant(width), mask, delay: [] };
}

/** The most that P can add to an operation's cycles. It may be too much for one that has no span. */
export function longestDelayOf({ kernel }: Registers, { extent }: Op): number {
  return kernel.widthOfSpan(extent, LAST_P) - kernel.widthOfSpan(extent, 0);
}
