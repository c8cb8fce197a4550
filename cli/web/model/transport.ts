// Whether the timeline stands, replays its tape, or takes new input.
import { type Input, type Machine, ticksPerSecond } from '../../../hardware/rig/contract/machine';
import type { Picture } from '../../../hardware/rig/contract/picture';
import type { Program, Rom } from '../../../hardware/rig/contract/rom';
import { HostKeyboard } from '../../../hardware/rig/live/host-keys';
import { InputQueue } from '../../../hardware/rig/live/input-queue';
import { Pacer } from '../../../hardware/rig/live/pacer';
import { Refreshes } from '../../../hardware/rig/live/refreshes';
import type { Timeline } from '../../../hardware/rig/live/timeline';
import { followHint, paced, runDue } from '../../../hardware/rig/live/turns';
import type { Session } from '../../../hardware/rig/run/session';
import { aidsFor } from '../../../roms/list';
import { MOST_TICKS } from '../documents/read-reel';
import type { OpenReel } from './open-reel';

/** Room for the input that still waits, and for a last check. */
const LAST_LIVE_TICK: number = MOST_TICKS - 100_000;

/** It is good for as long as its reel has a run. */
export class Transport {
  mode: 'paused' | 'replaying' | 'live' = 'paused';
  readonly queue: InputQueue;
  readonly keyboard: HostKeyboard;
  private readonly pacer: Pacer;
  private readonly refreshes = new Refreshes();
  private known: Timeline;

  constructor(
    private readonly open: OpenReel,
    timeline: Timeline,
  ) {
    this.known = timeline;
    const { rom, program } = timeline.session;
    this.queue = new InputQueue(program.idle !== undefined || rom.takesEveryKey === true, this);
    this.keyboard = new HostKeyboard(this, this.queue, aidsFor(rom).latching);
    this.pacer = new Pacer(ticksPerSecond(rom.machine));
  }

  /** Each change to the reel brings a new one. */
  get timeline(): Timeline {
    this.known = this.open.run?.timeline ?? this.known;
    return this.known;
  }

  get session(): Session {
    return this.timeline.session;
  }

  get rom(): Rom {
    return this.session.rom;
  }

  get machine(): Machine {
    return this.session.machine;
  }

  get program(): Program {
    return this.session.program;
  }

  get isOver(): boolean {
    const { stop, program, tick } = this.session;
    return stop !== undefined || tick >= LAST_LIVE_TICK || (program.finished?.() ?? false);
  }

  /** What to show in place of the tick's own picture, while the clock runs. */
  get refresh(): Picture | undefined {
    return this.mode === 'paused' ? undefined : this.refreshes.pictureAt(this.session, this.pacer.share);
  }

  run(now: number): void {
    const { timeline, session, program } = this;
    const due = this.pacer.due(now);
    if (this.mode === 'paused') return;
    this.refreshes.watch(session, due, () => {
      if (this.mode === 'replaying') timeline.seek(timeline.tick + due);
      else runDue(paced(due, program, aidsFor(this.rom)), program, this.queue, () => this.playTick());
    });
    if (this.mode === 'replaying' ? timeline.tick === timeline.end : this.isOver) this.pause();
  }

  /**
   * Call before a press, with its label; it says whether to give it. Whatever came after this tick is cut off, so a replay
   * must be paused first, or a stray key would cut it short.
   */
  beginTurn(label: string): boolean {
    if (this.mode === 'live') this.queue.beginTurn(label);
    else this.goLive(label);
    return this.mode === 'live';
  }

  /** Whether a click here would do anything. One that would not is no reason to play on. */
  heedsClick(x: number, y: number, key: string): boolean {
    if (this.mode !== 'paused') return this.mode === 'live';
    const point: Input = { kind: 'point', x, y };
    const change = (down: boolean): Input => ({ kind: 'key', key, down });
    const after = (beats: Input[][], ticks: number): string =>
      JSON.stringify(this.timeline.digestsAfter(beats.slice(0, ticks)));
    // A press alone may lift something that its release puts back.
    return [1, 2].some(
      (ticks) => after([[point, change(true)], [change(false)]], ticks) !== after([[point], []], ticks),
    );
  }

  /** Presses the keys that the ROM's hint gives, and returns its message. */
  hint(): string {
    return followHint(this, this.queue, (label) => this.beginTurn(label));
  }

  pause(): void {
    // What has been pressed but has not had its tick yet is not lost.
    while (this.mode === 'live' && !this.queue.isEmpty) this.playTick();
    this.mode = 'paused';
    this.refreshes.forget();
    this.open.settle();
  }

  toggle(): void {
    const { tick, end } = this.timeline;
    if (this.mode !== 'paused') this.pause();
    else if (tick < end) this.mode = 'replaying';
    else this.goLive();
  }

  seek(tick: number): void {
    this.pause();
    this.open.run?.timeline.seek(tick);
  }

  stepForward(): void {
    this.pause();
    const { tick, end } = this.timeline;
    if (tick < end) this.seek(tick + 1);
    else if (this.goLive()) this.playTick();
    this.pause();
  }

  /** Plays one new tick, with the input that is due. */
  playTick(): void {
    const inputs = this.queue.take();
    this.open.extend(inputs, this.queue.turn);
  }

  private goLive(turn?: string): boolean {
    if (this.mode !== 'paused' || this.isOver) return false;
    this.open.record(turn);
    this.keyboard.releaseAll();
    this.queue.startOver(this.timeline.keysDown());
    this.mode = 'live';
    return true;
  }
}
