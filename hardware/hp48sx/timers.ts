// The two timers, both counting down: TIMER1 has 4 bits at 16 Hz and TIMER2 has 32 bits at 8192 Hz. RUN gates both, and
// a timer that wraps requests service if its wake or interrupt bit is set. Left out: the interrupt itself.
import type { Memory, Register } from './memory';

/** One tick is one refresh of the display. */
export const TICKS_PER_SECOND = 64;
const COUNTS_PER_TICK: number = 8192 / TICKS_PER_SECOND;
const TICKS_PER_SLOW_COUNT: number = TICKS_PER_SECOND / 16;

const TIMER1_CONTROL: Register = { address: 0x12e, nibbles: 1 };
export const TIMER2_CONTROL: Register = { address: 0x12f, nibbles: 1 };
export const TIMER1: Register = { address: 0x137, nibbles: 1 };
export const TIMER2: Register = { address: 0x138, nibbles: 8 };

export const RUN = 0b0001;
const INTERRUPT = 0b0010;
export const WAKE = 0b0100;
export const REQUEST = 0b1000;

export class Timers {
  readonly state: { prescaler: number } = { prescaler: 0 };

  constructor(private readonly memory: Memory) {}

  tick(): void {
    if ((this.memory.get(TIMER2_CONTROL) & RUN) === 0) return;
    this.countDown(TIMER2, TIMER2_CONTROL, COUNTS_PER_TICK);
    this.state.prescaler = (this.state.prescaler + 1) % TICKS_PER_SLOW_COUNT;
    if (this.state.prescaler === 0) this.countDown(TIMER1, TIMER1_CONTROL, 1);
  }

  private countDown(timer: Register, control: Register, counts: number): void {
    const value = this.memory.get(timer);
    this.memory.set(timer, value - counts);
    if (value >= counts) return;
    const flags = this.memory.get(control);
    if (flags & (WAKE | INTERRUPT)) this.memory.set(control, flags | REQUEST);
  }
}
