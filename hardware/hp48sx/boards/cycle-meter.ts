// Counts the cycles of work, which are those in which the processor is awake. While the firmware waits for a key it also
// wakes for a moment now and then, to blink the cursor or to show the time, and that is no work.

/** A longer time awake is work whatever began it, as when an alarm runs a program. Showing the time takes half of this. */
const LONGEST_CHORE = 250_000;

export class CycleMeter {
  /** `chore` is the cycles since the firmware last slept to wait for a key, while they may still be no work. */
  readonly state = { work: 0, chore: 0, isWaiting: false };

  get cycles(): number {
    return this.state.work;
  }

  mark(): void {
    this.state.work = 0;
    this.state.chore = 0;
  }

  noteRun(cycles: number): void {
    const { state } = this;
    if (!state.isWaiting) state.work += cycles;
    else state.chore += cycles;
    if (state.chore > LONGEST_CHORE) this.noteSleep(false);
  }

  noteKey(): void {
    this.state.chore = 0;
    this.state.isWaiting = false;
  }

  /** A program of its own may sleep between its frames, and what it does between is work. */
  noteSleep(isForKey: boolean): void {
    const { state } = this;
    if (!isForKey) state.work += state.chore;
    state.chore = 0;
    state.isWaiting = isForKey;
  }
}
