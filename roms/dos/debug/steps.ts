// Records what the processor does, as the steps that the program's author would count. A call of DOS or the BIOS is one step,
// with all that the firmware does for it.

import { addressOf } from '../../../hardware/pc/x86/memory';
import { type AddressRange, ALL_MEMORY, meets, type Observer } from '../../../hardware/pc/x86/observer';
import type { Processor } from '../../../hardware/pc/x86/processor';
import { isSameBytes } from '../../../hardware/rig/base/differences';
import type { PcProgram } from '../pc-program';
import { type FarPlace, firmwareCaller } from '../symbols/firmware-caller';
import type { Load, Loads } from '../symbols/load';
import { isSystem } from './location';

/** Between two instructions. `time` is the processor's clock, and the tick is the one that is then under way. */
export interface Moment {
  readonly tick: number;
  readonly time: number;
}

export interface RegisterValues {
  /** The kernel's record, as far as IP. */
  readonly words: Int32Array;
  readonly flags: number;
}

export interface Store {
  readonly start: number;
  end: number;
  /** What is there afterwards, if it is only a few bytes. */
  bytes?: Uint8Array;
}

export interface Step extends Moment, FarPlace {
  /**
   * A `call` is the rest of one that began before this tick or an interrupt, and has that instruction's place. An `interrupt` is
   * a device's, which the BIOS serves. `system` is the work of DOS's shell.
   */
  readonly kind: 'instruction' | 'call' | 'interrupt' | 'system';
  readonly loads: Loads;
  /** From its first byte on. */
  readonly code: Uint8Array;
  readonly before: RegisterValues;
  /** Nothing if it has left the program for the firmware, or has ended the run. */
  after?: RegisterValues;
  readonly stores: Store[];
  /** Whether the firmware has run in it. */
  callsOut: boolean;
  vector?: number;
  /** The bytes that are being watched, if it has written to any of them. */
  watched?: { readonly start: number; readonly before: Uint8Array; readonly after: Uint8Array };
  /** The program that DOS has loaded in it. */
  loaded?: Load;
  /** Rounds of an idle loop that have been skipped after it. */
  skipped?: number;
}

const LONGEST_INSTRUCTION = 15;
const REGISTER_WORDS = 16;
const MOST_STORES = 32;
const MOST_BYTES_KEPT = 4;

export class StepRecorder implements Observer {
  readonly traced: readonly AddressRange[] = [ALL_MEMORY];
  readonly watched: readonly AddressRange[] = [ALL_MEMORY];
  private readonly processor: Processor;
  private open?: Step;
  private tick = 0;
  /** SS:SP as it will be when each device's interrupt has returned, the innermost last. */
  private resumptions: number[] = [];
  private hasWritten = false;
  private bytesWatched?: Uint8Array;

  constructor(
    private readonly program: PcProgram,
    private readonly hear: (step: Step) => void,
    private readonly writes?: AddressRange,
    /** It is called as each step begins. */
    private readonly begin?: (time: number) => void,
  ) {
    this.processor = program.machine.processor;
  }

  beginTick(tick: number): void {
    this.tick = tick;
    this.resumptions = [];
    this.bytesWatched = this.readWatched();
  }

  endTick(hasStopped: boolean): void {
    const { cs, ip } = this.processor.registers;
    // The step that has ended the run has no result, unless it was complete and the next could not begin.
    this.close(hasStopped && cs === this.open?.cs && ip === this.open.ip);
  }

  beforeStep(): void {
    const { registers } = this.processor;
    const { cs, ip } = registers;
    const isResumed = this.resumptions.length > 0 && this.resumptions.at(-1) === this.stackTop;
    if (isResumed) this.resumptions.pop();
    if (!isSystem(this.program.loads, addressOf(cs, ip))) this.start('instruction', cs, ip);
    else if (isResumed || !this.open) this.startInSystem();
    else this.open.callsOut = true;
  }

  beforeInterrupt(): void {
    const { cs, ip } = this.processor.registers;
    this.start('interrupt', cs, ip);
    this.resumptions.push(this.stackTop);
  }

  afterInterrupt(vector: number): void {
    if (this.open?.kind === 'interrupt') this.open.vector ??= vector;
  }

  beforeStore(start: number, length: number): void {
    const end = start + length;
    const stores = this.open?.stores ?? [];
    const last = stores.at(-1);
    this.hasWritten ||= this.writes !== undefined && meets(this.writes, start, end);
    if (last?.end === start) last.end = end;
    else if (stores.length < MOST_STORES && !stores.some((store) => store.start <= start && store.end >= end))
      stores.push({ start, end });
  }

  afterRounds(rounds: number): void {
    if (this.open) this.open.skipped = rounds;
  }

  private get stackTop(): number {
    const { ss, sp } = this.processor.registers;
    return addressOf(ss, sp);
  }

  private startInSystem(): void {
    const { registers, memory } = this.processor;
    const caller = firmwareCaller(registers, memory);
    if (caller && !isSystem(this.program.loads, addressOf(caller.cs, caller.ip)))
      this.start('call', caller.cs, caller.ip);
    else this.start('system', registers.cs, registers.ip);
  }

  private start(kind: Step['kind'], cs: number, ip: number): void {
    const { processor, program, tick } = this;
    const before = this.close(false) ?? this.registersNow();
    const { now: time, memory } = processor;
    this.begin?.(time);
    const code = memory.read(addressOf(cs, ip), LONGEST_INSTRUCTION).slice();
    this.open = {
      kind,
      tick,
      time,
      cs,
      ip,
      loads: program.loads,
      code,
      before,
      stores: [],
      callsOut: kind !== 'instruction',
    };
  }

  /** Gives the registers, if it has had to read them. */
  private close(isBrokenOff: boolean): RegisterValues | undefined {
    const { open, writes, bytesWatched } = this;
    if (!open) return undefined;
    const { registers, memory } = this.processor;
    if (!isBrokenOff && !isSystem(this.program.loads, addressOf(registers.cs, registers.ip)))
      open.after = this.registersNow();
    for (const store of open.stores)
      if (store.end - store.start <= MOST_BYTES_KEPT)
        store.bytes = memory.read(store.start, store.end - store.start).slice();
    if (this.program.loads !== open.loads) open.loaded = this.program.loads[0];
    const after = this.readWatched();
    // The BIOS writes the screen past the processor, so there only a change can be seen.
    if (writes && bytesWatched && after && (this.hasWritten || !isSameBytes(bytesWatched, after)))
      open.watched = { start: writes.start, before: bytesWatched, after };
    this.bytesWatched = after;
    this.hasWritten = false;
    this.open = undefined;
    this.hear(open);
    return open.after;
  }

  private registersNow(): RegisterValues {
    const { registers } = this.processor.chip;
    return { words: registers.words.slice(0, REGISTER_WORDS), flags: registers.flags };
  }

  private readWatched(): Uint8Array | undefined {
    const { writes } = this;
    return writes && this.processor.memory.read(writes.start, writes.end - writes.start).slice();
  }
}
