// Describes a call that has just been made, so that the kernel can repeat it by itself (see `x86/kernel/kept-calls.ts`). The
// firmware hears of the repeats afterwards, and before anything else.

import { type Kernel, RECORDS } from '#kernels/x86';
import { viewer } from '../../rig/wasm/record';
import type { MemoryRange } from '../devices/device';
import { ANY, type CallKind, type Flag } from '../x86/kernel/terms';
import type { Processor } from '../x86/processor';

/** From an INT to the service of the usual handler: STI, and the service. */
export const TO_A_SERVICE = 2;

/** The page that is on show in a text mode. `pageStart` is in bytes, and `cursorAddress` is in the BDA. */
export interface TextPage {
  readonly cursorAddress: number;
  readonly pageStart: number;
  readonly columns: number;
  readonly rows: number;
}

/** A call is known by its vector and AH. Its repeats change nothing but what this says, and take the same time. */
export interface KeptCall {
  readonly kind: CallKind;
  /** All the memory that it depends on, in four ranges at most. */
  readonly reads: readonly MemoryRange[];
  readonly setFlags?: Flag;
  readonly clearedFlags?: Flag;

  // For a poll.
  /** What DL must be. */
  readonly dl?: number;
  /** What it leaves in AL. */
  readonly al?: number;
  /** Whether its handler pushes AX, and asks the BIOS by INT 16h. */
  readonly isNested?: boolean;
  /** Its services that count as no instruction. */
  readonly untimedSteps?: number;

  // For a call that writes. BX and CX must stay as they are for a block.
  /** Where the kernel is to show the text. */
  readonly page?: TextPage;
  /** Takes what the repeats have written. There must be room for `MOST_KEPT_BYTES`. */
  take?(bytes: Uint8Array): void;
}

const NO_PAGE: TextPage = { cursorAddress: 0, pageStart: 0, columns: 0, rows: 0 };
const viewCall = viewer(RECORDS.KeptCall);

export class KeptCalls {
  private readonly kernel: Kernel;
  private readonly record: ReturnType<typeof viewCall>;
  private call?: KeptCall;

  constructor(private readonly processor: Processor) {
    this.kernel = processor.chip.kernel;
    this.record = viewCall(this.kernel.memory.buffer, this.kernel.keptCall());
  }

  /** For a call's last service, which is so many instructions after the INT if nothing on the way is hooked. */
  mayKeep(vector: number, instructions: number): boolean {
    return this.kernel.mayKeepCall(vector, instructions) === 1;
  }

  /** Call it after `mayKeep`, as the last thing that the service does. */
  keep(call: KeptCall): void {
    const { kernel, record } = this;
    const { memory, registers } = this.processor;
    const { page = NO_PAGE } = call;
    this.call = call;
    record.kind = call.kind;
    record.bx = registers.bx;
    record.cx = registers.cx;
    record.dl = call.dl ?? ANY;
    record.al = call.al ?? ANY;
    record.setFlags = call.setFlags ?? 0;
    record.clearedFlags = call.clearedFlags ?? 0;
    record.cursorAddress = page.cursorAddress;
    record.pageStart = page.pageStart;
    record.columns = page.columns;
    record.rows = page.rows;
    kernel.keepCall(call.isNested === true, call.untimedSteps ?? 0);
    for (const { start, end } of call.reads) kernel.guardKeptCall(memory.wrapped(start), end - start);
  }

  noteWrites(place: number, length: number): void {
    this.call?.take?.(new Uint8Array(this.kernel.memory.buffer, place, length));
  }
}
