import type { Server, Socket } from 'node:net';
import { createServer } from 'node:net';
import type { Input } from '../../hardware/rig/contract/machine';
import { type Address, dial, listen } from '../host/tcp';
import type { Link } from './link';

/** A peer that sends faster than this is held back by TCP. */
const MOST_BYTES_A_TICK = 512;
/** A peer that has left this much unread is dropped. */
const MOST_UNSENT_BYTES: number = 64 * 1024;
const CLOSE_WAIT_MS = 500;

/** A link to one peer at a time, over a connection that we made or one that came to us. */
export class TcpLink implements Link {
  private socket?: Socket;
  private server?: Server;
  private hasHungUp = false;
  private unsent = '';
  private lonely = 'not connected';

  constructor(readonly settings: Readonly<Record<string, string>>) {}

  async dial(address: Address): Promise<void> {
    this.attach(await dial(address));
  }

  /** Returns as soon as it listens. What the machine sends before the first peer comes is kept for that peer. */
  async listen(address: Address, isWelcome: (socket: Socket) => boolean = () => true): Promise<void> {
    this.server = createServer((socket) => {
      if (this.socket || !isWelcome(socket)) socket.destroy();
      else this.attach(socket);
    });
    this.lonely = `waiting on port ${await listen(this.server, address)}`;
  }

  poll(): Input[] {
    if (this.hasHungUp) {
      this.hasHungUp = false;
      return [{ kind: 'hangup' }];
    }
    const bytes: Buffer | null | undefined = this.socket?.read(Math.min(this.socket.readableLength, MOST_BYTES_A_TICK));
    return bytes ? [{ kind: 'receive', bytes: bytes.toString('latin1') }] : [];
  }

  transmit(bytes: string): void {
    if (!this.socket) this.unsent = (this.unsent + bytes).slice(-MOST_UNSENT_BYTES);
    else if (this.socket.writableLength > MOST_UNSENT_BYTES) this.socket.destroy();
    else if (this.socket.writable) this.socket.write(bytes, 'latin1');
  }

  status(): string {
    return this.socket ? `connected to ${this.socket.remoteAddress ?? 'a peer'}` : this.lonely;
  }

  async close(): Promise<void> {
    const { socket, server } = this;
    server?.close();
    if (!socket) return;
    await new Promise((resolve) => {
      socket.end(() => resolve(undefined));
      setTimeout(resolve, CLOSE_WAIT_MS).unref();
    });
    socket.destroy();
  }

  private attach(socket: Socket): void {
    this.socket = socket.setNoDelay(true);
    // A failed connection closes too, and that is all that the game needs to know.
    socket.on('error', () => {});
    socket.on('close', () => {
      this.socket = undefined;
      this.hasHungUp = true;
    });
    socket.write(this.unsent, 'latin1');
    this.unsent = '';
  }
}
