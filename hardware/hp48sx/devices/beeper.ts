// The beeper, on OUT bit 11. Software makes a tone by switching the line, so the pitch is measured from its rising edges.
// Left out: loudness, and tones too low to make two edges in one tick.

const BEEPER_LINE: number = 1 << 11;

export class Beeper {
  readonly state: { isHigh: boolean; edges: number; first: number; last: number } = {
    isHigh: false,
    /** The rising edges in this tick, and the seconds into it of the first and the last. */
    edges: 0,
    first: 0,
    last: 0,
  };

  /** In hertz, over the last tick. */
  get tone(): number {
    const { edges, first, last } = this.state;
    return last > first && edges > 1 ? Math.round((edges - 1) / (last - first)) : 0;
  }

  beginTick(): void {
    this.state.edges = 0;
  }

  drive(lines: number, seconds: number): void {
    const { state } = this;
    const isHigh = (lines & BEEPER_LINE) !== 0;
    if (isHigh && !state.isHigh) {
      if (state.edges++ === 0) state.first = seconds;
      state.last = seconds;
    }
    state.isHigh = isHigh;
  }
}
