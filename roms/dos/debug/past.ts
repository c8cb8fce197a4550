// Finds steps anywhere in a run, by running it again. Only the ticks that may have one are stepped through; the rest run
// as translated code.

import { type AddressRange, meets, type Observer } from '../../../hardware/pc/x86/observer';
import type { Processor } from '../../../hardware/pc/x86/processor';
import { isSameBytes } from '../../../hardware/rig/base/differences';
import { Stop } from '../../../hardware/rig/contract/stop';
import type { Timeline } from '../../../hardware/rig/live/timeline';
import type { PcProgram } from '../pc-program';
import { linearOf } from './location';
import { type Moment, type Step, StepRecorder } from './steps';

/** With neither, every step of the program's own. */
export interface Query {
  /** Only the steps that write here. */
  readonly writes?: AddressRange;
  /** Only the instructions that start here. */
  readonly at?: readonly AddressRange[];
}

/** The ticks after `from`, up to `to`. */
interface Span {
  readonly from: number;
  readonly to: number;
}

/** A program that waits runs a few instructions a tick, so ticks are stepped through in spans of at least so many. */
const INSTRUCTIONS_A_SPAN = 10_000;
const NEAR_TICKS = 16;
/** In ticks. Going forward, no more than this is looked over before its steps are. */
const LONGEST_SURVEY = 256;
const BREAK_OFF = new Stop('input', 'broken off by the debugger');

export const endOfTick = (tick: number): Moment => ({ tick, time: Number.POSITIVE_INFINITY });

function matches({ writes, at }: Query, step: Step): boolean {
  if (writes) return step.watched !== undefined;
  if (at) return step.kind === 'instruction' && at.some((range) => meets(range, linearOf(step), linearOf(step) + 1));
  return step.kind === 'instruction' || (step.kind === 'call' && step.after !== undefined);
}

/** It winds the timeline to wherever it needs. */
export class Past {
  readonly program: PcProgram;
  private readonly processor: Processor;
  private isBrokenOff = false;

  constructor(readonly timeline: Timeline) {
    this.program = timeline.session.program as PcProgram;
    this.processor = this.program.machine.processor;
  }

  /** The latest so many before a moment, in the order in which they ran. None is from before `firstTick`. */
  stepsBefore({ tick, time }: Moment, count: number, query: Query = {}, firstTick = 1): Step[] {
    let found: Step[] = [];
    for (const spans of this.spansBefore(Math.min(tick, this.timeline.end), Math.max(0, firstTick - 1), query)) {
      const wanted = count - found.length;
      const latest: Step[] = [];
      for (const span of spans) {
        this.trace(span, query, (step) => {
          if (step.time < time && latest.push(step) >= 2 * wanted) latest.splice(0, wanted);
        });
      }
      found = latest.slice(-wanted).concat(found);
      if (found.length === count) break;
    }
    return found;
  }

  stepAfter({ tick, time }: Moment, query: Query = {}): Step | undefined {
    let found: Step | undefined;
    for (const span of this.spansAfter(Math.max(0, tick - 1), this.timeline.end, query)) {
      this.trace(span, query, (step) => {
        if (step.time > time) found ??= step;
      });
      if (found) break;
    }
    return found;
  }

  /** Tells of every step in these ticks. It yields now and then, and keeps nothing. */
  *eachStep(firstTick: number, lastTick: number, query: Query, hear: (step: Step) => void): Generator<void> {
    for (const span of this.spansAfter(Math.max(0, firstTick - 1), Math.min(lastTick, this.timeline.end), query))
      yield this.trace(span, query, hear);
  }

  /** Leaves the machine just before a step, to be looked at. It goes on from there by running the tick again. */
  standAt({ tick, time }: Moment): void {
    const breakOff = (now: number): void => {
      if (now >= time) throw BREAK_OFF;
    };
    this.record({ from: tick - 1, to: tick }, new StepRecorder(this.program, () => {}, undefined, breakOff));
    this.isBrokenOff = this.timeline.session.stop === BREAK_OFF;
  }

  seek(tick: number): void {
    const { timeline } = this;
    const isFarBack = tick < timeline.tick && tick - timeline.keyframeBefore(tick + 1) > 2 * NEAR_TICKS;
    if (this.isBrokenOff) timeline.abandonTick();
    this.isBrokenOff = false;
    // The next question is likely to be about these ticks too.
    if (isFarBack) {
      timeline.seek(tick - NEAR_TICKS);
      timeline.addKeyframe();
    }
    timeline.seek(tick);
  }

  /** Runs some ticks with an observer. `each` is given the number of each, and a function that runs it. */
  observe({ from, to }: Span, observer: Observer | undefined, each: (tick: number, run: () => void) => void): void {
    this.seek(from);
    this.processor.observe(observer);
    for (let tick = from + 1; tick <= to; tick++) each(tick, () => this.timeline.seek(tick));
    this.processor.observe(undefined);
  }

  private trace(span: Span, query: Query, hear: (step: Step) => void): void {
    this.record(span, new StepRecorder(this.program, (step) => matches(query, step) && hear(step), query.writes));
  }

  private record(span: Span, recorder: StepRecorder): void {
    this.observe(span, recorder, (tick, run) => {
      recorder.beginTick(tick);
      run();
      recorder.endTick(this.timeline.session.stop !== undefined);
    });
  }

  /** From the latest back, in groups that double. The last tick is the likeliest, and is not looked over first. */
  private *spansBefore(end: number, start: number, query: Query): Generator<Span[]> {
    if (end > start) yield [{ from: end - 1, to: end }];
    for (let to = end - 1; to > start; ) {
      const from = Math.max(start, this.timeline.keyframeBefore(to));
      const spans = this.survey({ from, to }, query);
      for (let size = 1; spans.length > 0; size *= 2) yield spans.splice(-size);
      to = from;
    }
  }

  private *spansAfter(start: number, end: number, query: Query): Generator<Span> {
    for (let from = start, ticks = 1; from < end; from += ticks, ticks = Math.min(2 * ticks, LONGEST_SURVEY))
      yield* this.survey({ from, to: Math.min(end, from + ticks) }, query);
  }

  /** The parts of a span that may have a step that is asked for. */
  private survey(span: Span, { writes, at }: Query): Span[] {
    const { processor } = this;
    const spans: Span[] = [];
    if (!writes && !at) {
      let from = span.from;
      let begun: number | undefined;
      this.observe(span, undefined, (to, run) => {
        begun ??= processor.instructions;
        run();
        if (processor.instructions - begun < INSTRUCTIONS_A_SPAN && to < span.to) return;
        spans.push({ from, to });
        from = to;
        begun = undefined;
      });
      return spans;
    }
    let isHit = false;
    const hit = (): void => {
      isHit = true;
    };
    const read = (): Uint8Array => processor.memory.read(writes?.start ?? 0, writes ? writes.end - writes.start : 0);
    this.observe(span, { traced: at, watched: writes && [writes], beforeStep: hit, beforeStore: hit }, (to, run) => {
      const before = read().slice();
      isHit = false;
      run();
      if (isHit || !isSameBytes(before, read())) spans.push({ from: to - 1, to });
    });
    return spans;
  }
}
