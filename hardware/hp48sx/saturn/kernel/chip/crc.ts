// The CRC register, which listens to every read of memory.

import { CRC_POLYNOMIAL } from './terms';

export function crcAfter(crc: u32, nibble: u32): u32 {
  return (crc >> 4) ^ (((crc ^ nibble) & 0xf) * CRC_POLYNOMIAL);
}
