// The kernel's record of the processor, as properties.

import { type Kernel, RECORDS } from '#kernels/x86';
import { defineFields } from '../../rig/wasm/record';

const HALVES = ['al', 'ah', 'cl', 'ch', 'dl', 'dh', 'bl', 'bh'] as const;
const SIXTEEN_BITS: readonly string[] = RECORDS.Cpu.slice(0, RECORDS.Cpu.indexOf('ip') + 1);

/** A value stored in a register is truncated to its width. */
export type Registers = Record<(typeof RECORDS.Cpu)[number] | (typeof HALVES)[number] | 'flags', number>;

class View {
  readonly words: Int32Array;
  readonly bytes: Uint8Array;

  constructor(private readonly kernel: Kernel) {
    this.words = new Int32Array(kernel.memory.buffer, kernel.registers(), RECORDS.Cpu.length);
    this.bytes = new Uint8Array(kernel.memory.buffer, kernel.registers(), this.words.byteLength);
  }

  get flags(): number {
    return this.kernel.readFlags();
  }

  set flags(value: number) {
    this.kernel.writeFlags(value);
  }
}

defineFields(View.prototype, RECORDS.Cpu, (field) => (SIXTEEN_BITS.includes(field) ? 0xffff : -1));

for (const [number, name] of HALVES.entries()) {
  const at = 4 * (number >> 1) + (number & 1);
  Object.defineProperty(View.prototype, name, {
    get(this: View): number {
      return this.bytes[at];
    },
    set(this: View, value: number): void {
      this.bytes[at] = value;
    },
  });
}

export function registersOf(kernel: Kernel): Registers & { readonly words: Int32Array } {
  return new View(kernel) as View & Registers;
}
