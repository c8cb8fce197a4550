// The hockey server: who has which place, and the order of a tick. Whoever runs it supplies the sockets and the clock.

import type { Socket } from 'node:net';
import { PUCK, SKATER_SLOTS, Status, TICKS_A_SECOND } from '../../engines/puck/codes';
import type { ClientPacket } from '../../hardware/netrek/protocol/client-packets';
import { encode } from '../../hardware/netrek/protocol/server-packets';
import { Pacer } from '../../hardware/rig/live/pacer';
import type { Session } from '../../hardware/rig/run/session';
import { Bots } from '../../roms/puck/bots/bots';
import type { PuckProgram } from '../../roms/puck/game/program';
import { nextBotVote } from '../../roms/puck/server/bot-votes';
import { factsOf } from '../../roms/puck/server/facts';
import { gameIsFull } from '../../roms/puck/server/greeting';
import { Player } from '../../roms/puck/server/player';
import { serverView } from '../../roms/puck/server/view';
import { Connection } from './connection';

const PACKETS_A_TICK = 16;
/** These cost everyone bandwidth, or change what the next packet means, so one of them ends a client's turn. */
const LAST_OF_A_TURN: readonly ClientPacket['is'][] = ['message', 'enter', 'transport'];
const PATIENCE_TICKS: number = 60 * TICKS_A_SECOND;
/** The client counts down from 199 seconds at its prompt. */
const LOGIN_TICKS: number = 200 * TICKS_A_SECOND;
const MOST_CLIENTS = 64;

interface Client {
  readonly connection: Connection;
  readonly arrivedAt: number;
  /** The last tick at which it had no unfinished packet waiting. */
  fluentAt: number;
  /** A connection gets a place with its first packet, so that silent ones keep nobody out. */
  player?: Player;
}

export interface ServerHooks {
  log(line: string): void;
  afterTick?(): void;
}

export class HockeyServer {
  private readonly clients = new Set<Client>();
  private readonly pacer = new Pacer(TICKS_A_SECOND);
  private readonly program: PuckProgram;

  constructor(
    private readonly session: Session,
    private readonly hooks: ServerHooks,
  ) {
    this.program = session.program as PuckProgram;
    session.onEvent = (event, [slot]) => {
      const isBot = event === 'eject' && !this.playerIn(Number(slot))?.isSeated;
      if (isBot && session.pilot instanceof Bots) session.pilot.bench(Number(slot));
    };
  }

  get isOver(): boolean {
    return this.program.finished();
  }

  accept(socket: Socket): void {
    const { tick } = this.session;
    const longestSilent = this.clients.size >= MOST_CLIENTS && [...this.clients].find(({ player }) => !player);
    if (longestSilent) this.drop(longestSilent, 'too many connections are waiting');
    this.clients.add({ connection: new Connection(socket), arrivedAt: tick, fluentAt: tick });
  }

  /** Runs the ticks that are due at this time, in milliseconds. */
  keepTime(now: number): void {
    for (let due = this.pacer.due(now); due > 0 && !this.isOver; due--) this.tick();
  }

  /** Unless Puck has stopped by itself, it gets a last tick in which to restore the galaxy and say so. */
  shutDown(): void {
    if (!this.isOver) {
      this.session.input({ kind: 'send', slot: PUCK, command: 'shutdown', args: [] });
      this.step();
    }
    for (const { connection } of this.clients) connection.close();
    this.clients.clear();
  }

  private tick(): void {
    const { session, clients, program } = this;
    if (session.tick % TICKS_A_SECOND === 0) {
      const vote = nextBotVote(program.match, (slot) => this.playerIn(slot)?.isSeated === true);
      if (vote) session.input(vote);
    }
    // Bots sit down in the first tick, and until then their places would look empty.
    if (session.tick > 0) for (const client of clients) this.serveClient(client);
    for (const { player } of clients) player?.askToEnter();
    this.step();
    for (const client of clients) {
      const { player } = client;
      if (player?.isSeated && program.match.ships[player.slot].status === Status.free) {
        player.isSeated = false;
        this.drop(client, 'ejected by vote');
      }
    }
  }

  private step(): void {
    this.session.step(1);
    this.hooks.afterTick?.();
    if (this.clients.size === 0) return;
    const view = serverView(this.program);
    const facts = factsOf(view);
    for (const { connection, player } of this.clients) {
      if (player) connection.send(player.report(view, facts));
      connection.flush();
    }
  }

  private serveClient(client: Client): void {
    const { connection } = client;
    const { tick } = this.session;
    try {
      if (!connection.fault) this.takeTurn(client);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      connection.fault = error.message;
    }
    if (!this.clients.has(client)) return;
    if (!connection.hasBacklog) client.fluentAt = tick;
    const isOverdue = client.player?.name === undefined && tick - client.arrivedAt >= LOGIN_TICKS;
    if (connection.fault) this.drop(client, connection.fault);
    else if (connection.hasEnded) this.drop(client, 'the connection was lost');
    else if (isOverdue) this.drop(client, 'no login in time');
    else if (tick - client.fluentAt >= PATIENCE_TICKS) this.drop(client, 'a packet was left unfinished for a minute');
  }

  /** What does not fit into this turn waits for the next. */
  private takeTurn(client: Client): void {
    for (let taken = 0; taken < PACKETS_A_TICK; taken++) {
      const packet = client.connection.next();
      if (!packet) return;
      client.fluentAt = this.session.tick;
      client.player ??= this.findPlace();
      const { player } = client;
      if (!player || packet.is === 'goodbye') {
        if (!player) client.connection.send(gameIsFull());
        this.dismiss(client, player ? 'left' : 'turned away: the game is full');
        return;
      }
      const wasLoggedIn = player.name !== undefined;
      player.hear(packet);
      if (!wasLoggedIn && player.name !== undefined) this.log(client, 'logged in');
      if (LAST_OF_A_TURN.includes(packet.is)) return;
    }
  }

  private playerIn(slot: number): Player | undefined {
    return [...this.clients].find(({ player }) => player?.slot === slot)?.player;
  }

  /** An empty place if there is one, or else the last bot's. */
  private findPlace(): Player | undefined {
    const open = this.program.match.ships.slice(0, SKATER_SLOTS).filter(({ slot }) => !this.playerIn(slot));
    const place = open.find(({ status }) => status === Status.free) ?? open.at(-1);
    return place && new Player(this.session, place.slot);
  }

  private drop(client: Client, reason: string): void {
    client.connection.send(encode('warning', { text: `Disconnected: ${reason}.` }));
    this.dismiss(client, `dropped: ${reason}`);
  }

  private dismiss(client: Client, news: string): void {
    this.log(client, news);
    if (client.player?.isSeated) client.player.vacate();
    client.connection.close();
    this.clients.delete(client);
  }

  private log({ connection, player }: Client, news: string): void {
    const who = [connection.address, player && `slot ${player.slot}`, JSON.stringify(player?.name)];
    this.hooks.log(`tick ${this.session.tick}: ${who.filter(Boolean).join(' ')} ${news}`);
  }
}
