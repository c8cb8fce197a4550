// What the translator needs to know of the kernel, and the functions that translated code calls.
export { PAGE_SHIFT, RETURN_STACK, STICKY } from '../chip/state';
export { decimalDifference, decimalSum } from './arithmetic';
export { forgetAllCode, isSteady, pageOf } from './cache';
export { isQuick } from './keep';
export {
  BLOCKS,
  CRC_BYTE,
  CRC_HIGH,
  CRC_LOW,
  CRC_SLICE_BITS,
  LOG,
  LOG_LENGTH,
  PAGE_BYTES,
  WATCH_SHIFT,
  WATCHED,
} from './layout';
export { beginProfile, decodeForTranslation, markBlock } from './profile';
export { shiftOfSpan, widthOfSpan } from './spans';
export { readPlace, writePlace } from './transfers';
