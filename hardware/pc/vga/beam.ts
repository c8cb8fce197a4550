// Where the VGA's beam is. A line is 100 character clocks, 80 of them shown; a frame is 449 lines, 400 of them shown,
// with vertical retrace on lines 412 and 413. At 28.322 MHz and nine dots a clock that is 70.0866 frames a second.
// Left out: other timings. The 8-dot and 40-column modes keep the same line and frame rates.

const CLOCKS_A_LINE = 100;
const SHOWN_CLOCKS = 80;
const LINES = 449;
const SHOWN_LINES = 400;
const RETRACE_LINE = 412;
const RETRACE_LINES = 2;

/** Time is counted in 1,875ths of a dot, which makes a clock of the timer a whole number. */
const CLOCK: number = 9 * 1875;
const LINE: number = CLOCKS_A_LINE * CLOCK;
const FRAME: number = LINES * LINE;
const TIMER_CLOCK: number = 11 * 4046;
const RETRACE_TIME: number = RETRACE_LINE * LINE;
/** A read of a port takes about a microsecond. It has to take some time, or a polling loop would never end. */
const PORT_READ: number = 3 * CLOCK;

const BLANKING = 0x01;
export const RETRACE = 0x08;

export class Beam {
  readonly state: { frames: number; phase: number; polled: number } = {
    /** Frames completed. Only blinking uses the count, so it is kept to a byte. */
    frames: 0,
    /** How far into its frame the beam was when it was last advanced. */
    phase: 0,
    /** Time spent reading the status since then. */
    polled: 0,
  };

  /** Says whether a vertical retrace has begun meanwhile. */
  advance(clocks: number): boolean {
    const { state } = this;
    const time = state.phase + clocks * TIMER_CLOCK;
    const nextRetrace = state.phase < RETRACE_TIME ? RETRACE_TIME : RETRACE_TIME + FRAME;
    const frames = Math.floor(time / FRAME);
    state.phase = (time - frames * FRAME) | 0;
    state.frames = (state.frames + frames) & 0xff;
    state.polled = 0;
    return time >= nextRetrace;
  }

  /** The `BLANKING` and `RETRACE` bits of port 3DAh. */
  status(): number {
    const { state } = this;
    const time = (state.phase + state.polled) % FRAME;
    state.polled = (state.polled + PORT_READ) % FRAME;
    const line = Math.floor(time / LINE);
    const isShown = line < SHOWN_LINES && time % LINE < SHOWN_CLOCKS * CLOCK;
    const isRetrace = line >= RETRACE_LINE && line < RETRACE_LINE + RETRACE_LINES;
    return (isShown ? 0 : BLANKING) | (isRetrace ? RETRACE : 0);
  }
}
