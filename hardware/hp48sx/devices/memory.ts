// The address space as software sees it: 20-bit addresses of 4-bit nibbles, with the I/O registers at 0x100 and the
// SX's 32 KB of RAM at 0x70000. The rest reads as 0. Under a processor, its memory controller adds the firmware and the
// cards and can move the RAM, whose size is then the model's.

export const RAM_START = 0x70000;
export const RAM_BYTES: number = 32 * 1024;
export const ADDRESS_MASK = 0xfffff;

export const IO_START = 0x100;
export const IO_NIBBLES = 0x40;

/** A field of the I/O block. Its least significant nibble is at the lowest address. */
export interface Register {
  readonly address: number;
  readonly nibbles: number;
}

export class Memory {
  /** A processor's kernel hands in views of its own memory. */
  constructor(
    /** Two nibbles a byte, the even address in the low half. */
    public ram: Uint8Array = new Uint8Array(RAM_BYTES),
    /** One nibble a byte, as last written. */
    readonly io: Uint8Array = new Uint8Array(IO_NIBBLES),
  ) {}

  /** The byte at an even address. */
  byteAt(address: number): number {
    const at = ((address & ADDRESS_MASK) - RAM_START) >> 1;
    return at >= 0 && at < RAM_BYTES ? this.ram[at] : 0;
  }

  setNibble(address: number, nibble: number): void {
    const at = (address - RAM_START) >> 1;
    this.ram[at] = address & 1 ? (this.ram[at] & 0x0f) | (nibble << 4) : (this.ram[at] & 0xf0) | nibble;
  }

  get({ address, nibbles }: Register): number {
    let value = 0;
    for (let at = nibbles - 1; at >= 0; at--) value = (value << 4) | this.io[address - IO_START + at];
    return value >>> 0;
  }

  set({ address, nibbles }: Register, value: number): void {
    for (let at = 0; at < nibbles; at++) this.io[address - IO_START + at] = (value >>> (4 * at)) & 0xf;
  }
}
