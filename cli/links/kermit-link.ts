// The serial cable, at a pace that real Kermit hosts can follow.
import { MARK } from '../../hardware/hp48sx/firmware/kermit/packet';
import { TcpLink } from './tcp-link';

/** C-Kermit empties its input as a transfer ends, and would miss a request that comes with the last acknowledgement. */
const PAUSE_BEFORE_REQUEST_MS = 250;
/** After the mark, the length and the sequence number. */
const TYPE_AT = 3;

/** The pause is made here and not in the calculator, whose timing every recorded reel depends on. */
export class KermitLink extends TcpLink {
  private waiting = '';
  private sentAt = Number.NEGATIVE_INFINITY;

  override transmit(bytes: string): void {
    this.waiting += bytes;
    for (let end = this.waiting.indexOf('\r'); end >= 0; end = this.waiting.indexOf('\r')) {
      const packet = this.waiting.slice(0, end + 1);
      const isRequest = packet[packet.indexOf(MARK) + TYPE_AT] === 'R';
      if (isRequest && performance.now() < this.sentAt + PAUSE_BEFORE_REQUEST_MS) return;
      this.waiting = this.waiting.slice(end + 1);
      this.sentAt = performance.now();
      super.transmit(packet);
    }
  }

  override poll(): ReturnType<TcpLink['poll']> {
    this.transmit('');
    return super.poll();
  }
}
