// Tells the clocks that a program spends waiting for a key from those of its work. It waits while it is blocked in INT 16h,
// and while it polls in a short loop until a key comes. With INT 9 hooked, it waits while it is halted or in an idle loop.
// Left out: a loop that watches a flag is work until the processor next looks for idle loops, which is up to a tick.

import type { Processor } from '../x86/processor';

/** The most instructions from one poll to the next. It leaves room for the timer's and the keyboard's handlers. */
const LONGEST_GAP = 100;
const LONG_AGO = -(2 ** 31);

export class WaitMeter {
  readonly state = {
    waited: 0,
    /** The latest part of that, which was polling. It was work after all if the program goes on with no key. */
    doubtful: 0,
    /** The time and the count of instructions when it was last seen to wait. */
    seenAt: 0,
    seenAfter: LONG_AGO,
    /** The instructions in a round of the idle loop that it polls in, if it is known to be in one. */
    round: 0,
    isBlocked: false,
    hasEnded: false,
    markedAt: 0,
    workAtMark: 0,
  };
  /** For a profile: the times at which each wait has begun and ended, in turn. It is no part of the state. */
  log?: number[];

  constructor(private readonly processor: Processor) {}

  /** Of work, since the mark. */
  get clocks(): number {
    const { now, instructions } = this.processor;
    const { waited, seenAt, workAtMark } = this.state;
    return (this.stillWaitsAfter(instructions) ? seenAt : now) - waited - workAtMark;
  }

  mark(): void {
    const { state } = this;
    this.settle();
    state.markedAt = this.processor.now;
    state.workAtMark = state.markedAt - state.waited;
  }

  /** Takes a wait that is under way for one, however it will end. */
  settle(): void {
    if (this.stillWaitsAfter(this.processor.instructions)) this.countFrom(this.state.seenAt);
    this.state.doubtful = 0;
  }

  noteEmptyPoll(): void {
    const { state, processor } = this;
    const from = this.stillWaitsAfter(processor.instructions) ? state.seenAt : processor.now;
    if (!state.isBlocked) state.doubtful += processor.now - from;
    this.countFrom(from);
    state.seenAfter = processor.instructions;
  }

  noteBlocked(): void {
    const { state } = this;
    if (state.isBlocked) return;
    this.noteWork();
    state.isBlocked = true;
    state.seenAt = this.processor.now;
  }

  /** The program has been told that there is a key. */
  noteKey(): void {
    this.settle();
    this.noteWork();
  }

  noteWork(): void {
    const { state } = this;
    if (state.isBlocked) this.countFrom(state.seenAt);
    if (state.doubtful > 0) this.takeBack(state.doubtful);
    state.isBlocked = state.hasEnded;
    state.seenAfter = LONG_AGO;
    state.round = 0;
  }

  noteEnd(): void {
    this.noteBlocked();
    this.state.hasEnded = true;
  }

  /** The last so many clocks were spent halted, or on so many instructions in rounds of an idle loop. */
  noteRest(clocks: number, instructions: number, rounds: number, needsNoPoll: boolean): void {
    const { state, processor } = this;
    const from = processor.now - clocks;
    const goesOn = this.stillWaitsAfter(processor.instructions - instructions);
    const polls = rounds === 0 ? goesOn : state.seenAt > from;
    if (state.isBlocked || !(polls || needsNoPoll)) return;
    this.countFrom(goesOn ? state.seenAt : from);
    state.doubtful = 0;
    state.seenAfter = processor.instructions;
    state.round = rounds === 0 ? 0 : instructions / rounds;
  }

  private stillWaitsAfter(instructions: number): boolean {
    const { isBlocked, seenAfter, round } = this.state;
    return isBlocked || instructions - seenAfter <= LONGEST_GAP + 2 * round;
  }

  /** From then until now is waiting. */
  private countFrom(from: number): void {
    const { state, log } = this;
    const { now } = this.processor;
    state.waited += now - from;
    state.seenAt = now;
    if (!log || from === now) return;
    if (log.at(-1) === from) log[log.length - 1] = now;
    else log.push(from, now);
  }

  private takeBack(clocks: number): void {
    const { state, log } = this;
    state.waited -= clocks;
    state.doubtful = 0;
    for (let left = clocks; log && left > 0; ) {
      const [from, to] = log.splice(-2);
      if (to - from > left) log.push(from, to - left);
      left -= to - from;
    }
  }
}
