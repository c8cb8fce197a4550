// The conversation with one client that has a place: login, the entry window, flying, death, and entry again.

import { PUCK, Status } from '../../../engines/puck/codes';
import { LONGEST_LINE, type Message, TEXT_COLUMNS } from '../../../hardware/netrek/messages';
import type { ClientPacket } from '../../../hardware/netrek/protocol/client-packets';
import { Declined, GROUPS, joinIn, orderIn } from '../../../hardware/netrek/protocol/orders';
import { encode } from '../../../hardware/netrek/protocol/server-packets';
import { LONGEST_NAME } from '../../../hardware/netrek/slots';
import type { Command } from '../../../hardware/rig/contract/machine';
import type { Session } from '../../../hardware/rig/run/session';
import type { PuckProgram } from '../game/program';
import { dashboard, type Fact, SentFacts, seenBy, statusFact } from './facts';
import { openTeams, welcome } from './greeting';
import { orbitRefusal, weaponRefusal } from './refusals';
import type { ServerView, ShipReport } from './view';

const MESSAGE_IS_VALID = 1;
const REQUESTS = { udp: 1, wholeState: 3 } as const;
const UDP_REFUSED = 2;

export class Player {
  /** The name, once logged in. */
  name?: string;
  /** Whether the ship in the slot is this player's. Until the first entry, a bot may go on flying there. */
  isSeated = false;
  /** Whether the client is past its entry window. */
  private isFlying = false;
  /** A request to enter that waits for its turn; then, while its tick runs, the slot's admissions before it. */
  private wish?: Command;
  private admissionsBefore?: number;
  private wantsWholeState = false;
  private wantsOrbit = false;
  private replies: string;
  private readonly sentFacts = new SentFacts();
  private readonly program: PuckProgram;

  constructor(
    private readonly session: Session,
    readonly slot: number,
  ) {
    this.program = session.program as PuckProgram;
    this.replies = welcome(this.program, slot);
  }

  /** Throws a `SyntaxError` for a packet that no correct client sends. */
  hear(packet: ClientPacket): void {
    try {
      if (packet.is === 'login') this.logIn(packet.name, packet.isQuery !== 0);
      else if (packet.is === 'transport') this.changeTransport(packet.request);
      else if (packet.is === 'enter') this.wish = joinIn(packet, this.slot, this.nameToEnterUnder());
      else this.obey(packet);
    } catch (error) {
      if (!(error instanceof Declined)) throw error;
      if (packet.is === 'enter') this.refuseEntry(error.message);
      else this.warn(error.message);
    }
  }

  /** Call just before a tick. A wish to enter waits while the last ship is still blowing up. */
  askToEnter(): void {
    const { wish, slot } = this;
    const { match, machine } = this.program;
    if (!wish || this.isFlying || (this.isSeated && match.ships[slot].status !== Status.waiting)) return;
    // Under a bot's name, a newcomer would be taken for that bot coming back, and get its goals.
    if (!this.isSeated && machine.slots.occupant(slot)?.name === this.name) this.vacate();
    this.session.input(wish);
    this.wish = undefined;
    this.admissionsBefore = machine.slots.state.admissions[slot];
  }

  /** All that the client is to be sent after a tick. */
  report({ ships, messages }: ServerView, allFacts: readonly Fact[]): string {
    const { slot } = this;
    const own = this.program.match.ships[slot];
    const facts = seenBy(this.isSeated ? own.team : undefined, allFacts);
    if (this.wantsOrbit) this.warn(orbitRefusal(own));
    this.wantsOrbit = false;
    this.answerEntry(messages);
    const ship = this.isSeated ? ships.find((each) => each.slot === slot) : undefined;
    const packets = [
      dashboard(slot, ship),
      this.noteDeath(ship),
      this.sentFacts.update(this.isFlying ? facts : this.fromEntryWindow(facts), this.wantsWholeState),
      ...messages.filter((message) => this.isReaderOf(message)).map(messagePacket),
      this.replies,
    ];
    this.replies = '';
    this.wantsWholeState = false;
    return packets.join('');
  }

  vacate(): void {
    this.session.input({ kind: 'send', slot: this.slot, command: 'leave', args: [] });
  }

  /** There are no accounts, so every name is answered as known. The client then asks for a password only once. */
  private logIn(name: string, isQuery: boolean): void {
    this.replies += encode('loginAnswer', { accepted: 1 });
    if (isQuery || this.name !== undefined) return;
    this.name = name.slice(0, LONGEST_NAME).trim() || 'guest';
    this.replies += openTeams();
  }

  private warn(text: string | undefined): void {
    if (text !== undefined) this.replies += encode('warning', { text });
  }

  private changeTransport(request: number): void {
    if (request === REQUESTS.udp) this.replies += encode('udpAnswer', { answer: UDP_REFUSED });
    this.wantsWholeState ||= request === REQUESTS.wholeState;
  }

  private nameToEnterUnder(): string {
    if (this.name === undefined) throw new Declined('Log in first.');
    const isAlive = this.isSeated && this.program.match.ships[this.slot].status === Status.alive;
    if (isAlive) throw new Declined('You have a ship already.');
    return this.name;
  }

  private obey(packet: ClientPacket): void {
    const command = orderIn(packet, this.slot, this.program.match.ships[this.slot].team);
    if (!command) return;
    if (this.isSeated) {
      this.warn(weaponRefusal(command.command, this.program.match.ships[this.slot]));
      if (packet.is === 'orbit') this.wantsOrbit = packet.isOn !== 0;
      this.session.input(command);
    } else if (packet.is === 'message') throw new Declined('Enter the game before you send messages.');
  }

  private refuseEntry(text: string): void {
    this.replies += encode('warning', { text }) + encode('entryAnswer', { accepted: 0 });
  }

  /** The game decides who may enter. If it refuses, Puck has said why. */
  private answerEntry(messages: readonly Message[]): void {
    const { admissionsBefore, slot } = this;
    this.admissionsBefore = undefined;
    if (admissionsBefore === undefined) return;
    if (this.program.machine.slots.state.admissions[slot] > admissionsBefore) {
      this.isSeated = this.isFlying = true;
      this.replies += encode('entryAnswer', { accepted: 1 });
    } else {
      const reason = messages.find(({ from, audience, to }) => from === PUCK && audience === 'slot' && to === slot);
      this.refuseEntry(reason?.text.slice(LONGEST_LINE - TEXT_COLUMNS) ?? '');
    }
  }

  /** A ship with nothing in flight is dead for less than a tick, but clients expect to see that stage too. */
  private noteDeath(ship: ShipReport | undefined): string {
    if (!this.isFlying || ship?.status !== Status.waiting) return '';
    this.isFlying = false;
    return statusFact(this.slot, Status.dead).packet;
  }

  /** The client must see its own slot as waiting, even while a bot flies in it or the referee blows it up. */
  private fromEntryWindow(facts: readonly Fact[]): Fact[] {
    return [...facts.filter(({ ship }) => ship !== this.slot), statusFact(this.slot, Status.waiting)];
  }

  /** Private messages are not echoed to their sender, since a client shows its own. */
  private isReaderOf(message: Message): boolean {
    if (!this.isSeated) return message.audience === 'all';
    if (message.audience === 'slot') return message.to === this.slot;
    return this.program.machine.messages.reaches(message, this.slot);
  }
}

function messagePacket(message: Message): string {
  return encode('message', { ...message, group: GROUPS[message.audience] | MESSAGE_IS_VALID });
}
