// Paces our lines. Quirk: the original acts on the first line of each read and throws the rest away, so every line needs
// a gap after it, and a request must be acknowledged before the next.

/** About 165 ms. The original copes with 60 on an idle computer. */
const GAP_TICKS = 3;

export interface Request {
  readonly line: string;
  /** Whether the peer answers it with an acknowledgement. */
  readonly isAcknowledged: boolean;
  /** Ticks that the peer needs for it before the next request. */
  readonly rest: number;
}

export interface Outbox {
  requests: Request[];
  /** Acknowledgements go first, or two peers could each wait for the other's. */
  acknowledgements: number;
  isAwaited: boolean;
  gap: number;
  rest: number;
}

export function emptyOutbox(): Outbox {
  return { requests: [], acknowledgements: 0, isAwaited: false, gap: 0, rest: 0 };
}

export function isDrained({ requests, acknowledgements, isAwaited }: Outbox): boolean {
  return requests.length === 0 && acknowledgements === 0 && !isAwaited;
}

/** Lets one tick pass, and gives the bytes to send in it. */
export function drain(outbox: Outbox): string {
  if (outbox.gap > 0) outbox.gap--;
  if (outbox.rest > 0 && !outbox.isAwaited) outbox.rest--;
  if (outbox.gap > 0) return '';
  let line = 'A';
  if (outbox.acknowledgements > 0) outbox.acknowledgements--;
  else {
    const request = outbox.isAwaited || outbox.rest > 0 ? undefined : outbox.requests.shift();
    if (!request) return '';
    line = request.line;
    outbox.isAwaited = request.isAcknowledged;
    outbox.rest = request.rest;
  }
  outbox.gap = GAP_TICKS;
  return `${line}\n`;
}
