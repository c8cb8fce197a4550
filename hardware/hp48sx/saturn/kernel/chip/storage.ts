// Where the nibbles are kept: two a byte, the even address in the low half. A place counts nibbles of the kernel's memory.
// What a module selects depends on the wiring and, in a GX, on two switches:
//
//   DA19       bit 3 of 129. At 1 the firmware has all twenty address lines. At 0 its lower half shows twice, and the
//              twentieth line selects port 2 instead
//   the latch  takes bits 1 to 6 of any address that is read in its module: a bank of port 2, and whether that is on
//
// Left out: cards that are ROM or write-protected, and the latch's hearing writes, which only one emulator has.
import { memoryAt } from './controller';
import {
  ADDRESS_MASK,
  BANK_NIBBLES,
  CARD1,
  CARD2,
  cpu,
  FIRMWARE,
  IO,
  OPEN_BUS,
  PAGE_NIBBLES,
  RAM,
  wiring,
} from './state';
import { Chip, Storage } from './terms';

/** D at even addresses and E at odd ones. */
const OPEN_BUS_BYTE: u8 = 0xed;
/** In the I/O block. */
export const DA19_OFFSET: u32 = 0x29;
const DA19: u8 = 0b1000;
export const UPPER_HALF: u32 = 0x80000;
const LATCH_BANK: u32 = 0b011111;
const LATCH_ENABLE: u32 = 0b100000;

export function prepareOpenBus(): void {
  memory.fill(OPEN_BUS, OPEN_BUS_BYTE, PAGE_NIBBLES / 2);
}

export function isDa19Set(): bool {
  return (load<u8>(IO + DA19_OFFSET) & DA19) !== 0;
}

export function setLatch(address: u32): void {
  cpu.latch = (address >> 1) & (LATCH_BANK | LATCH_ENABLE);
}

function isPort2On(): bool {
  return wiring.latch === Chip.None || ((cpu.latch & LATCH_ENABLE) !== 0 && !isDa19Set());
}

/** A chip repeats through its module's range, and so do the banks of a card that has fewer than the latch can name. */
export function placeOf(chip: Chip, address: u32): u32 {
  if (chip === Chip.Firmware)
    return 2 * u32(FIRMWARE) + (address & ((isDa19Set() ? wiring.firmwareNibbles : UPPER_HALF) - 1));
  if (chip === Chip.Ram) return 2 * u32(RAM) + (address & (wiring.ramNibbles - 1));
  if (chip === wiring.port1 && wiring.card1Nibbles > 0) return 2 * u32(CARD1) + (address & (wiring.card1Nibbles - 1));
  if (chip === wiring.port2 && wiring.card2Nibbles > 0 && isPort2On()) {
    const inCard = (cpu.latch & LATCH_BANK) * BANK_NIBBLES + (address & (BANK_NIBBLES - 1));
    return 2 * u32(CARD2) + (inCard & (wiring.card2Nibbles - 1));
  }
  return 2 * u32(OPEN_BUS) + (address & (PAGE_NIBBLES - 1));
}

export function storageOf(place: u32): Storage {
  if (place < 2 * u32(FIRMWARE)) return Storage.Ram;
  return place < 2 * u32(OPEN_BUS) ? Storage.Firmware : Storage.Nothing;
}

/** As the modules are now, but without the I/O block. */
export function placeAt(address: u32): u32 {
  return placeOf(memoryAt(address & ADDRESS_MASK), address);
}

export function storageAt(address: u32): Storage {
  return storageOf(placeAt(address));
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

/** What an instruction fetch or the display gets. Neither sees the I/O block, or touches the CRC or the latch. */
export function peek(address: u32): u32 {
  return nibbleAt(placeAt(address));
}

/** For a write from outside, after which the quick core must be refreshed. */
export function poke(address: u32, nibble: u32): void {
  if (storageAt(address) === Storage.Ram) setNibbleAt(placeAt(address), nibble);
}

/** Up to eight nibbles, the least significant first. */
export function peekNumber(address: u32, count: u32): u32 {
  let value: u32 = 0;
  for (let at: u32 = 0; at < count; at++) value |= peek(address + at) << (4 * at);
  return value;
}

/** What one load of eight bytes gives, from an odd address too. */
export const RUN_NIBBLES: u32 = 15;

function runAt(address: u32): u64 {
  const place = placeAt(address);
  return load<u64>(place >> 1) >> u64(shiftOf(place));
}

/** At least `RUN_NIBBLES`, with one look at the memory controller for each page that they are in. */
export function peekRun(address: u32): u64 {
  const inPage = PAGE_NIBBLES - (address & (PAGE_NIBBLES - 1));
  if (inPage >= RUN_NIBBLES) return runAt(address);
  const bits = u64(4 * inPage);
  return (runAt(address) & ((u64(1) << bits) - 1)) | (runAt(address + inPage) << bits);
}
