// A game in real time: the reel being watched or the person's input, the peer, the recording and the saves.

import { trackKeys } from '../../hardware/rig/contract/machine';
import type { Playback } from '../../hardware/rig/judge/playback';
import { type Labels, labelsOf, NO_HISTORY } from '../../hardware/rig/live/history';
import { HostKeyboard } from '../../hardware/rig/live/host-keys';
import { InputQueue } from '../../hardware/rig/live/input-queue';
import type { Store } from '../../hardware/rig/live/store';
import { paced, runDue } from '../../hardware/rig/live/turns';
import type { Session } from '../../hardware/rig/run/session';
import { aidsFor } from '../../roms/list';
import type { Context } from '../host/context';
import type { Link } from '../links/link';
import { ReelWriter } from '../reels/reel-writer';
import { Latch } from './latch';
import { UndoableRun } from './undo';

export interface GameSetup {
  readonly session: Session;
  /** A reel that plays first, and its path. */
  readonly playback?: Playback;
  readonly source?: string;
  readonly store?: Store;
  readonly link?: Link;
  readonly record?: string;
  /** Keeps the clock running while a game of turns is idle. */
  readonly keepPauses?: boolean;
}

const MOST_TICKS_BEHIND = 2;
const MOST_TICKS_TO_REST = 100;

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
  private busyTicks = 0;
  /** From the first tick that the person plays. */
  private undoable?: UndoableRun;

  constructor(
    context: Context,
    readonly setup: GameSetup,
  ) {
    const { session, record } = setup;
    this.queue = new InputQueue(session.program.idle !== undefined || session.rom.takesEveryKey === true, session);
    const { latching } = aidsFor(session.rom);
    this.keyboard = new HostKeyboard(session, this.queue, latching);
    this.latch = latching && new Latch(latching, session.program, this.queue);
    this.writer = record === undefined ? undefined : new ReelWriter(context, record, session, setup.source);
  }

  get isWatching(): boolean {
    return this.setup.playback?.finished === false;
  }

  run(due: number): void {
    const { session, link, keepPauses } = this.setup;
    if (this.isWatching) for (let left = due; left > 0 && this.isWatching; left--) this.watchTick();
    else if (link || keepPauses) for (let left = due; left > 0; left--) this.playTick();
    else runDue(paced(due, session.program, aidsFor(session.rom)), session.program, this.queue, () => this.playTick());
  }

  /** At the end, what was typed just before still counts. A program that has places of rest is let come to one. */
  catchUp(): void {
    const { rom, program } = this.setup.session;
    const restingOn = rom.pacing?.restingOn;
    this.run(0);
    if (!restingOn || program.finished?.()) return;
    this.releaseAll();
    while (!this.queue.isEmpty) this.playTick();
    for (let left = MOST_TICKS_TO_REST; left > 0 && restingOn(program) === undefined; left--) this.playTick();
  }

  /** Whether input has been waiting for its turn for some time. */
  get isBehind(): boolean {
    return this.busyTicks > MOST_TICKS_BEHIND;
  }

  /** A peer would not go back with us. */
  get canUndo(): boolean {
    return !this.setup.link;
  }

  get labels(): Labels {
    return labelsOf(this.undoable?.history ?? NO_HISTORY);
  }

  /** Takes a turn back or plays it again, in the recording too. Gives its label, if there was one. */
  wind(way: 'undo' | 'redo'): string | undefined {
    while (!this.isWatching && !this.queue.isEmpty) this.playTick();
    const label = this.labels[way];
    if (!this.undoable || !label) return undefined;
    this.undoable[way]();
    this.releaseAll();
    this.queue.startOver(new Set([...keysLeftDown(this.setup.playback), ...this.undoable.timeline.keysDown()]));
    this.savedAt = -1;
    return label;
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
    const closing = link?.close(session.program);
    try {
      store?.save();
    } finally {
      this.writer?.close();
    }
    await closing;
  }

  private watchTick(): void {
    const { session, playback } = this.setup;
    playback?.runTo(session.tick + 1);
    this.writer?.afterTick();
    if (!this.isWatching) this.queue.startOver(keysLeftDown(playback));
  }

  private playTick(): void {
    const { session, link } = this.setup;
    const inputs = [...(link?.poll() ?? []), ...this.queue.take()];
    if (session.stop) return;
    this.busyTicks = this.queue.isEmpty ? 0 : this.busyTicks + 1;
    if (link) {
      for (const input of inputs) session.input(input);
      session.step(1);
      this.writer?.afterTick();
    } else {
      this.undoable ??= new UndoableRun(session, this.writer);
      this.undoable.extend(inputs, this.queue.turn);
    }
    this.latch?.tick();
    const sent = link && session.machine.takeSent?.();
    if (sent) link.transmit(sent);
  }
}
