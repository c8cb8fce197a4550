// The serial port at 9600 baud, 8N1, with no flow control: 15 bytes a tick each way. Bytes are the characters of a
// string. Left out: other speeds, parity, breaks, infrared and the UART's registers.
import { Line } from '../../rig/contract/line';
import { TICKS_PER_SECOND } from './timers';

const BITS_A_BYTE = 10;
const BYTES_PER_TICK: number = 9600 / BITS_A_BYTE / TICKS_PER_SECOND;
const RECEIVE_BUFFER = 255;
/** What a peer may have on its way in either direction. More is lost, as it would be on a wire. */
const LONGEST_BACKLOG = 4096;

export class SerialPort {
  readonly cable: Line = new Line(LONGEST_BACKLOG);
  readonly state: { received: string; leaving: string } = { received: '', leaving: '' };

  tick(): void {
    if (this.isQuiet) return;
    const { state, cable } = this;
    state.received = (state.received + cable.read(BYTES_PER_TICK)).slice(0, RECEIVE_BUFFER);
    cable.write(state.leaving.slice(0, BYTES_PER_TICK));
    state.leaving = state.leaving.slice(BYTES_PER_TICK);
  }

  get isQuiet(): boolean {
    return this.cable.state.received === '' && this.state.leaving === '';
  }

  write(bytes: string): void {
    this.state.leaving += bytes;
  }

  read(): string {
    const { received } = this.state;
    this.state.received = '';
    return received;
  }
}
