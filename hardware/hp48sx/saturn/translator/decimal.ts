// Decimal arithmetic on a whole field at once, in the way that `kernel/quick/arithmetic.ts` explains.

import { type Code, when } from '../../../rig/wasm/code';
import {
  add,
  and,
  constant,
  get,
  not,
  or,
  set,
  shiftLeft,
  shiftRight,
  subtract,
  unequal,
  type Value,
  xor,
} from '../../../rig/wasm/i64';
import { LOCAL } from './locals';

const [ONE, OTHER, RESULT] = [LOCAL.one, LOCAL.other, LOCAL.result].map(get);
const SIXES: Value = constant(0x6666666666666666n);
const EIGHTS: Value = constant(0x8888888888888888n);

const nonDigits = (value: Value): Value => and(value, or(shiftLeft(value, 1), shiftLeft(value, 2)));

/** Leaves the sum or the difference of the locals `one` and `other` in `result`. A digit above 9 is declined. */
export function decimalOf(isSum: boolean, mask: Value, decline: Code): Code {
  const biased = add(ONE, and(SIXES, mask));
  const carries = or(and(biased, OTHER), and(or(biased, OTHER), not(RESULT)));
  const borrows = or(and(not(ONE), OTHER), and(not(xor(ONE, OTHER)), RESULT));
  const eights = and(isSum ? not(carries) : borrows, and(EIGHTS, mask));
  return [
    when(unequal(and(or(nonDigits(ONE), nonDigits(OTHER)), EIGHTS), 0), decline),
    set(LOCAL.result, isSum ? add(biased, OTHER) : subtract(ONE, OTHER)),
    set(LOCAL.result, and(subtract(RESULT, or(shiftRight(eights, 1), shiftRight(eights, 2))), mask)),
  ];
}
