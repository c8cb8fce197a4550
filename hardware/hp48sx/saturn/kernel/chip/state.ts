// The kernel's memory, and the processor's registers in it. Addresses on the Saturn's side count nibbles.
import { Chip, Field, Op, Register, RunEnd } from './terms';

export const ADDRESS_MASK: u32 = 0xfffff;
export const ADDRESSES: u32 = ADDRESS_MASK + 1;
/** The most that a module's RAM can have. A larger card is in banks of this size. */
export const BANK_NIBBLES: u32 = 0x40000;
const MOST_BANKS: u32 = 32;
export const IO_NIBBLES: u32 = 0x40;
/** The memory controller maps whole pages, the I/O block apart. */
export const PAGE_SHIFT: u32 = 12;
export const PAGE_NIBBLES: u32 = 1 << PAGE_SHIFT;
export const PAGE_COUNT: u32 = ADDRESSES >> PAGE_SHIFT;

// Each region starts where the last ends. From CPU to CHIP_END, the RAM and the cards are all that a snapshot needs.
export const CPU: usize = 0x1000;
export const REGISTERS: usize = CPU + Register.A;
export const RETURN_STACK: usize = REGISTERS + 80;
export const MODULES: usize = RETURN_STACK + 32;
export const IO: usize = MODULES + 80;
export const CHIP_END: usize = IO + IO_NIBBLES;
export const RAM: usize = CHIP_END;
export const CARD1: usize = RAM + BANK_NIBBLES / 2;
export const CARD2: usize = CARD1 + BANK_NIBBLES / 2;
export const FIRMWARE: usize = CARD2 + (MOST_BANKS * BANK_NIBBLES) / 2;
/** A page of what an empty port reads as. */
export const OPEN_BUS: usize = FIRMWARE + ADDRESSES / 2;
const WIRING: usize = OPEN_BUS + PAGE_NIBBLES / 2;
/** From here on is what the quick core derives from the rest. */
export const DERIVED: usize = WIRING + 64;

/** What is wired to the modules. It does not change while the processor runs. */
@unmanaged
export class Wiring {
  firmwareNibbles!: u32;
  ramNibbles!: u32;
  port1!: Chip;
  port2!: Chip;
  latch!: Chip;
  /** 0 for an empty port. */
  card1Nibbles!: u32;
  card2Nibbles!: u32;
  /** Above this, the firmware keeps moving modules over itself and off again. */
  steadyFirmwareEnd!: u32;
}

export const wiring: Wiring = changetype<Wiring>(WIRING);

/** D0 and D1 are at the offsets that `Register` gives them. */
@unmanaged
export class Cpu {
  pc!: u32;
  d0!: u32;
  d1!: u32;
  p!: u32;
  st!: u32;
  hst!: u32;
  carry!: u32;
  decimal!: u32;
  out!: u32;
  crc!: u32;
  /** The return stack is a ring, and this slot of it is the next to be popped. */
  top!: u32;
  /** The cycles that this run may still spend. An instruction starts as long as there is one. */
  budget!: i32;
  /** Instructions in this run. */
  executed!: u32;
  stop!: RunEnd;
  /** The bank latch, which is outside the chip. */
  latch!: u32;
}

export const cpu: Cpu = changetype<Cpu>(CPU);

/** Bits of HST. */
export const MODULE_MISSING: u32 = 1;
export const STICKY: u32 = 2;

/** An instruction, decoded. An operand that it does not have is 0. */
@unmanaged
export class Instruction {
  op!: Op;
  /** The register that changes, or a test's first; for a store, the pointer. */
  target!: Register;
  /** The other register; for a load, the pointer. */
  source!: Register;
  field!: Field;
  /** A value, an amount, a mask, or the number of a bit or a nibble. */
  constant!: u32;
  /** What follows the first eight nibbles of a value. */
  moreConstant!: u32;
  /** Where it goes: an address, or `Branch.Return`. */
  destination!: u32;
  /** In nibbles. */
  length!: u32;
  /** When P is 0, and its condition does not hold. */
  cycles!: u32;
}

export function get(register: Register): u64 {
  return load<u64>(register, CPU);
}

export function set(register: Register, value: u64): void {
  store<u64>(register, value, CPU);
}

/** Replaces the bits of the mask, and leaves the others. */
export function merge(register: Register, value: u64, mask: u64): void {
  set(register, (get(register) & ~mask) | (value & mask));
}

/** Field A. */
export function addressIn(register: Register): u32 {
  return u32(get(register)) & ADDRESS_MASK;
}

/** D0 or D1. */
export function pointer(register: Register): u32 {
  return load<u32>(register, CPU);
}

export function setPointer(register: Register, address: u32): void {
  store<u32>(register, address, CPU);
}

const LAST_SLOT: u32 = 7;

/** A ninth push loses the oldest entry. */
export function push(address: u32): void {
  const top = (cpu.top - 1) & LAST_SLOT;
  cpu.top = top;
  store<u32>(top << 2, address, RETURN_STACK);
}

export function returnAddress(): u32 {
  return load<u32>(cpu.top << 2, RETURN_STACK);
}

/** A pop brings in 0 at the far end. */
export function pop(): u32 {
  const top = cpu.top;
  const address = load<u32>(top << 2, RETURN_STACK);
  store<u32>(top << 2, 0, RETURN_STACK);
  cpu.top = (top + 1) & LAST_SLOT;
  return address;
}
