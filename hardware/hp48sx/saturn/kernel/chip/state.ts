// The kernel's memory, and the processor's registers in it. Addresses on the Saturn's side count nibbles.

export const ADDRESS_MASK: u32 = 0xfffff;
export const ADDRESSES: u32 = ADDRESS_MASK + 1;
export const ROM_NIBBLES: u32 = 0x80000;
export const RAM_NIBBLES: u32 = 0x10000;
export const IO_NIBBLES: u32 = 0x40;
/** The memory controller maps whole pages, the I/O block apart. */
export const PAGE_SHIFT: u32 = 12;
export const PAGE_NIBBLES: u32 = 1 << PAGE_SHIFT;
export const PAGE_COUNT: u32 = ADDRESSES >> PAGE_SHIFT;

// Each region starts where the last ends. From CPU to CHIP_END, and RAM, is all that a snapshot needs.
export const CPU: usize = 0x1000;
export const REGISTERS: usize = CPU + 64;
export const RETURN_STACK: usize = REGISTERS + 80;
export const MODULES: usize = RETURN_STACK + 32;
export const IO: usize = MODULES + 80;
export const CHIP_END: usize = IO + IO_NIBBLES;
export const RAM: usize = CHIP_END;
export const ROM: usize = RAM + RAM_NIBBLES / 2;
/** A page of what an empty port reads as. */
export const OPEN_BUS: usize = ROM + ROM_NIBBLES / 2;
/** From here on is what the quick core derives from the rest. */
export const DERIVED: usize = OPEN_BUS + PAGE_NIBBLES / 2;

/** What a condition adds to its cycles when it holds. */
export const TAKEN_CYCLES: u32 = 7;

export const enum Stop {
  None,
  /** The instruction has told a device something, which may have moved the next interrupt. */
  Look,
  Undefined,
}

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
  stop!: Stop;
}

export const cpu: Cpu = changetype<Cpu>(CPU);

/** Bits of HST. */
export const MODULE_MISSING: u32 = 1;
export const STICKY: u32 = 2;

// A register is named by its offset, and holds nibble 0 in its lowest four bits.
export const A: u32 = 0;
export const B: u32 = 8;
export const C: u32 = 16;
export const D: u32 = 24;
export const R0: u32 = 32;
/** Not on the chip: it lets the quick core clear, negate and test for 0 with its two-register operations. */
export const ZERO: u32 = 72;
const REGISTER_BYTES: u32 = 8;

export function get(register: u32): u64 {
  return load<u64>(register, REGISTERS);
}

export function set(register: u32, value: u64): void {
  store<u64>(register, value, REGISTERS);
}

/** Replaces the bits of the mask, and leaves the others. */
export function merge(register: u32, value: u64, mask: u64): void {
  set(register, (get(register) & ~mask) | (value & mask));
}

/** Field A. */
export function addressIn(register: u32): u32 {
  return u32(get(register)) & ADDRESS_MASK;
}

/** The low two bits of an operation nibble choose a pair of registers: A and B, B and C, C and A, or D and C. */
export function firstOfPair(k: u32): u32 {
  return (k & 3) * REGISTER_BYTES;
}

export function secondOfPair(k: u32): u32 {
  if ((k & 1) !== 0) return C;
  return (k & 2) !== 0 ? A : B;
}

/** Quirk: the three codes past R4 stand for R1 to R3. */
export function scratchRegister(m: u32): u32 {
  return R0 + ((m & 7) > 4 ? m & 3 : m & 7) * REGISTER_BYTES;
}

/** A data pointer is named by its offset from D0. */
export function pointerNamed(bit: u32): u32 {
  return (bit & 1) << 2;
}

export function pointer(which: u32): u32 {
  return load<u32>(which, CPU + offsetof<Cpu>('d0'));
}

export function setPointer(which: u32, address: u32): void {
  store<u32>(which, address, CPU + offsetof<Cpu>('d0'));
}

const LAST_SLOT: u32 = 7;

/** A ninth push loses the oldest entry. */
export function push(address: u32): void {
  const top = (cpu.top - 1) & LAST_SLOT;
  cpu.top = top;
  store<u32>(top << 2, address, RETURN_STACK);
}

/** A pop brings in 0 at the far end. */
export function pop(): u32 {
  const top = cpu.top;
  const address = load<u32>(top << 2, RETURN_STACK);
  store<u32>(top << 2, 0, RETURN_STACK);
  cpu.top = (top + 1) & LAST_SLOT;
  return address;
}
