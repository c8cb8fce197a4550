// A run that can be wound to any tick: its input on a tape, with snapshots along the way.

import type { Input } from '../../../hardware/rig/contract/machine';
import { trackKeys } from '../../../hardware/rig/contract/machine';
import type { Session, Snapshot } from '../../../hardware/rig/run/session';

export interface TimedInput {
  readonly tick: number;
  readonly input: Input;
}

const FIRST_INTERVAL = 64;
const MOST_SNAPSHOTS = 256;

export class Timeline {
  /** Snapshot n is of tick n times the interval, before that tick's input. */
  private snapshots: Snapshot[];
  private interval = FIRST_INTERVAL;
  /** The first input on the tape that has not been given. */
  private next = 0;

  /** The session must be at tick 0. */
  constructor(
    readonly session: Session,
    readonly tape: TimedInput[],
    public end: number,
  ) {
    this.snapshots = [session.snapshot()];
  }

  get tick(): number {
    return this.session.tick;
  }

  /** Plays one tick from the tape, or past its end with no input. */
  forward(): void {
    const { session, tape } = this;
    for (; tape[this.next]?.tick === session.tick; this.next++) session.input(tape[this.next].input);
    session.step(1);
    this.end = Math.max(this.end, session.tick);
    if (session.tick !== this.snapshots.length * this.interval) return;
    this.snapshots.push(session.snapshot());
    if (this.snapshots.length <= MOST_SNAPSHOTS) return;
    this.snapshots = this.snapshots.filter((_, at) => at % 2 === 0);
    this.interval *= 2;
  }

  /** Plays one new tick at the end. */
  extend(inputs: readonly Input[]): void {
    for (const input of inputs) this.tape.push({ tick: this.tick, input });
    this.forward();
  }

  /** Makes this tick the end. Gives the keys that are down. */
  cut(): Set<string> {
    this.tape.length = this.next;

    this.snapshots = this.snapshots.filter(({ tick }) => tick <= this.tick);
    this.end = this.tick;
    const down = new Set<string>();
    trackKeys(
      down,
      this.tape.map(({ input }) => input),
    );
    return down;
  }

  seek(wanted: number): void {
    const tick = Math.max(0, Math.min(this.end, wanted));
    const snapshot = this.snapshots[Math.min(this.snapshots.length - 1, Math.floor(tick / this.interval))];
    if (tick < this.tick || snapshot.tick > this.tick) {
      this.session.restore(snapshot);
      this.next = this.tape.findLastIndex((entry) => entry.tick < snapshot.tick) + 1;
    }
    while (this.tick < tick) this.forward();
  }

  /** The tick just before the latest press, for undo. */
  beforeLastPress(): number {
    return this.tape.findLast(({ tick, input }) => tick < this.tick && input.kind === 'key' && input.down)?.tick ?? 0;
  }

  /** The game's state after these inputs, a tick for each group. The timeline stays as it is. */
  stateAfter(beats: readonly (readonly Input[])[]): string {
    const { session } = this;
    const before = session.snapshot();
    for (const inputs of beats) {
      for (const input of inputs) session.input(input);
      session.step(1);
    }
    const state = session.state();
    session.restore(before);
    return state;
  }
}
