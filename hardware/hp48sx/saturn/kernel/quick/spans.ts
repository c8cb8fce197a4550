// A span is a field for one value of P, as a mask, so that one operation on a whole register does for all of its nibbles.

import { lowestNibble, lowNibbles, widthOf } from '../chip/fields';
import { cpu } from '../chip/state';
import { Field } from '../chip/terms';
import { SPAN_BYTES, SPANS } from './layout';
import { Slot } from './slot';

export const MASK_A: u64 = 0xfffff;
const SPAN_COUNT: u32 = 32;
const VALUES_OF_P: u32 = 16;

@unmanaged
export class Span {
  mask!: u64;
  shift!: u8;
  width!: u8;
  /** What the width adds to the cycles, beyond what it does when P is 0. */
  delay!: u8;
}

function spanAt(code: u32, p: u32): Span {
  return changetype<Span>(SPANS + (code * VALUES_OF_P + p) * SPAN_BYTES);
}

export function prepareSpans(): void {
  for (let code: u32 = 0; code < SPAN_COUNT; code++) {
    for (let p: u32 = 0; p < VALUES_OF_P; p++) {
      const span = spanAt(code, p);
      span.shift = u8(4 * lowestNibble(code, p));
      span.width = u8(widthOf(code, p));
      span.mask = lowNibbles(span.width) << u64(span.shift);
      span.delay = u8(code === Field.WP ? p : 0);
    }
  }
}

export function shiftOfSpan(code: u32, p: u32): u32 {
  return spanAt(code, p).shift;
}

export function widthOfSpan(code: u32, p: u32): u32 {
  return spanAt(code, p).width;
}

export function spanOf(it: Slot): Span {
  return spanAt(it.field, cpu.p);
}

/** The mask for an operation that is sure to go ahead, which spends the span's delay. */
export function useSpan(it: Slot): u64 {
  const span = spanOf(it);
  cpu.budget -= span.delay;
  return span.mask;
}
