// Port B of the 8255, at 61h: the speaker's two bits, and the bit that flips with each refresh of memory, by which
// programs time short waits. Left out: the parity and I/O channel checks, and the XT's acknowledgement of a key.
import type { Device } from './device';
import type { Speaker } from './speaker';

const PORT_B = 0x61;
const READ_BACK = 0x0f;
const REFRESH = 0x10;
const CLOCKS_A_REFRESH = 18;

export class PortB implements Device {
  readonly ports: readonly number[] = [PORT_B];
  readonly stateful: readonly object[];

  constructor(
    private readonly speaker: Speaker,
    /** The devices' clocks so far in this tick. */
    private readonly clocks: () => number,
  ) {
    this.stateful = [speaker.state];
  }

  readPort(): number {
    const refreshes = Math.floor(this.clocks() / CLOCKS_A_REFRESH);
    return (this.speaker.state.port & READ_BACK) | (refreshes % 2 === 1 ? REFRESH : 0);
  }

  writePort(_port: number, value: number): void {
    this.speaker.state.port = value;
  }
}
