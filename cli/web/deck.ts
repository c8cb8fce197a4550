// The transport: whether the timeline stands, replays its tape, or takes new input.
import { ticksPerSecond } from '../../hardware/rig/machine';
import { HostKeyboard } from '../live/host-keys';
import { InputQueue } from '../live/input-queue';
import { Pacer } from '../live/pacer';
import { runDue } from '../live/turns';
import type { Timeline } from './timeline';

export class Deck {
  mode: 'paused' | 'replaying' | 'live' = 'paused';
  readonly queue: InputQueue;
  readonly keyboard: HostKeyboard;
  private readonly pacer: Pacer;

  constructor(readonly timeline: Timeline) {
    const { rom, program } = timeline.session;
    this.queue = new InputQueue(program.idle !== undefined);
    this.keyboard = new HostKeyboard(rom.machine, this.queue);
    this.pacer = new Pacer(ticksPerSecond(rom.machine));
  }

  run(now: number): void {
    const { timeline, queue } = this;
    const due = this.pacer.due(now);
    if (this.mode === 'live') runDue(due, timeline.session.program, queue, () => timeline.extend(queue.take()));
    else if (this.mode === 'replaying') timeline.seek(timeline.tick + due);
    if (this.mode === 'replaying' ? timeline.tick === timeline.end : timeline.session.program.finished?.())
      this.pause();
  }

  /**
   * Call before giving input; it says whether to. Whatever came after this tick is dropped, so a replay must be paused
   * first, or a stray key would cut it short.
   */
  takeOver(): boolean {
    if (this.mode !== 'paused') return this.mode === 'live';
    this.keyboard.releaseAll();
    this.queue.startOver(this.timeline.cut());
    this.mode = 'live';
    return true;
  }

  pause(): void {
    this.mode = 'paused';
  }

  toggle(): void {
    if (this.mode !== 'paused') this.pause();
    else if (this.timeline.tick < this.timeline.end) this.mode = 'replaying';
    else this.takeOver();
  }

  seek(tick: number): void {
    this.pause();
    this.timeline.seek(tick);
  }

  stepForward(): void {
    this.pause();
    this.timeline.forward();
  }
}
