// A reliable byte stream between a machine and one peer. Bytes are the characters of a string. Left out:
// addresses, connecting and any limit on speed.

export class Line {
  readonly state: { received: string; sent: string; hungUp: boolean } = { received: '', sent: '', hungUp: false };

  /** What may wait unread in either direction. More is lost. */
  constructor(private readonly longestBacklog: number = 65536) {}

  write(bytes: string): void {
    this.state.sent = (this.state.sent + bytes).slice(-this.longestBacklog);
  }

  /** Takes what has arrived. */
  read(most: number = this.longestBacklog): string {
    const { received } = this.state;
    this.state.received = received.slice(most);
    return received.slice(0, most);
  }

  /** Whether the peer has hung up since the last call. What it sent before that must be read first. */
  takeHangup(): boolean {
    const isGone = this.state.hungUp && this.state.received === '';
    if (isGone) this.state.hungUp = false;
    return isGone;
  }

  // The peer's end.

  deliver(bytes: string): void {
    this.state.received = (this.state.received + bytes).slice(0, this.longestBacklog);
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
