// The interval timer, at 13,125,000 / 11 Hz. Channel 0 divides that by 65,536 for the tick, which the BIOS counts;
// channel 2 drives the speaker with a square wave. Left out: other rates for the tick, other modes, and reading a
// count between ticks.

const CLOCK = { cycles: 13_125_000, seconds: 11 };
const TICK_DIVISOR = 65536;
const TICKS_A_DAY = 0x1800b0;

export const TICK_RATE: { ticks: number; seconds: number } = {
  ticks: CLOCK.cycles,
  seconds: CLOCK.seconds * TICK_DIVISOR,
};

export class Timer {
  readonly state: { ticks: number; speakerDivisor: number } = {
    /** Since midnight, which is when the machine is switched on. */
    ticks: 0,
    speakerDivisor: 0,
  };

  tick(): void {
    if (++this.state.ticks === TICKS_A_DAY) this.state.ticks = 0;
  }

  /** Sounds the speaker at 1,193,182 / `divisor` Hz until the next call. 0 silences it. */
  sound(divisor: number): void {
    this.state.speakerDivisor = divisor;
  }

  tone(): number {
    const { speakerDivisor } = this.state;
    return speakerDivisor && CLOCK.cycles / CLOCK.seconds / speakerDivisor;
  }
}
