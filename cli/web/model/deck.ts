// The transport: whether the timeline stands, replays its tape, or takes new input.

import { type Input, ticksPerSecond } from '../../../hardware/rig/contract/machine';
import { HostKeyboard } from '../../../hardware/rig/live/host-keys';
import { InputQueue } from '../../../hardware/rig/live/input-queue';
import { Pacer } from '../../../hardware/rig/live/pacer';
import { paced, runDue } from '../../../hardware/rig/live/turns';
import type { Session } from '../../../hardware/rig/run/session';
import { aidsFor } from '../../../roms/list';
import type { Draft } from './draft';

const TICKS_A_TAP = 2;

export class Deck {
  mode: 'paused' | 'replaying' | 'live' = 'paused';
  readonly queue: InputQueue;
  readonly keyboard: HostKeyboard;
  private readonly pacer: Pacer;

  constructor(readonly draft: Draft) {
    const { rom } = draft;

    // An edit gives the draft a new session.
    const current = {
      rom,
      get program(): Session['program'] {
        return draft.timeline.session.program;
      },
    };
    this.queue = new InputQueue(current.program.idle !== undefined || rom.takesEveryKey === true, current);
    this.keyboard = new HostKeyboard(current, this.queue, aidsFor(rom).latching);
    this.pacer = new Pacer(ticksPerSecond(rom.machine));
  }

  get session(): Session {
    return this.draft.timeline.session;
  }

  get isOver(): boolean {
    return this.session.stop !== undefined || (this.session.program.finished?.() ?? false);
  }

  run(now: number): void {
    const { draft, queue } = this;
    const { timeline } = draft;
    const due = this.pacer.due(now);
    const { program } = timeline.session;
    if (this.mode === 'live')
      runDue(paced(due, program, aidsFor(draft.rom)), program, queue, () => draft.extend(queue.take()));
    else if (this.mode === 'replaying') timeline.seek(timeline.tick + due);
    if (this.mode === 'replaying' ? timeline.tick === timeline.end : this.isOver) this.pause();
  }

  /**
   * Call before giving input; it says whether to. Whatever came after this tick is cut off, so a replay must be paused
   * first, or a stray key would cut it short.
   */
  takeOver(): boolean {
    if (this.mode !== 'paused' || this.isOver) return this.mode === 'live';
    this.keyboard.releaseAll();
    this.queue.startOver(this.draft.record());
    this.mode = 'live';
    return true;
  }

  /** Whether a click here would do anything. One that would not is no reason to play on. */
  heedsClick(x: number, y: number, key: string): boolean {
    if (this.mode !== 'paused') return this.mode === 'live';
    const { timeline } = this.draft;
    const point: Input = { kind: 'point', x, y };
    const change = (down: boolean): Input => ({ kind: 'key', key, down });
    const beats = [[point, change(true)], [change(false)]];
    // A press alone may lift something that its release puts back.
    return [1, 2].some(
      (ticks) => timeline.stateAfter(beats.slice(0, ticks)) !== timeline.stateAfter([[point], []].slice(0, ticks)),
    );
  }

  /** Presses the keys that the ROM's hint gives, and returns its message. Input that waits would make it out of date. */
  hint(): string {
    const { rom, program } = this.session;
    if (!rom.hint || (this.mode === 'live' && !this.queue.isEmpty)) return '';
    const { message, keys = [] } = rom.hint(program);
    if (keys.length === 0 || !this.takeOver()) return message;
    this.draft.beginTurn(keys.length * TICKS_A_TAP + Number(!this.queue.isEmpty));
    for (const key of keys) this.queue.tap([key]);
    return message;
  }

  /** Hands files to the program, in a tick each. */
  hand(files: Iterable<readonly [name: string, bytes: Uint8Array]>): void {
    this.pause();
    if (this.takeOver()) for (const [name, bytes] of files) this.draft.extend([{ kind: 'drop', name, bytes }]);
  }

  pause(): void {
    // What has been pressed but has not had its tick yet is not lost.
    while (this.mode === 'live' && !this.queue.isEmpty) this.draft.extend(this.queue.take());
    this.mode = 'paused';
    this.draft.settle();
  }

  toggle(): void {
    const { tick, end } = this.draft.timeline;
    if (this.mode !== 'paused') this.pause();
    else if (tick < end) this.mode = 'replaying';
    else this.takeOver();
  }

  seek(tick: number): void {
    this.pause();
    this.draft.timeline.seek(tick);
  }

  stepForward(): void {
    this.pause();
    const { timeline } = this.draft;
    if (timeline.tick < timeline.end) timeline.forward();
    else if (this.takeOver()) this.draft.extend(this.queue.take());
    this.pause();
  }
}
