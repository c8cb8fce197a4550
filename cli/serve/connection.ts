// One client's socket, with the limits that keep a bad client from costing the others anything.
import type { Socket } from 'node:net';
import { type ClientPacket, PacketReader } from '../../hardware/netrek/protocol/client-packets';

const MOST_UNREAD_BYTES: number = 16 * 1024;
/** On top of what the system's own buffers hold. */
const MOST_UNSENT_BYTES: number = 64 * 1024;
/** Closing at once could reset the connection before the client has read our last words. */
const LINGER_MS = 1000;

export class Connection {
  readonly address: string;
  /** Why it cannot go on, if it cannot. */
  fault?: string;
  /** Whether the client has gone. What it sent before that can still be read. */
  hasEnded = false;
  private readonly reader = new PacketReader();
  private outgoing = '';

  constructor(private readonly socket: Socket) {
    // A connection that is reset at once has no address left to ask for.
    this.address = socket.remoteAddress ? `${socket.remoteAddress}:${socket.remotePort}` : 'somebody';
    socket.setNoDelay(true);
    socket.on('data', (bytes) => {
      if (this.reader.backlog + bytes.length > MOST_UNREAD_BYTES) this.cut('it sends too fast');
      else this.reader.push(bytes.toString('latin1'));
    });
    for (const event of ['error', 'close']) {
      socket.on(event, () => {
        this.hasEnded = true;
      });
    }
  }

  get hasBacklog(): boolean {
    return this.reader.backlog > 0;
  }

  next(): ClientPacket | undefined {
    return this.reader.next();
  }

  send(packets: string): void {
    this.outgoing += packets;
  }

  /** One write a tick, since a client redraws whenever data arrives. */
  flush(): void {
    const { socket, outgoing } = this;
    this.outgoing = '';
    if (socket.writableLength > MOST_UNSENT_BYTES) this.cut('it has stopped reading');
    else if (outgoing !== '' && socket.writable) socket.write(outgoing, 'latin1');
  }

  close(): void {
    const { socket } = this;
    this.flush();
    socket.end();
    setTimeout(() => socket.destroy(), LINGER_MS).unref();
  }

  private cut(fault: string): void {
    this.fault ??= fault;
    this.socket.destroy();
  }
}
