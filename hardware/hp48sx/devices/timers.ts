// The two timers, both counting down: TIMER1 has 4 bits at 16 Hz and TIMER2 has 32 bits at 8192 Hz. RUN gates both. A
// timer is due while its top bit is 1, and then asks for an interrupt or a wake-up as its control nibble allows. Time is
// in counts of the 8192 Hz clock. Left out: the crystal's drift.
import type { Memory, Register } from './memory';

/** One tick is one refresh of the display. */
export const TICKS_PER_SECOND = 64;
export const COUNTS_PER_SECOND = 8192;
export const COUNTS_PER_TICK: number = COUNTS_PER_SECOND / TICKS_PER_SECOND;
const COUNTS_PER_SLOW_COUNT: number = COUNTS_PER_SECOND / 16;

export const TIMER1_CONTROL: Register = { address: 0x12e, nibbles: 1 };
export const TIMER2_CONTROL: Register = { address: 0x12f, nibbles: 1 };
export const TIMER1: Register = { address: 0x137, nibbles: 1 };
export const TIMER2: Register = { address: 0x138, nibbles: 8 };
const TIMER2_TOP: Register = { address: 0x13f, nibbles: 1 };

export const RUN = 0b0001;
const INTERRUPT = 0b0010;
export const WAKE = 0b0100;
export const REQUEST = 0b1000;
const TOP_BIT = 0b1000;

export class Timers {
  readonly state: { prescaler: number } = { prescaler: 0 };

  constructor(private readonly memory: Memory) {}

  /** The line to the processor. */
  get asksForInterrupt(): boolean {
    return this.requests(TIMER1_CONTROL, INTERRUPT) || this.requests(TIMER2_CONTROL, INTERRUPT);
  }

  /** The counts until either timer next passes zero, which is how far the processor can run without checking them. */
  get untilWrap(): number {
    const { memory, state } = this;
    if ((memory.get(TIMER2_CONTROL) & RUN) === 0) return Number.POSITIVE_INFINITY;
    return Math.min(memory.get(TIMER2) + 1, (memory.get(TIMER1) + 1) * COUNTS_PER_SLOW_COUNT - state.prescaler);
  }

  advance(counts: number): void {
    const { memory, state } = this;
    if ((memory.get(TIMER2_CONTROL) & RUN) === 0) return;
    memory.set(TIMER2, memory.get(TIMER2) - counts);
    const prescaled = state.prescaler + counts;
    state.prescaler = prescaled % COUNTS_PER_SLOW_COUNT;
    memory.set(TIMER1, memory.get(TIMER1) - Math.floor(prescaled / COUNTS_PER_SLOW_COUNT));
    this.updateRequests();
  }

  /** Whether a timer ends the processor's sleep. One that does loses its wake bit. */
  wake(): boolean {
    const waking = [TIMER1_CONTROL, TIMER2_CONTROL].filter((control) => this.requests(control, WAKE));
    for (const control of waking) this.memory.set(control, this.memory.get(control) & ~WAKE);
    if (waking.length > 0) this.updateRequests();
    return waking.length > 0;
  }

  /** Software has written a nibble of a timer or of its control. */
  written(address: number, isChanged: boolean): void {
    // Quirk: only a different value starts TIMER1's sixteenth of a second afresh.
    if (address === TIMER1.address && isChanged) this.state.prescaler = 0;
    this.updateRequests();
  }

  private requests(control: Register, service: number): boolean {
    return (this.memory.get(control) & (REQUEST | service)) === (REQUEST | service);
  }

  private updateRequests(): void {
    this.updateRequest(TIMER1, TIMER1_CONTROL);
    this.updateRequest(TIMER2_TOP, TIMER2_CONTROL);
  }

  private updateRequest(topNibble: Register, control: Register): void {
    const flags = this.memory.get(control) & ~REQUEST;
    const isRequesting = this.memory.get(topNibble) & TOP_BIT && flags & (WAKE | INTERRUPT);
    this.memory.set(control, isRequesting ? flags | REQUEST : flags);
  }
}
