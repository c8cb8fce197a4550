// Tells the clocks that a program spends waiting for a key from those of its work. It waits while it is blocked in INT 16h,
// and while it polls in a short loop until a key comes. With INT 9 hooked, it waits while it is halted or in an idle loop.
// Left out: a loop that watches a flag is work until the processor next looks for idle loops, which is up to a tick.

import type { Processor } from '../x86/processor';

interface Gap {
  instructions: number;
  clocks: number;
}

/** The most from one poll to the next, with the firmware's own part. A poll through DOS takes two thirds of the clocks. */
const BETWEEN_POLLS: Gap = { instructions: 48, clocks: 1400 };
/** What each interrupt of a device may add to that. */
const AN_INTERRUPT: Gap = { instructions: 40, clocks: 1200 };
/** A handler that keeps a blocked program awake for longer is at work, and may never come back. */
const WHILE_BLOCKED: Gap = { instructions: 50_000, clocks: 50_000 };
const NO_GAP: Gap = { instructions: -1, clocks: -1 };

export class WaitMeter {
  readonly state = {
    waited: 0,
    /** The latest part of that, which was polling. It was work after all if the program goes on with no key. */
    doubtful: 0,
    /** The time and the count of instructions when it was last seen to wait. */
    seenAt: 0,
    seenAfter: 0,
    /** How long after that it still waits. */
    gap: { ...NO_GAP },
    /** A round of the idle loop that it polls in, if it is known to be in one. */
    round: { instructions: 0, clocks: 0 },
    /** Whether it had been waiting until then, too. One poll by itself proves nothing. */
    wasWaiting: false,
    isBlocked: false,
    hasEnded: false,
    markedAt: 0,
    workAtMark: 0,
  };
  /** For a profile: the times at which each wait has begun and ended, in turn. It is no part of the state. */
  log?: number[];

  constructor(private readonly processor: Processor) {}

  private get isWaiting(): boolean {
    return this.stillWaits(this.processor.now, this.processor.instructions);
  }

  get hasBeenWaiting(): boolean {
    return this.isWaiting && (this.state.isBlocked || this.state.wasWaiting);
  }

  /** Of work, since the mark. */
  get clocks(): number {
    const { waited, seenAt, workAtMark } = this.state;
    return (this.isWaiting ? seenAt : this.processor.now) - waited - workAtMark;
  }

  mark(): void {
    const { state } = this;
    this.settle();
    state.markedAt = this.processor.now;
    state.workAtMark = state.markedAt - state.waited;
  }

  /** Takes a wait that is under way for one, however it will end. */
  settle(): void {
    const { state } = this;
    state.doubtful = 0;
    if (!this.isWaiting) return;
    state.gap.clocks -= this.processor.now - state.seenAt;
    this.countFrom(state.seenAt, this.processor.now);
  }

  noteInterrupt(): void {
    if (!this.isWaiting) return;
    this.state.gap.instructions += AN_INTERRUPT.instructions;
    this.state.gap.clocks += AN_INTERRUPT.clocks;
  }

  /** At this time, and after so many instructions. Several are evenly spaced, from the one before them. */
  noteEmptyPolls(now: number, instructions: number, count: number): void {
    const { state } = this;
    const { seenAt, seenAfter } = state;
    const goesOn = this.stillWaits(seenAt + (now - seenAt) / count, seenAfter + (instructions - seenAfter) / count);
    const from = goesOn ? state.seenAt : now;
    state.isBlocked &&= goesOn;
    if (!state.isBlocked) state.doubtful += now - from;
    this.see(from, now, instructions);
  }

  noteBlocked(): void {
    const { state } = this;
    if (state.isBlocked && this.isWaiting) return;
    this.noteWork();
    state.isBlocked = true;
    const { now, instructions } = this.processor;
    this.see(now, now, instructions);
  }

  /** The program has been told that there is a key. */
  noteKey(): void {
    this.settle();
    this.noteWork();
  }

  noteWork(): void {
    const { state } = this;
    if (state.hasEnded) return;
    if (state.isBlocked) this.settle();
    if (state.doubtful > 0) this.takeBack(state.doubtful);
    state.isBlocked = false;
    state.gap.clocks = NO_GAP.clocks;
    state.round.instructions = 0;
    state.round.clocks = 0;
  }

  noteEnd(): void {
    this.noteBlocked();
    this.state.hasEnded = true;
  }

  /** The last so many clocks were spent halted, or on so many instructions in rounds of an idle loop. */
  noteRest(clocks: number, instructions: number, rounds: number, needsNoPoll: boolean): void {
    const { state, processor } = this;
    const from = processor.now - clocks;
    const goesOn = this.stillWaits(from, processor.instructions - instructions);
    const polls = rounds === 0 ? goesOn : state.seenAt > from;
    if (!polls && !needsNoPoll) return;
    state.isBlocked &&= goesOn;
    state.doubtful = 0;
    state.round.instructions = rounds === 0 ? 0 : Math.round(instructions / rounds);
    state.round.clocks = rounds === 0 ? 0 : Math.round(clocks / rounds);
    this.see(goesOn || state.seenAt > from ? state.seenAt : from, processor.now, processor.instructions);
  }

  private stillWaits(time: number, instructions: number): boolean {
    const { hasEnded, seenAt, seenAfter, gap } = this.state;
    return hasEnded || (gap.clocks >= 0 && time - seenAt <= gap.clocks && instructions - seenAfter <= gap.instructions);
  }

  /** It waits now, and has done so from then. */
  private see(from: number, now: number, instructions: number): void {
    const { state } = this;
    const usual = state.isBlocked ? WHILE_BLOCKED : BETWEEN_POLLS;
    state.wasWaiting = from < now;
    this.countFrom(from, now);
    state.seenAfter = instructions;
    state.gap.instructions = usual.instructions + 2 * state.round.instructions;
    state.gap.clocks = usual.clocks + 2 * state.round.clocks;
  }

  private countFrom(from: number, now: number): void {
    const { state, log } = this;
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
