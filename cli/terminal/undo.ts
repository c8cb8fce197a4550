// Undo and Redo in the terminal. They wind the timeline, and the recording with it.

import type { Input } from '../../hardware/rig/contract/machine';
import {
  afterRedo,
  afterUndo,
  type History,
  NO_HISTORY,
  nextRedo,
  nextUndo,
  withEntry,
} from '../../hardware/rig/live/history';
import { type TimedInput, Timeline } from '../../hardware/rig/live/timeline';
import type { Session } from '../../hardware/rig/run/session';
import type { ReelWriter } from '../reels/reel-writer';

interface Turn {
  /** The tick just before it. */
  readonly tick: number;
  readonly rewindRecording?: () => void;
}

export class UndoableRun {
  history: History<Turn> = NO_HISTORY;
  readonly timeline: Timeline;
  /** The run as it was before the first Undo, which Redo plays again. */
  private furthest: { readonly tape: readonly TimedInput[]; readonly end: number } = { tape: [], end: 0 };

  constructor(
    session: Session,
    private readonly writer?: ReelWriter,
  ) {
    this.timeline = new Timeline(session);
  }

  /** Plays one tick. With a label, the tick begins a turn. */
  extend(inputs: readonly Input[], label?: string): void {
    if (label) {
      const change = { tick: this.timeline.tick, rewindRecording: this.writer?.bookmark() };
      this.history = withEntry(this.history, { label, change });
    }
    this.timeline.extend(inputs);
    this.writer?.afterTick();
  }

  undo(): void {
    const entry = nextUndo(this.history);
    if (!entry) return;
    if (!nextRedo(this.history)) this.furthest = { tape: [...this.timeline.tape], end: this.timeline.end };
    this.goBefore(entry.change);
    this.history = afterUndo(this.history);
  }

  redo(): void {
    const entry = nextRedo(this.history);
    if (!entry) return;
    this.goBefore(entry.change);
    this.history = afterRedo(this.history);
    const { tape } = this.furthest;
    const end = nextRedo(this.history)?.change.tick ?? this.furthest.end;
    for (let next = this.timeline.tape.length; this.timeline.tick < end; ) {
      const inputs: Input[] = [];
      while (tape[next]?.tick === this.timeline.tick) inputs.push(tape[next++].input);
      this.extend(inputs);
    }
  }

  private goBefore({ tick, rewindRecording }: Turn): void {
    this.timeline.cutAt(tick);
    rewindRecording?.();
  }
}
