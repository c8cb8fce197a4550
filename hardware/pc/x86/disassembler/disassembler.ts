// Turns machine code into NASM's syntax. The kernel's decoder reads the bytes, so the text says what this model does with
// them. Left out: the firmware's calls of services, since 0Fh is one only by lying in ROM, which bytes do not tell.

import { RECORDS } from '#kernels/x86';
import { viewer } from '../../../rig/wasm/record';
import { Op, type Operand, Reach, type Width } from '../kernel/terms';
import type { CpuModel } from '../models';
import { Processor } from '../processor';
import { dataText, remarkOnData } from './data';
import { type Destination, destinationOf, encodingOf, hasMemoryOperand, type Instruction } from './instruction';
import { Statement } from './statement';

/** As the decoder's record gives it. A base or an index that it lacks is `Operand.Zero`. */
export interface MemoryOperand {
  readonly segment: Operand;
  readonly base: Operand;
  readonly index: Operand;
  /** The index is shifted left by this. */
  readonly scale: number;
  /** It may be negative, so the sum must be masked with `addressWidth`. */
  readonly displacement: number;
  readonly addressWidth: Width;
}

export interface Disassembly {
  readonly text: string;
  /** It is never more than the bytes that were given. */
  readonly length: number;
  /** `Invalid` if the bytes are cut short. */
  readonly op: Op;
  /** Of a direct jump or call. A far one has its segment. */
  readonly destination?: Destination;
  /** The operand in memory, if it has an explicit one. */
  readonly memory?: MemoryOperand;
}

/** The decoder reads no more than this: 15 prefixes, two bytes of opcode, ModR/M, SIB and two dwords. */
export const LONGEST_INSTRUCTION = 27;

const viewInstruction: (buffer: ArrayBuffer, address: number) => Instruction = viewer(RECORDS.Instruction);

function memoryOf(it: Instruction): MemoryOperand | undefined {
  if (it.opcode < 0 || it.op === Op.Invalid || it.op === Op.TooLong || !hasMemoryOperand(it)) return undefined;
  const { segment, base, index, scale, displacement, addressWidth } = it;
  return { segment, base, index, scale, displacement, addressWidth };
}

export class Disassembler {
  /** It only decodes, in segment 0, and never runs. */
  private readonly processor: Processor = new Processor();
  private readonly buffer: ArrayBuffer = this.processor.chip.kernel.memory.buffer;

  constructor(model: CpuModel) {
    this.processor.reset(model);
  }

  /** `bytes` begin with the instruction, and may be longer or cut short. `offset` is its IP. */
  at(bytes: Uint8Array, offset: number): Disassembly {
    const it = this.decode(bytes, offset);
    const { length, op } = it;
    if (length > bytes.length) return { text: dataText(bytes, 'cut short'), length: bytes.length, op: Op.Invalid };
    const encoding = encodingOf(it, bytes);
    const memory = memoryOf(it);
    const remark = remarkOnData(it, encoding, this.processor.traits.instructionSet);
    if (remark !== undefined) return { text: dataText(bytes.subarray(0, length), remark), length, op, memory };
    const destination = destinationOf(it, offset);
    return { text: new Statement(it, encoding, destination).text(), length, op, destination, memory };
  }

  dispose(): void {
    this.processor.dispose();
  }

  /** Bytes from earlier calls stay in memory, but are read only for an instruction that is cut short. */
  private decode(bytes: Uint8Array, offset: number): Instruction {
    const { memory, chip } = this.processor;
    const count = Math.min(bytes.length, LONGEST_INSTRUCTION);
    // Nothing here is cached or translated, so the kernel need not hear of the change.
    for (let at = 0; at < count; at++) memory.bytes[(offset + at) & Reach.Limit] = bytes[at];
    return viewInstruction(this.buffer, chip.kernel.decodeAt(offset));
  }
}
