// Judges whether a program is waiting for a key, or for the mouse. It is if it is blocked in INT 16h. It also is if it polls
// in quick succession, or in tick after tick as an animated prompt does, with no output or file access in between.

/** In the processor's clocks, so that the judgement does not depend on its speed. */
const LONGEST_GAP = 8192;
const POLLS_IN_A_RUN = 16;

export class InputWatch {
  /** `polls` were in this tick, and `earlierPolls` in the last. All of the counts are since the program last did any work. */
  readonly state = { isBlocked: false, polls: 0, earlierPolls: 0, run: 0, polledAt: 0, isWaiting: false };

  noteBlocked(): void {
    this.state.isBlocked = true;
  }

  /** Several are evenly spaced, from the one before them until now. */
  noteEmptyPolls(now: number, count = 1): void {
    const { state } = this;
    state.run = now - state.polledAt <= count * LONGEST_GAP ? Math.min(state.run + count, POLLS_IN_A_RUN) : 0;
    state.polledAt = now;
    state.polls += count;
  }

  noteWork(): void {
    const { state } = this;
    state.isBlocked = false;
    state.polls = state.earlierPolls = state.run = 0;
  }

  /** `ownsKeyboard` is true if the program has hooked INT 9, and so has no need to poll. */
  endTick(now: number, isIdle: boolean, ownsKeyboard: boolean): void {
    const { state } = this;
    const isPollingHard = state.run === POLLS_IN_A_RUN && now - state.polledAt <= LONGEST_GAP;
    const keepsPolling = state.polls > 0 && (state.earlierPolls > 0 || (isIdle && state.polls > 1));
    state.isWaiting = state.isBlocked || isPollingHard || keepsPolling || (isIdle && ownsKeyboard);
    state.isBlocked &&= isIdle;
    state.earlierPolls = state.polls;
    state.polls = 0;
  }
}
