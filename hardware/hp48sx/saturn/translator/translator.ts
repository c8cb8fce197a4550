// Translates the ROM code that is in use into one WebAssembly function. An interpreter makes a hard-to-predict jump for
// each instruction, and that is most of its time; here only returns, indirect jumps and long loops make one.
import { type Kernel, RECORDS } from '#kernels/saturn';
import { compile } from '../../../rig/wasm/module';
import { Kind } from '../kernel/quick/kinds';
import { BlockWriter } from './blocks';
import { FRAME, type Op, Registers } from './registers';

/** In instructions interpreted. It doubles each time, so that translating never takes much of a run. */
const FIRST_PATIENCE = 500_000;
const MOST_PATIENCE = 64_000_000;
/** Translating an instruction takes about as long as interpreting some thousands, so it must have run a good many times. */
const LEAST_RUNS = 1500;

export class Translator {
  /** Runs from PC, which is at a block's mark, until the code or the budget ends. */
  run!: () => void;
  /** The addresses of the instructions that are translated. */
  private addresses: readonly number[] = [];
  private patience = FIRST_PATIENCE;
  private leastRuns = LEAST_RUNS;

  constructor(private readonly kernel: Kernel) {}

  /** Forgets all code. A test makes it less patient, so that even a short program is translated. */
  startOver(patience: number = FIRST_PATIENCE, leastRuns: number = LEAST_RUNS): void {
    Object.assign(this, { patience, leastRuns, addresses: [] });
    this.kernel.forgetAllCode();
    this.kernel.beginProfile(patience);
  }

  /** The kernel calls this when its patience is spent. If too much code has run to be worth it, the profile starts afresh. */
  translate(decoded: number): void {
    const { kernel } = this;
    const room = Math.min(kernel.LOG_LENGTH.value, this.patience / this.leastRuns);
    const isWorthIt = this.addresses.length + decoded <= room;
    const log = new Uint32Array(kernel.memory.buffer, kernel.LOG.value, isWorthIt ? decoded : 0);
    this.addresses = isWorthIt ? [...new Set([...this.addresses, ...log])].filter(kernel.isTranslatable) : [];
    this.patience = Math.min(2 * this.patience, MOST_PATIENCE);
    kernel.forgetAllCode();
    kernel.beginProfile(this.patience);
    const ops = this.addresses.map((address) => this.opAt(address)).filter(({ kind }) => kind !== Kind.Plain);
    if (ops.length > 0) this.install(new BlockWriter(new Registers(kernel), ops));
  }

  private install(writer: BlockWriter): void {
    this.run = compile(writer.write(), FRAME, this.kernel);
    for (const [number, start] of writer.starts.entries()) this.kernel.markBlock(start, number);
  }

  private opAt(address: number): Op {
    const { kernel } = this;
    const words = new Uint32Array(kernel.memory.buffer, kernel.decodeForTranslation(address), RECORDS.Decoded.length);
    const op: Record<string, number> = { address };
    for (const [at, name] of RECORDS.Decoded.entries()) op[name] = words[at];
    return op as Op;
  }
}
