// The planes as a processor reaches them, through a window between A0000h and BFFFFh: the latches, the two read modes and
// the four write modes. All four planes are worked on at once, as the bytes of one word.
// Left out: the page bit of odd/even, and the address bits that chain 4 puts in place of the lowest two.

import * as reg from '../registers';
import { PLANE_BYTES, VgaArea } from '../terms';
import { controller, graphics, loadPlanes, placeOf, sequencer, storePlanes } from './state';

export const OUTSIDE = -1;
const IN_EVERY_PLANE: u32 = 0x01010101;
const EVEN_PLANES = 0b0101;

/** By the memory map field. */
const WINDOW_STARTS: usize = memory.data<i32>([0xa0000, 0xa0000, 0xb0000, 0xb8000]);
const WINDOW_SIZES: usize = memory.data<i32>([0x20000, 0x10000, 0x8000, 0x8000]);
/** Where each plane's byte is, for offset 0 and every fourth after it. */
export const PLANE_PLACES: usize = memory.data<i32>([
  VgaArea.Planes,
  VgaArea.Planes + 1,
  VgaArea.Plane2,
  VgaArea.Plane3,
]);

/** The function select field. */
const enum Logic {
  Replace,
  And,
  Or,
  Xor,
}

/** FFh in the byte of each plane whose bit is set. */
export function spread(planes: i32): u32 {
  return ((u32(planes & 15) * 0x00204081) & IN_EVERY_PLANE) * 0xff;
}

export function merged(mask: u32, where: u32, elsewhere: u32): u32 {
  return (where & mask) | (elsewhere & ~mask);
}

/** The offset in the planes that an address reaches, or `OUTSIDE`. */
export function offsetAt(address: i32): i32 {
  const map = graphics(reg.MEMORY_MAP);
  const offset = address - load<i32>(map & 0x0c, WINDOW_STARTS);
  if (u32(offset) >= load<u32>(map & 0x0c, WINDOW_SIZES) || !(controller.miscellaneous & reg.RAM_ENABLE))
    return OUTSIDE;
  const planeBits = sequencer(reg.MEMORY_MODE) & reg.CHAIN_4 ? 3 : i32((map & reg.CHAIN_ODD_EVEN) !== 0);
  return offset & (PLANE_BYTES - 1) & ~planeBits;
}

function byteRead(address: i32, planes: u32): i32 {
  const mode = graphics(reg.GRAPHICS_MODE);
  if (mode & reg.READ_MODE_1) {
    let differences = (planes ^ spread(graphics(reg.COLOUR_COMPARE))) & spread(graphics(reg.COLOUR_DONT_CARE));
    differences |= differences >> 16;
    return ~(differences | (differences >> 8)) & 0xff;
  }
  const addressBits = sequencer(reg.MEMORY_MODE) & reg.CHAIN_4 ? 3 : i32((mode & reg.HOST_ODD_EVEN) !== 0);
  const plane = merged(addressBits, address, graphics(reg.READ_MAP_SELECT)) & 3;
  return (planes >> (8 * plane)) & 0xff;
}

/** What a read would give, with the latches left as they are. */
export function peekWindow(address: i32): i32 {
  const offset = offsetAt(address);
  return offset === OUTSIDE ? 0 : byteRead(address, loadPlanes(offset));
}

export function readWindow(address: i32): i32 {
  const offset = inline.always(offsetAt(address));
  if (offset === OUTSIDE) return 0;
  const planes = inline.always(loadPlanes(offset));
  controller.latches = planes;
  return inline.always(byteRead(address, planes));
}

/** What the graphics controller makes of the processor's byte, for each plane. */
function bytesWritten(byte: u32): u32 {
  const latches = controller.latches;
  const mode = graphics(reg.GRAPHICS_MODE) & 3;
  if (mode === 1) return latches;
  const rotated = rotr<u32>(byte * IN_EVERY_PLANE, graphics(reg.DATA_ROTATE) & 7);
  const setReset = spread(graphics(reg.SET_RESET));
  let mask = graphics(reg.BIT_MASK) * IN_EVERY_PLANE;
  let data = setReset;
  if (mode === 0) data = merged(spread(graphics(reg.ENABLE_SET_RESET)), setReset, rotated);
  else if (mode === 2) data = spread(byte);
  else mask &= rotated;
  const logic = (graphics(reg.DATA_ROTATE) >> 3) & 3;
  if (logic === Logic.Replace) return merged(mask, data, latches);
  if (logic === Logic.And) return latches & (data | ~mask);
  return logic === Logic.Or ? latches | (data & mask) : latches ^ (data & mask);
}

function planesAddressed(address: i32): i32 {
  const mode = sequencer(reg.MEMORY_MODE);
  if (mode & reg.CHAIN_4) return 1 << (address & 3);
  return mode & reg.SEQUENTIAL ? 0b1111 : EVEN_PLANES << (address & 1);
}

function writeThroughController(offset: i32, planes: i32, value: i32): void {
  const bytes = inline.always(bytesWritten(value & 0xff));
  const changed = merged(spread(planes), bytes, inline.always(loadPlanes(offset)));
  inline.always(storePlanes(offset, changed));
}

/** Whether the graphics controller lets a byte through as it is. */
function isTransparent(): bool {
  const changes = graphics(reg.ENABLE_SET_RESET) | graphics(reg.DATA_ROTATE) | (graphics(reg.GRAPHICS_MODE) & 3);
  return changes === 0 && graphics(reg.BIT_MASK) === 0xff;
}

function writeAnyhow(address: i32, value: i32): void {
  const offset = inline.always(offsetAt(address));
  if (offset === OUTSIDE) return;
  const planes = sequencer(reg.MAP_MASK) & inline.always(planesAddressed(address));
  // Text and mode X are nearly always written so.
  if (popcnt(planes) === 1 && inline.always(isTransparent())) {
    const plane = ctz(planes);
    store<u8>(inline.always(placeOf(plane, offset)), value);
  } else writeThroughController(offset, planes, value);
}

/**
 * Whether the registers that bear on a write are as mode 13h leaves them: a full map mask and chain 4; no set/reset, rotation
 * or logic, write mode 0, the window of 64 KB and a full bit mask. Each chip's are tested at once, from its register 1 up.
 */
function isPlainChain4(): bool {
  const sequencing = load<u32>(VgaArea.Sequencer + 1) & 0x08_00_0f_00;
  const logic = load<u64>(VgaArea.Graphics + 1) & 0xff_00_0c_03_00_1f_00_0f;
  const isEnabled = (controller.miscellaneous & reg.RAM_ENABLE) !== 0;
  return sequencing === 0x08_00_0f_00 && logic === 0xff_00_04_00_00_00_00_00 && isEnabled;
}

function isInFirst64Kb(address: i32): bool {
  return address >> 16 === 0xa;
}

function storeChained(address: i32, value: i32): void {
  store<u8>(load<i32>(4 * (address & 3), PLANE_PLACES) + (address & 0xfffc), value);
}

/** Whether a write there only stores its byte, at the place that `PLANE_PLACES` gives. */
export function isChained(address: i32): bool {
  return isInFirst64Kb(address) && inline.always(isPlainChain4());
}

export function writeWindow(address: i32, value: i32): void {
  if (inline.always(isChained(address))) inline.always(storeChained(address, value));
  else writeAnyhow(address, value);
}

/** Writes bytes from the kernel's memory. Only the bits of `mask` count in the index there, so a pattern can repeat. */
export function writeBlock(address: i32, length: i32, from: usize, mask: i32): void {
  const isPlain = isInFirst64Kb(address) && isInFirst64Kb(address + length - 1) && isPlainChain4();
  for (let at = 0; at < length; at++) {
    const value = load<u8>(from + (at & mask));
    if (isPlain) inline.always(storeChained(address + at, value));
    else writeAnyhow(address + at, value);
  }
}
