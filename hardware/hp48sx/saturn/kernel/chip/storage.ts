// Where the nibbles are kept: two a byte, the even address in the low half. A place counts nibbles of the kernel's memory.
import { Chip, memoryAt } from './controller';
import { ADDRESS_MASK, FIRMWARE, FIRMWARE_NIBBLES, OPEN_BUS, PAGE_NIBBLES, RAM, RAM_NIBBLES } from './state';

/** D at even addresses and E at odd ones. */
const OPEN_BUS_BYTE: u8 = 0xed;

export function prepareOpenBus(): void {
  memory.fill(OPEN_BUS, OPEN_BUS_BYTE, PAGE_NIBBLES / 2);
}

export function placeOf(chip: Chip, address: u32): u32 {
  if (chip === Chip.Firmware) return 2 * u32(FIRMWARE) + (address & (FIRMWARE_NIBBLES - 1));
  if (chip === Chip.Ram) return 2 * u32(RAM) + (address & (RAM_NIBBLES - 1));
  return 2 * u32(OPEN_BUS) + (address & (PAGE_NIBBLES - 1));
}

/** How far up its byte a nibble lies, in bits. */
export function shiftOf(place: u32): u32 {
  return (place & 1) << 2;
}

export function nibbleAt(place: u32): u32 {
  return (u32(load<u8>(place >> 1)) >> shiftOf(place)) & 0xf;
}

export function setNibbleAt(place: u32, nibble: u32): void {
  const others = u32(load<u8>(place >> 1)) & (0xf0 >> shiftOf(place));
  store<u8>(place >> 1, others | (nibble << shiftOf(place)));
}

/** What an instruction fetch or the display gets. Neither sees the I/O block or touches the CRC. */
export function peek(address: u32): u32 {
  return nibbleAt(placeOf(memoryAt(address & ADDRESS_MASK), address));
}

/** Up to eight nibbles, the least significant first. */
export function peekNumber(address: u32, count: u32): u32 {
  let value: u32 = 0;
  for (let at: u32 = 0; at < count; at++) value |= peek(address + at) << (4 * at);
  return value;
}

/** What one load of eight bytes gives, from an odd address too. */
export const RUN_NIBBLES: u32 = 15;

/** At least `RUN_NIBBLES`, with one look at the memory controller unless they cross into another page. */
export function peekRun(address: u32): u64 {
  if ((address & (PAGE_NIBBLES - 1)) + RUN_NIBBLES > PAGE_NIBBLES)
    return (u64(peekNumber(address + 8, 8)) << 32) | peekNumber(address, 8);
  const place = placeOf(memoryAt(address & ADDRESS_MASK), address);
  return load<u64>(place >> 1) >> u64(shiftOf(place));
}
