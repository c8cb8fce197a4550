// Translates the firmware code that is in use into one WebAssembly function. An interpreter makes a hard-to-predict jump for
// each instruction, and that is most of its time; here only returns, indirect jumps and long loops make one.

import { type Kernel, RECORDS } from '#kernels/saturn';
import { compile } from '../../../rig/wasm/module';
import { copyOfRecord } from '../../../rig/wasm/record';
import { BlockWriter } from './blocks';
import type { Instruction } from './locals';
import { FRAME, Locals } from './locals';

/** In instructions interpreted. It doubles each time, so that translating never takes much of a run. */
const FIRST_PATIENCE = 500_000;
const MOST_PATIENCE = 64_000_000;
/** Translating an instruction takes about as long as interpreting some thousands, so it must have run a good many times. */
const LEAST_RUNS = 1500;

export class Translator {
  /** Runs from PC, which is at a block's mark, until the code or the budget ends. */
  enter!: () => void;
  /** The addresses of the instructions that are translated. */
  private addresses: readonly number[] = [];
  /** Those that begin a block. */
  private starts: readonly number[] = [];
  private patience = FIRST_PATIENCE;
  private leastRuns = LEAST_RUNS;

  constructor(private readonly kernel: Kernel) {}

  /** Forgets all code. A test makes it less patient, so that even a short program is translated. */
  startOver(patience: number = FIRST_PATIENCE, leastRuns: number = LEAST_RUNS): void {
    this.patience = patience;
    this.leastRuns = leastRuns;
    this.addresses = [];
    this.kernel.forgetAllCode();
    this.kernel.beginProfile(patience);
  }

  /** The kernel calls this when its patience is spent. If too much code has run to be worth it, the profile starts afresh. */
  translate(decoded: number): void {
    const { kernel } = this;
    const room = Math.min(kernel.LOG_LENGTH.value, this.patience / this.leastRuns);
    const fresh = new Uint32Array(kernel.memory.buffer, kernel.LOG.value, decoded <= room ? decoded : 0);
    const kept = this.addresses.length + fresh.length <= room ? this.addresses : [];
    const addresses = [...new Set([...kept, ...fresh])].filter(kernel.isSteady);
    this.patience = Math.min(2 * this.patience, MOST_PATIENCE);
    kernel.forgetAllCode();
    kernel.beginProfile(this.patience);
    this.install(addresses);
  }

  /** Translates the instructions at these addresses, and marks the blocks. */
  install(addresses: readonly number[]): void {
    const { kernel } = this;
    const instructions = addresses.flatMap((address) => this.instructionAt(address) ?? []);
    const isSame = addresses.length === this.addresses.length && addresses.every((it, at) => it === this.addresses[at]);
    this.addresses = addresses;
    if (instructions.length === 0) return;
    const writer = new BlockWriter(new Locals(kernel), instructions);
    if (!isSame) this.enter = compile(writer.write(), FRAME, kernel);
    const numbers = new Uint16Array(kernel.memory.buffer, kernel.BLOCKS.value);
    for (const start of this.starts) numbers[start] = 0;
    this.starts = writer.starts;
    for (const [at, start] of this.starts.entries()) {
      numbers[start] = at + 1;
      kernel.markBlock(start);
    }
  }

  /** Nothing if it is left to the plain core. */
  private instructionAt(address: number): Instruction | undefined {
    const { kernel } = this;
    const record = kernel.decodeForTranslation(address);
    if (!kernel.isQuick(record, address)) return undefined;
    const words = new Uint32Array(kernel.memory.buffer, record, RECORDS.Instruction.length);
    return { address, ...copyOfRecord(RECORDS.Instruction, words) };
  }
}
