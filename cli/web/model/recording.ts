// New ticks at the end of a run. Their statements keep exact time and their checks hold, so none need be played again.
import type { Input } from '../../../hardware/rig/contract/machine';
import type { Place } from '../../../hardware/rig/live/timeline';
import { Recorder } from '../../../hardware/rig/record/recorder';
import { parseStatement, type Statement, ticksOf } from '../../../hardware/rig/reel/statement';
import { linesIn, splitStatement } from '../../../hardware/rig/reel/words';
import type { GameEvent } from '../../../hardware/rig/run/events';
import { type Patch, patchBetween } from '../documents/patch';
import { type Cue, cueOf, type Run } from './run';
import { missingEnding, textLike } from './splice';

function inputsIn(statement: Statement): number {
  if (statement.kind === 'input') return statement.inputs.length;
  if (statement.kind !== 'gestures') return 0;
  return statement.gestures.reduce((sum, { beats, times }) => sum + beats.flat().length * times, 0);
}

export class Recording {
  private readonly recorder: Recorder;
  /** These three are of the lines that will not change any more. */
  private readonly lines: string[];
  private readonly cues: Cue[];
  private end: Place;
  private readonly events: GameEvent[];
  /** The text as it was last taken, in its two parts, and what has settled since. */
  private taken: { readonly settled: string; readonly tail: string };
  private fresh: string;

  /** The run's timeline must be at its end. */
  constructor(
    private readonly base: Run,
    onEvent: (event: string) => void,
  ) {
    const { timeline, reel, lines, cues } = base;
    const { session } = timeline;
    this.lines = [...lines];
    this.cues = [...cues];
    this.end = timeline.last;
    this.taken = { settled: base.text, tail: '' };
    this.fresh = missingEnding(base.text);
    this.events = [...base.events];
    this.recorder = new Recorder(session, undefined, reel.version);
    this.recorder.startHere();
    // The pilot stays in the header, so its input is left out.
    const hear = session.onInput;
    session.onInput = (input, isPiloted) => isPiloted || hear?.(input, false);
    session.onEvent = (event, args, tick) => {
      this.events.push({ tick, event, args });
      onEvent(event);
    };
  }

  /** Records one tick. */
  extend(inputs: readonly Input[]): void {
    this.base.timeline.extend(inputs);
    this.orCrash(() => this.recorder.afterTick());
    const lines = linesIn(this.recorder.takeSettled());
    if (lines.length === 0) return;
    const { cues, end } = this.cuesOf(lines);
    this.fresh += textLike(this.base.text, lines);
    this.lines.push(...lines);
    this.cues.push(...cues);
    this.end = end;
  }

  /** The whole reel up to this tick, and how it differs from when it was last taken. Call only after a tick. */
  takeText(): { text: string; patch: Patch } {
    const { taken, fresh } = this;
    const tail = textLike(this.base.text, this.tail());
    this.taken = { settled: taken.settled + fresh, tail };
    this.fresh = '';
    // A program that never rests has a long tail, most of which stays as it was.
    const patch = patchBetween(taken.tail, fresh + tail);
    return { text: this.taken.settled + tail, patch: { ...patch, at: taken.settled.length + patch.at } };
  }

  /** The run of the text that has just been taken. */
  run(text: string): Run {
    const tail = linesIn(this.taken.tail);
    const cues = this.cues.concat(this.cuesOf(tail).cues);
    return { ...this.base, text, lines: this.lines.concat(tail), cues, events: [...this.events] };
  }

  stop(): void {
    const { session } = this.base.timeline;
    session.onInput = undefined;
    session.onEvent = undefined;
  }

  /** A user's own ROM may throw when it is asked for its state. A recorder asks a run that has stopped for none. */
  private orCrash<T>(write: () => T): T {
    try {
      return write();
    } catch (error) {
      this.base.timeline.session.stopFor(error);
      return write();
    }
  }

  private tail(): string[] {
    return linesIn(this.orCrash(() => this.recorder.tail()));
  }

  /** For lines that follow the settled ones. */
  private cuesOf(lines: readonly string[]): { cues: Cue[]; end: Place } {
    const { reel, timeline } = this.base;
    let { end } = this;
    const cues = lines.map((line, at) => {
      const statement = parseStatement(...splitStatement(line), reel.rom);
      const cue = cueOf({ line: this.lines.length + at + 1, statement, text: line }, end);
      // A recorder writes such a wait at the tick that ends it.
      const tick = statement.kind === 'until' ? timeline.tick : end.tick + ticksOf(statement);
      end = { tick, given: end.given + inputsIn(statement) };
      return cue;
    });
    return { cues, end };
  }
}
