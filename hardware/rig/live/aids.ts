// What the players do for one game beyond the contract of a ROM. Reels and commands know nothing of it.
import type { Key } from '../contract/machine';
import type { Control, Program } from '../contract/rom';

/** How to stand in for held keys in a terminal that reports no releases. */
export interface Latching<P> {
  /** Pairs of opposite keys. One stays down until the other, or `stop`, is pressed. */
  readonly axes: readonly (readonly [string, string])[];
  readonly stop: string;
  /** Keys that latch as another does, such as the keypad's for the arrows. */
  readonly synonyms?: Readonly<Record<string, string>>;
  /** Keys that hold a chord down for a few ticks. Where releases are reported, the chords' keys go by their place. */
  readonly bursts: Readonly<Record<string, readonly string[]>>;
  /** A key that each press switches on or off, and that any burst switches off. */
  readonly toggle: string;
  /** False at a prompt or in a pause, where keys are plain taps and none stays down. */
  applies(program: P): boolean;
}

export interface PlayerAids<P = Program> {
  /** A few figures to show beside the screen, if the screen has no room for them. */
  figures?(program: P): string;
  /** Whether the game is only counting down, so that a player with no peer may run the clock fast. */
  isCountingDown?(program: P): boolean;
  readonly latching?: Latching<P>;
  /** Members of its probe families to show beside the listed probes. */
  readonly moreProbes?: readonly string[];
  /** An expectation, as a hint of what to type. */
  readonly example?: string;
  /** The controls of this run, if its options may change the keys. */
  controls?(program: P): readonly Control<P>[];
  /** The machine's keys, if this run has other labels on them. */
  keys?(program: P): readonly Key[];
}
