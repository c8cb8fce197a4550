// A game in real time: the reel being watched or the person's input, the peer, the recording and the saves.
import type { Playback } from '../../hardware/rig/playback';
import type { Session } from '../../hardware/rig/session';
import { HostKeyboard } from '../live/host-keys';
import { InputQueue, trackKeys } from '../live/input-queue';
import type { Store } from '../live/store';
import { runDue } from '../live/turns';
import { ReelWriter } from '../reel-writer';
import { Latch } from './latch';
import type { Link } from './link';

export interface GameSetup {
  readonly session: Session;
  /** A reel that plays first. */
  readonly playback?: Playback;
  readonly store?: Store;
  readonly link?: Link;
  readonly record?: string;
  /** Keeps the clock running while a game of turns is idle. */
  readonly keepPauses?: boolean;
}

function keysLeftDown(playback: Playback | undefined): Set<string> {
  const down = new Set<string>();
  for (const { statement } of playback?.reel.steps ?? [])
    if (statement.kind === 'input') trackKeys(down, statement.inputs);
  return down;
}

export class LiveGame {
  readonly queue: InputQueue;
  readonly keyboard: HostKeyboard;
  readonly latch?: Latch;
  private readonly writer?: ReelWriter;
  private savedAt = -1;

  constructor(readonly setup: GameSetup) {
    const { session, record } = setup;
    this.queue = new InputQueue(session.program.idle !== undefined);
    this.keyboard = new HostKeyboard(session.rom.machine, this.queue);
    this.latch = session.rom.latching && new Latch(session.rom.latching, session.program, this.queue);
    this.writer = record === undefined ? undefined : new ReelWriter(record, session);
  }

  get isWatching(): boolean {
    return this.setup.playback?.finished === false;
  }

  run(due: number): void {
    const { session, link, keepPauses } = this.setup;
    if (this.isWatching) for (let left = due; left > 0 && this.isWatching; left--) this.watchTick();
    else if (link || keepPauses) for (let left = due; left > 0; left--) this.playTick();
    else runDue(due, session.program, this.queue, () => this.playTick());
  }

  releaseAll(): void {
    this.latch?.releaseAll();
    this.keyboard.releaseAll();
  }

  save(): void {
    const { session, store } = this.setup;
    if (session.tick === this.savedAt) return;
    this.savedAt = session.tick;
    this.writer?.flush();
    store?.save();
  }

  async close(): Promise<void> {
    const { session, link, store } = this.setup;
    this.writer?.close();
    store?.save();
    link?.transmit(session.program.farewell?.() ?? '');
    await link?.close();
  }

  private watchTick(): void {
    const { session, playback } = this.setup;
    playback?.runTo(session.tick + 1);
    this.writer?.afterTick();
    if (!this.isWatching) this.queue.startOver(keysLeftDown(playback));
  }

  private playTick(): void {
    const { session, link } = this.setup;
    for (const input of [...(link?.poll() ?? []), ...this.queue.take()]) session.input(input);
    session.step(1);
    this.latch?.tick();
    this.writer?.afterTick();
    const sent = link && session.machine.takeSent?.();
    if (sent) link.transmit(sent);
  }
}
