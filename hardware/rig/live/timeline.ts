// A run that can be wound to any tick: its input on a tape, with keyframes along the way.

import type { Digests } from '../base/digest';
import { countWhile } from '../base/sorted';
import { type Input, trackKeys } from '../contract/machine';
import type { Session, Snapshot } from '../run/session';

export interface TimedInput {
  readonly tick: number;
  readonly input: Input;
}

/** A point in a run. Several may share a tick, since input takes no time. */
export interface Place {
  readonly tick: number;
  /** How much of the tape has been given. */
  readonly given: number;
}

interface Keyframe extends Place {
  readonly snapshot: Snapshot;
}

const FIRST_INTERVAL = 64;
/** Beyond these, every other one goes and the interval doubles. */
const MOST_KEYFRAMES = 64;

export class Timeline {
  /** A pilot's input is not on it. */
  tape: TimedInput[] = [];
  end: number;
  private given = 0;
  private keyframes: readonly Keyframe[];

  /** It cannot be wound to before the session's present tick. `interval` is between its first keyframes. */
  constructor(
    readonly session: Session,
    private interval: number = FIRST_INTERVAL,
  ) {
    this.end = session.tick;
    this.keyframes = [this.keyframe()];
  }

  get tick(): number {
    return this.session.tick;
  }

  get here(): Place {
    return this.placeAt(this.tick);
  }

  get last(): Place {
    return { tick: this.end, given: this.tape.length };
  }

  /** The keys that are down if the run goes on from here. */
  keysDown(): Set<string> {
    const down = new Set<string>();
    trackKeys(
      down,
      this.tape.slice(0, this.here.given).map(({ input }) => input),
    );
    return down;
  }

  /** Plays one new tick. The timeline must be at its end. */
  extend(inputs: readonly Input[]): void {
    for (const input of inputs) this.tape.push({ tick: this.tick, input });
    this.playTo({ tick: this.tick + 1, given: this.tape.length });
    this.noteEnd();
  }

  /** Tapes what something else does with the session. `runTo` goes up to a tick, and says whether there is more. */
  follow(runTo: (tick: number) => boolean): void {
    const { session, tape } = this;
    session.onInput = (input, isPiloted) => {
      if (!isPiloted) this.given = tape.push({ tick: session.tick, input });
    };
    try {
      while (runTo(this.tick + this.interval)) this.noteEnd();
      this.noteEnd();
    } finally {
      session.onInput = undefined;
    }
  }

  seek(wanted: number): void {
    const place = this.placeAt(Math.max(this.keyframes[0].tick, Math.min(this.end, wanted)));
    const keyframe = this.keyframesUpTo(place).at(-1) as Keyframe;
    // The very next tick is always played, since a player may be watching its refreshes.
    if (place.tick < this.tick || place.given < this.given || keyframe.tick > this.tick + 1) this.restore(keyframe);
    this.playTo(place);
  }

  /** Makes the next `seek` start from a keyframe, since the session has been broken off within a tick. */
  abandonTick(): void {
    this.restore(this.keyframesUpTo({ tick: this.tick - 1, given: this.given }).at(-1) as Keyframe);
  }

  /** Makes the present tick quick to come back to. */
  addKeyframe(): void {
    const earlier = this.keyframesUpTo(this.here);
    this.keyframes = this.keyframes.toSpliced(earlier.length, 0, this.keyframe());
  }

  /** The latest tick before this one that costs nothing to go to. */
  keyframeBefore(tick: number): number {
    return (this.keyframes.findLast((keyframe) => keyframe.tick < tick) ?? this.keyframes[0]).tick;
  }

  /** Looks at the session as it is at the end, and comes back. */
  atEnd<T>(look: (session: Session) => T): T {
    const { tick } = this;
    this.seek(this.end);
    const seen = look(this.session);
    this.seek(tick);
    return seen;
  }

  /** Goes back to a tick, and makes that the end. */
  cutAt(tick: number): void {
    this.seek(tick);
    const { here } = this;
    this.tape = this.tape.slice(0, here.given);
    this.keyframes = this.keyframesUpTo(here);
    this.end = here.tick;
  }

  /** A timeline for another session with the same options, which is this one up to a place and stands there. */
  branch(session: Session, place: Place): Timeline {
    const branch = new Timeline(session);
    branch.tape = this.tape.slice(0, place.given);
    branch.keyframes = this.keyframesUpTo(place);
    branch.interval = this.interval;
    branch.end = place.tick;
    branch.restore(branch.keyframes.at(-1) as Keyframe);
    branch.playTo(place);
    return branch;
  }

  /** The digests after these inputs, a tick for each group. The timeline stays as it is. */
  digestsAfter(beats: readonly (readonly Input[])[]): Digests {
    const { session } = this;
    const before = session.snapshot();
    for (const inputs of beats) {
      for (const input of inputs) session.input(input);
      session.step(1);
    }
    const digests = session.digests();
    session.restore(before);
    return digests;
  }

  /** A tick's own input is still to come, but at the end, where no tick follows it. */
  private placeAt(tick: number): Place {
    return tick === this.end ? this.last : { tick, given: countWhile(this.tape, (entry) => entry.tick < tick) };
  }

  private playTo({ tick, given }: Place): void {
    const { session, tape } = this;
    for (; this.given < given; this.given++) {
      session.step(tape[this.given].tick - session.tick);
      session.input(tape[this.given].input);
    }
    session.step(tick - session.tick);
  }

  private noteEnd(): void {
    this.end = this.tick;
    if (this.end < (this.keyframes.at(-1) as Keyframe).tick + this.interval) return;
    this.keyframes = [...this.keyframes, this.keyframe()];
    if (this.keyframes.length <= MOST_KEYFRAMES) return;
    this.keyframes = this.keyframes.filter((_, at) => at % 2 === 0);
    this.interval *= 2;
  }

  private keyframe(): Keyframe {
    return { tick: this.tick, given: this.given, snapshot: this.session.snapshot() };
  }

  private keyframesUpTo(place: Place): Keyframe[] {
    return this.keyframes.filter(({ tick, given }) => tick <= place.tick && given <= place.given);
  }

  private restore({ snapshot, given }: Keyframe): void {
    this.session.restore(snapshot);
    this.given = given;
  }
}
