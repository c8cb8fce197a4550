// What the translator needs to know of the kernel, and the functions that translated code calls.
export { C, PAGE_SHIFT, R0, RAM_NIBBLES, RETURN_STACK, STICKY, TAKEN_CYCLES, ZERO } from '../chip/state';
export { decimalDifference, decimalSum } from './arithmetic';
export { forgetAllCode, pageOf } from './cache';
export {
  CRC_HIGH,
  CRC_LOW,
  CRC_SLICE_BITS,
  LOG,
  LOG_LENGTH,
  OP_BYTES,
  OPS,
  PAGE_BYTES,
  WATCH_SHIFT,
  WATCHED,
} from './layout';
export { RETURN, VALUE_SHIFT } from './op';
export { beginProfile, decodeForTranslation, isTranslatable, markBlock } from './profile';
export { shiftOfSpan, widthOfSpan } from './spans';
export { readPlace, writePlace } from './transfers';
