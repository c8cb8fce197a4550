// A host in server mode at the far end of the cable. It answers GET and nothing else, and leaves timeouts to the client.
import {
  type CheckType,
  decodeData,
  encodeData,
  encodePacket,
  PARAMETERS,
  type Packet,
  readParameters,
  SEQUENCES,
  takePacket,
} from './packet';

interface ServerState {
  stream: string;
  /** The packet that awaits its answer, during a transfer. */
  pending?: Packet;
  check: CheckType;
  name: string;
  unsent: string;
}

export class KermitServer {
  readonly state: ServerState = { stream: '', pending: undefined, check: 1, name: '', unsent: '' };

  constructor(private readonly fileNamed: (name: string) => string | undefined) {}

  /** Takes bytes from the client, and returns those for it. */
  exchange(bytes: string): string {
    const { state } = this;
    state.stream += bytes;
    for (let reply = ''; ; ) {
      const { packet, rest } = takePacket(state.stream, state.check);
      state.stream = rest;
      if (!packet) return reply;
      const answer = packet === 'damaged' ? state.pending : this.answer(packet);
      if (answer) reply += encodePacket(answer, state.check);
    }
  }

  private answer({ sequence, type, data }: Packet): Packet | undefined {
    const { state } = this;
    if (type === 'R') return this.open(decodeData(data));
    if (type === 'E') return this.close();
    if (type !== 'Y' || sequence !== state.pending?.sequence) return state.pending;
    if (state.pending.type === 'B') return this.close();
    if (state.pending.type === 'S') state.check = readParameters(data).check;
    state.pending = { sequence: (sequence + 1) % SEQUENCES, ...this.contentAfter(state.pending.type) };
    return state.pending;
  }

  private open(name: string): Packet {
    this.close();
    const file = this.fileNamed(name);
    if (file === undefined) return { sequence: 0, type: 'E', data: 'File not found' };
    const pending = { sequence: 0, type: 'S', data: `${PARAMETERS}3` };
    this.state.pending = pending;
    this.state.name = name;
    this.state.unsent = file;
    return pending;
  }

  private close(): undefined {
    this.state.pending = undefined;
    this.state.check = 1;
    this.state.unsent = '';
  }

  private contentAfter(type: string): Omit<Packet, 'sequence'> {
    const { state } = this;
    if (type === 'S') return { type: 'F', data: encodeData(state.name).data };
    if (type === 'Z') return { type: 'B', data: '' };
    const { data, count } = encodeData(state.unsent);
    state.unsent = state.unsent.slice(count);
    return { type: count > 0 ? 'D' : 'Z', data };
  }
}
