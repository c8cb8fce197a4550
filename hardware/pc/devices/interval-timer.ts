// The 8253 interval timer, at ports 40h to 43h. Channel 0 drives IRQ 0 and channel 2 the speaker. A count is worked out
// from the time when it is read, so advancing costs the same however far it goes. Left out: BCD, the gate, and modes 1,
// 4 and 5, which act as mode 0.

import { CLOCKS_A_TICK } from './clock';
import type { Device } from './device';
import { portsFrom } from './device';

export const TIMER_PORT = 0x40;
export const SPEAKER_CHANNEL = 2;
const CONTROL = 3;
const FULL_COUNT = 0x10000;
/** The control word's read/write field. */
const LATCH = 0;
const LOW_BYTE = 1;
const HIGH_BYTE = 2;
const BOTH_BYTES = 3;
/** Modes. */
const RATE_GENERATOR = 2;
const SQUARE_WAVE = 3;
const NOT_LATCHED = -1;

interface Channel {
  mode: number;
  access: number;
  divisor: number;
  /** Clocks since the count was loaded. */
  elapsed: number;
  latched: number;
  /** Whether the next byte to be read, and to be written, is the high one of two. */
  readsHigh: boolean;
  writesHigh: boolean;
  low: number;
}

function channelAtRest(): Channel {
  const bytes = { latched: NOT_LATCHED, readsHigh: false, writesHigh: false, low: 0 };
  return { mode: SQUARE_WAVE, access: BOTH_BYTES, divisor: CLOCKS_A_TICK, elapsed: 0, ...bytes };
}

const isPeriodic = ({ mode }: Channel): boolean => mode === RATE_GENERATOR || mode === SQUARE_WAVE;

/** A square wave counts down by twos, once for each half of its period. */
function countOf(channel: Channel): number {
  const { mode, divisor, elapsed } = channel;
  const gone = isPeriodic(channel) ? ((mode === SQUARE_WAVE ? 2 : 1) * elapsed) % divisor : elapsed % FULL_COUNT;
  return (divisor - gone) & 0xffff;
}

export class IntervalTimer implements Device {
  readonly ports: readonly number[] = portsFrom(TIMER_PORT, TIMER_PORT + CONTROL);
  readonly movesEvents = true;
  readonly channels: readonly Channel[] = [channelAtRest(), channelAtRest(), channelAtRest()];
  readonly stateful: readonly object[] = [this.channels];

  /**
   * The clocks until channel 0 next raises IRQ 0, which is how far the processor can run without checking the timer.
   */
  get untilInterrupt(): number {
    const [channel] = this.channels;
    const { divisor, elapsed } = channel;
    if (isPeriodic(channel)) return divisor - (elapsed % divisor);
    return elapsed < divisor ? divisor - elapsed : Number.POSITIVE_INFINITY;
  }

  /** Says whether channel 0 has raised its line. */
  advance(clocks: number): boolean {
    const first = this.channels[0];
    // A whole period always holds a rise, which spares the division.
    const hasRisen = (clocks >= first.divisor && isPeriodic(first)) || clocks >= this.untilInterrupt;
    for (const channel of this.channels) channel.elapsed += clocks;
    return hasRisen;
  }

  load(channel: number, divisor: number): void {
    this.channels[channel].divisor = divisor;
    this.channels[channel].elapsed = 0;
  }

  writePort(port: number, value: number): void {
    const number = port - TIMER_PORT;
    if (number === CONTROL) {
      this.control(value);
      return;
    }
    const channel = this.channels[number];
    const { access, writesHigh, low } = channel;
    channel.low = value;
    channel.writesHigh = access === BOTH_BYTES && !writesHigh;
    if (channel.writesHigh) return;
    let count = access === LOW_BYTE ? value : value << 8;
    if (access === BOTH_BYTES) count |= low;
    this.load(number, count === 0 ? FULL_COUNT : count);
  }

  readPort(port: number): number {
    const channel = this.channels[port - TIMER_PORT];
    if (!channel) return 0xff;
    const count = channel.latched === NOT_LATCHED ? countOf(channel) : channel.latched;
    const isHigh = channel.access === HIGH_BYTE || channel.readsHigh;
    channel.readsHigh = channel.access === BOTH_BYTES && !isHigh;
    if (!channel.readsHigh) channel.latched = NOT_LATCHED;
    return isHigh ? count >> 8 : count & 0xff;
  }

  private control(word: number): void {
    const channel = this.channels[word >> 6];
    const access = (word >> 4) & 3;
    if (!channel) return;
    if (access === LATCH) {
      if (channel.latched === NOT_LATCHED) channel.latched = countOf(channel);
      return;
    }
    // Modes 6 and 7 are 2 and 3.
    const mode = word & 0b0100 ? (word >> 1) & 3 : (word >> 1) & 7;
    channel.mode = mode;
    channel.access = access;
    channel.latched = NOT_LATCHED;
    channel.readsHigh = false;
    channel.writesHigh = false;
  }
}
