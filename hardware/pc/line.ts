// A reliable byte stream to one peer, as a network driver offers it. Bytes are the characters of a string. Left out:
// addresses, connecting and any limit on speed.

/** What may wait unread in either direction. More is lost. */
const LONGEST_BACKLOG = 65536;

export class Line {
  readonly state: { received: string; sent: string; hungUp: boolean } = { received: '', sent: '', hungUp: false };

  write(bytes: string): void {
    this.state.sent = (this.state.sent + bytes).slice(-LONGEST_BACKLOG);
  }

  /** Takes all that has arrived. */
  read(): string {
    const { received } = this.state;
    this.state.received = '';
    return received;
  }

  /** Whether the peer has hung up since the last call. What it sent before that must be read first. */
  takeHangup(): boolean {
    const isGone = this.state.hungUp && this.state.received === '';
    if (isGone) this.state.hungUp = false;
    return isGone;
  }

  // The peer's end.

  deliver(bytes: string): void {
    this.state.received = (this.state.received + bytes).slice(0, LONGEST_BACKLOG);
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
