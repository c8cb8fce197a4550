// The memory controller: five modules that software lays over the firmware, one after another along a daisy chain.
// What each of them selects is in `storage.ts`.
import { ADDRESS_MASK, IO_NIBBLES, MODULES, PAGE_NIBBLES } from './state';
import { Chip } from './terms';

const enum Stage {
  WantsSize,
  WantsBase,
  Configured,
}

@unmanaged
export class Module {
  stage!: Stage;
  mask!: u32;
  base!: u32;

  /** Every address that it claims is from this one up to `end`. */
  get start(): u32 {
    return this.base & this.mask;
  }

  get end(): u32 {
    return this.stage === Stage.Configured ? (this.base | (ADDRESS_MASK & ~this.mask)) + 1 : this.start;
  }
}

const IO_MASK: u32 = ADDRESS_MASK & ~(IO_NIBBLES - 1);
const PAGE_MASK: u32 = ADDRESS_MASK & ~(PAGE_NIBBLES - 1);
/** What C=ID tells of each module, when it wants its size and when it wants its base. */
const SIZE_CODES: usize = memory.data<u8>([0x00, 0x03, 0x05, 0x07, 0x01]);
const BASE_CODES: usize = memory.data<u8>([0x19, 0xf4, 0xf6, 0xf8, 0xf2]);

export function moduleOf(chip: Chip, table: usize = MODULES): Module {
  return changetype<Module>(table + offsetof<Module>() * chip);
}

function claims(chip: Chip, address: u32): bool {
  const module = moduleOf(chip);
  return module.stage === Stage.Configured && ((address ^ module.base) & module.mask) === 0;
}

/** What answers at an address, or would if the I/O block were not there. CE2 outranks CE1. */
export function memoryAt(address: u32): Chip {
  if (claims(Chip.Ram, address)) return Chip.Ram;
  if (claims(Chip.Ce2, address)) return Chip.Ce2;
  if (claims(Chip.Ce1, address)) return Chip.Ce1;
  return claims(Chip.Nce3, address) ? Chip.Nce3 : Chip.Firmware;
}

export function chipAt(address: u32): Chip {
  return isIo(address) ? Chip.Io : memoryAt(address);
}

/** Whether the I/O block lies in the page of this address. */
export function sharesPageWithIo(address: u32): bool {
  const io = moduleOf(Chip.Io);
  return io.stage === Stage.Configured && ((address ^ io.base) & PAGE_MASK) === 0;
}

function nextInChain(): Chip {
  let chip = Chip.Io;
  while (chip < Chip.Firmware && moduleOf(chip).stage === Stage.Configured) chip++;
  return chip;
}

/** The I/O block's size is fixed. */
function release(chip: Chip): void {
  moduleOf(chip).stage = chip === Chip.Io ? Stage.WantsBase : Stage.WantsSize;
}

export function configure(value: u32): void {
  const chip = nextInChain();
  if (chip === Chip.Firmware) return;
  const module = moduleOf(chip);
  if (module.stage === Stage.WantsSize) module.mask = value & PAGE_MASK;
  else module.base = value & (chip === Chip.Io ? IO_MASK : PAGE_MASK);
  module.stage++;
}

export function unconfigure(address: u32): void {
  const chip = chipAt(address);
  if (chip !== Chip.Firmware) release(chip);
}

export function resetModules(): void {
  for (let chip = Chip.Io; chip < Chip.Firmware; chip++) {
    release(chip);
    moduleOf(chip).mask = chip === Chip.Io ? IO_MASK : PAGE_MASK;
    moduleOf(chip).base = 0;
  }
}

export function identify(): u32 {
  const chip = nextInChain();
  if (chip === Chip.Firmware) return 0;
  const module = moduleOf(chip);
  if (module.stage === Stage.WantsSize) return module.mask | load<u8>(SIZE_CODES + chip);
  return module.base | load<u8>(BASE_CODES + chip);
}

export function isIo(address: u32): bool {
  return claims(Chip.Io, address);
}
