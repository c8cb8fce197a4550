// The server's message queue. Each line opens with a ten-column address, and lasts for one tick.
import { printable, type Slots, teamTag } from './slots';

export const LONGEST_LINE = 79;
const ADDRESS_COLUMNS = 10;
export const TEXT_COLUMNS: number = LONGEST_LINE - ADDRESS_COLUMNS;

/** Who may read a message. `to` is a team's mask, a slot, or 0 for all. */
export interface Audience {
  readonly audience: 'all' | 'team' | 'slot';
  readonly to: number;
}

export const EVERYONE: Audience = { audience: 'all', to: 0 };

export interface Message extends Audience {
  /** The sender's slot. */
  readonly from: number;
  /** With its address, and at most 79 characters. */
  readonly text: string;
}

/** Breaks at a space where it can. */
function wrap(text: string): string[] {
  const lines: string[] = [];
  let rest = [...text.trimEnd()];
  while (rest.length > TEXT_COLUMNS) {
    const space = rest.lastIndexOf(' ', TEXT_COLUMNS);
    lines.push(rest.slice(0, space > 0 ? space : TEXT_COLUMNS).join(''));
    rest = rest.slice(space > 0 ? space + 1 : TEXT_COLUMNS);
  }
  return [...lines, rest.join('')];
}

export class Messages {
  readonly state = { posted: [] as Message[] };

  constructor(private readonly slots: Slots) {}

  /** The messages of the latest tick, in order. */
  get posted(): readonly Message[] {
    return this.state.posted;
  }

  tick(): void {
    if (this.state.posted.length > 0) this.state.posted = [];
  }

  /** A robot may sign with its name in place of its call sign. */
  post(from: number, { audience, to }: Audience, text: string, signature = ` ${this.slots.callSign(from)}`): void {
    let recipient = 'ALL';
    if (audience === 'team') recipient = teamTag(to);
    else if (audience === 'slot') recipient = this.slots.callSign(to);
    const address = `${signature}->${recipient}`.padEnd(ADDRESS_COLUMNS);
    for (const line of wrap(printable(text))) {
      this.state.posted.push(Object.freeze({ from, audience, to, text: address + line }));
    }
  }

  /** Whether a slot's player sees a message. Players see what they send, too. */
  reaches({ from, audience, to }: Message, slot: number): boolean {
    if (audience === 'all' || from === slot) return true;
    return to === (audience === 'slot' ? slot : this.slots.occupant(slot)?.team);
  }
}
