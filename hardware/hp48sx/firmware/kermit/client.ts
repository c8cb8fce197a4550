// The calculator's side of Kermit: GET one file from a host in server mode, with the transmit annunciator lit.
// Left out: sending, serving and the optional I packet.

import { ANNUNCIATOR, type Lcd } from '../../devices/lcd';
import type { SerialPort } from '../../devices/serial';
import { TICKS_PER_SECOND } from '../../devices/timers';
import type { Firmware } from '../firmware';
import {
  type CheckType,
  decodeData,
  encodePacket,
  PARAMETERS,
  type Packet,
  readParameters,
  SEQUENCES,
  TIMEOUT_SECONDS,
  takePacket,
} from './packet';

export type Transfer = { readonly file: string } | { readonly error: string };

const MOST_TRIES = 10;
const LARGEST_FILE: number = 128 * 1024;

interface ClientState {
  active: boolean;
  stream: string;
  /** The number of the packet that is due. */
  sequence: number;
  /** Whether the host has sent its parameters. */
  agreed: boolean;
  check: CheckType;
  eighthBitPrefix: string;
  lastSent: string;
  tries: number;
  silence: number;
  file: string;
  complete: boolean;
}

function idle(): ClientState {
  const link = { stream: '', sequence: 0, agreed: false, check: 1, eighthBitPrefix: '' } as const;
  return { active: false, ...link, lastSent: '', tries: 0, silence: 0, file: '', complete: false };
}

export class KermitClient {
  readonly state: ClientState = idle();

  constructor(
    private readonly machine: { readonly serial: SerialPort; readonly lcd: Lcd; readonly firmware: Firmware },
  ) {}

  get(name: string): void {
    this.machine.serial.read();
    this.machine.serial.cable.takeHangup();
    this.reset(true);
    this.send({ sequence: 0, type: 'R', data: name });
  }

  cancel(): void {
    this.abort('Cancelled');
  }

  /** Call on every tick of a transfer. Gives the result once it is over. */
  tick(): Transfer | undefined {
    const { state, machine } = this;
    machine.firmware.stayAwake();
    state.stream += machine.serial.read();
    for (;;) {
      const { packet, rest } = takePacket(state.stream, state.check);
      state.stream = rest;
      if (!packet) break;
      const result = packet === 'damaged' ? this.retry(this.nak()) : this.accept(packet);
      if (result) return result;
    }
    if (machine.serial.cable.takeHangup()) return this.end({ error: 'Host hung up' });
    return ++state.silence < TIMEOUT_SECONDS * TICKS_PER_SECOND ? undefined : this.retry(state.lastSent);
  }

  private accept({ sequence, type, data }: Packet): Transfer | undefined {
    const { state } = this;
    if (type === 'E') return this.end({ error: decodeData(data, state.eighthBitPrefix) });
    // A terminal line may echo our own packets.
    if (type === 'R' || type === 'Y') return undefined;
    if (sequence !== state.sequence || !(state.agreed ? 'FDZB' : 'S').includes(type)) return this.retry(state.lastSent);
    state.sequence = (sequence + 1) % SEQUENCES;
    if (type === 'S') {
      const parameters = readParameters(data);
      this.send({ sequence, type: 'Y', data: PARAMETERS + parameters.check });
      state.check = parameters.check;
      state.eighthBitPrefix = parameters.eighthBitPrefix;
      state.agreed = true;
      return undefined;
    }
    if (type === 'D') state.file += decodeData(data, state.eighthBitPrefix);
    if (state.file.length > LARGEST_FILE) return this.abort('File too large');
    if (type === 'Z') state.complete = data !== 'D';
    this.send({ sequence, type: 'Y', data: '' });
    if (type !== 'B') return undefined;
    return this.end(state.complete ? { file: state.file } : { error: 'Host gave up' });
  }

  private nak(): string {
    const { state } = this;
    return state.agreed ? encodePacket({ sequence: state.sequence, type: 'N', data: '' }, state.check) : state.lastSent;
  }

  private send(packet: Packet): void {
    const { state } = this;
    state.lastSent = encodePacket(packet, state.check);
    state.tries = 0;
    this.retry(state.lastSent);
  }

  private retry(bytes: string): Transfer | undefined {
    if (this.state.tries++ === MOST_TRIES) return this.abort('No answer from host');
    this.state.silence = 0;
    this.machine.serial.write(bytes);
    return undefined;
  }

  private abort(error: string): Transfer {
    this.machine.serial.write(
      encodePacket({ sequence: this.state.sequence, type: 'E', data: error }, this.state.check),
    );
    return this.end({ error });
  }

  private end(result: Transfer): Transfer {
    this.reset(false);
    return result;
  }

  private reset(active: boolean): void {
    Object.assign(this.state, idle());
    this.state.active = active;
    this.machine.lcd.light(ANNUNCIATOR.transmit, active);
  }
}
