// The speaker: channel 2 of the timer, behind two bits of port 61h. Left out: sound made by flipping those bits.
import { CLOCKS_A_SECOND } from './clock';
import { type IntervalTimer, SPEAKER_CHANNEL } from './interval-timer';

/** Port 61h's bit 0, the gate of timer channel 2, and bit 1, the speaker's data. */
export const SPEAKER_ON = 0b11;

export class Speaker {
  readonly state: { port: number } = { port: 0 };

  constructor(private readonly timer: IntervalTimer) {}

  /** In hertz, or 0. */
  tone(): number {
    const isOn = (this.state.port & SPEAKER_ON) === SPEAKER_ON;
    return isOn ? CLOCKS_A_SECOND / this.timer.channels[SPEAKER_CHANNEL].divisor : 0;
  }
}
