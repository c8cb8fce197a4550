// Polls for a key that find none. The kernel can repeat such a call by itself (see `x86/kernel/polls.ts`), and then says how often.

import { RECORDS } from '#kernels/x86';
import { viewer } from '../../rig/wasm/record';
import type { MemoryRange } from '../devices/device';
import { Flag } from '../x86/kernel/terms';
import type { Processor } from '../x86/processor';
import type { InputWatch } from './input-watch';
import type { WaitMeter } from './wait-meter';

/** A call that is known by its vector and AH. While there is no key, it changes nothing but what this says. */
export interface KeyPoll {
  readonly vector: number;
  /** From its INT to its last service, if nothing on the way is hooked. */
  readonly instructions: number;
  /** Whether its handler pushes AX, and asks the BIOS by INT 16h. */
  readonly isNested?: boolean;
  /** What DL must be, if it matters. */
  readonly dl?: number;
  /** What it leaves in AL, if anything. */
  readonly al?: number;
  readonly setsZero: boolean;
  /** All the memory that its answer depends on, in four ranges at most. */
  reads(): readonly MemoryRange[];
}

const NONE = -1;
const viewPoll = viewer(RECORDS.KeyPoll);

export class KeyPolls {
  private readonly kept: ReturnType<typeof viewPoll>;

  constructor(
    private readonly processor: Processor,
    private readonly watch: InputWatch,
    private readonly meter: WaitMeter,
  ) {
    const { kernel } = processor.chip;
    this.kept = viewPoll(kernel.memory.buffer, kernel.keptKeyPoll());
  }

  noteOne(): void {
    const { now, instructions } = this.processor;
    this.watch.noteEmptyPolls(now);
    this.meter.noteEmptyPolls(now, instructions);
  }

  /** Each came so many clocks and instructions after the one before. */
  noteRepeats(count: number, clocks: number, instructions: number): void {
    const { seenAt, seenAfter } = this.meter.state;
    this.watch.noteEmptyPolls(seenAt + count * clocks, count);
    this.meter.noteEmptyPolls(seenAt + count * clocks, seenAfter + count * instructions, count);
  }

  /** Call it as the last thing in the last service of a poll that has found no key. */
  offer(poll: KeyPoll): void {
    const { chip, memory } = this.processor;
    const { kernel } = chip;
    if (!kernel.offerKeyPoll(poll.vector, poll.instructions, poll.isNested === true)) return;
    this.kept.dl = poll.dl ?? NONE;
    this.kept.al = poll.al ?? NONE;
    this.kept.flags = poll.setsZero ? Flag.Zero : 0;
    for (const { start, end } of poll.reads()) kernel.guardKeyPoll(memory.wrapped(start), end - start);
  }
}
