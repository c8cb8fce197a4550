// The kernel's record of the processor, as properties.
import { type Kernel, RECORDS } from '#kernels/x86';

const HALVES = ['al', 'ah', 'cl', 'ch', 'dl', 'dh', 'bl', 'bh'] as const;
const SIXTEEN_BIT_FIELDS: number = RECORDS.Processor.indexOf('ip') + 1;

/** What is stored in a register is cut to its size. */
export type Registers = Record<(typeof RECORDS.Processor)[number] | (typeof HALVES)[number] | 'flags', number>;

class View {
  readonly words: Int32Array;
  readonly bytes: Uint8Array;

  constructor(private readonly kernel: Kernel) {
    this.words = new Int32Array(kernel.memory.buffer, kernel.processor(), RECORDS.Processor.length);
    this.bytes = new Uint8Array(kernel.memory.buffer, kernel.processor(), this.words.byteLength);
  }

  get flags(): number {
    return this.kernel.readFlags();
  }

  set flags(value: number) {
    this.kernel.writeFlags(value);
  }
}

for (const [at, name] of RECORDS.Processor.entries()) {
  const mask = at < SIXTEEN_BIT_FIELDS ? 0xffff : -1;
  Object.defineProperty(View.prototype, name, {
    get(this: View): number {
      return this.words[at];
    },
    set(this: View, value: number): void {
      this.words[at] = value & mask;
    },
  });
}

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
