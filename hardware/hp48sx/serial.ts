// The serial port at 9600 baud, 8N1, with no flow control: 15 bytes a tick each way. Bytes are the characters of a
// string. Left out: other speeds, parity, breaks, infrared and the UART's registers.
import { TICKS_PER_SECOND } from './timers';

const BITS_A_BYTE = 10;
const BYTES_PER_TICK: number = 9600 / BITS_A_BYTE / TICKS_PER_SECOND;
const RECEIVE_BUFFER = 255;
/** What a peer may have on its way in either direction. More is lost, as it would be on a wire. */
const LONGEST_BACKLOG = 4096;

export class SerialPort {
  readonly state: { arriving: string; received: string; leaving: string; sent: string; hungUp: boolean } = {
    arriving: '',
    received: '',
    leaving: '',
    sent: '',
    hungUp: false,
  };

  tick(): void {
    const { state } = this;
    if (state.arriving !== '') {
      state.received = (state.received + state.arriving.slice(0, BYTES_PER_TICK)).slice(0, RECEIVE_BUFFER);
      state.arriving = state.arriving.slice(BYTES_PER_TICK);
    }
    if (state.leaving !== '') {
      state.sent = (state.sent + state.leaving.slice(0, BYTES_PER_TICK)).slice(-LONGEST_BACKLOG);
      state.leaving = state.leaving.slice(BYTES_PER_TICK);
    }
  }

  get isQuiet(): boolean {
    return this.state.arriving === '' && this.state.leaving === '';
  }

  write(bytes: string): void {
    this.state.leaving += bytes;
  }

  read(): string {
    const { received } = this.state;
    this.state.received = '';
    return received;
  }

  /** Whether the peer has hung up since the last call. What it sent before that arrives first. */
  takeHangup(): boolean {
    const isGone = this.state.hungUp && this.state.arriving === '';
    if (isGone) this.state.hungUp = false;
    return isGone;
  }

  // The far end of the cable.

  deliver(bytes: string): void {
    this.state.arriving = (this.state.arriving + bytes).slice(0, LONGEST_BACKLOG);
  }

  hangUp(): void {
    this.state.hungUp = true;
  }

  takeSent(): string {
    const { sent } = this.state;
    this.state.sent = '';
    return sent;
  }
}
