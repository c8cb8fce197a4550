// Statements that a ROM adds to reels. The parser, the shrinker and the page handle them without knowing the ROM.
import type { Input } from './machine';

/** What a statement may use while it is carried out. */
export interface Stage<P> {
  readonly program: P;
  /** It acts through ordinary input only, so that a recording or a timeline can repeat what it did. */
  give(input: Input): void;
  /** A file that the statement names. Throws a `SyntaxError` if there is none. */
  read(name: string): Uint8Array;
}

export interface OwnAction<P> {
  /** The files that it reads. They are under test, so they are not pinned. */
  readonly files?: readonly string[];
  /** What follows the last file's name in the statement, if anything does. */
  readonly suffix?: string;
  /** The ticks that it takes, less any wait for the program. They count toward a reel's limit. */
  readonly ticks?: number;
  /** Yields the ticks that must pass, within a bound of its own. Returns why it failed, if it did. */
  act(stage: Stage<P>): Generator<number, string | undefined>;
}

/** A file with this ending is ours to replace, whatever it holds. */
export const GOLDEN_ENDING = '.golden';

export const isGoldenName = (name: string): boolean => name.toLowerCase().endsWith(GOLDEN_ENDING);

export interface OwnExpectation<P> {
  /** A file that holds what is expected. An update writes `actual` there, if its name has the golden ending. */
  readonly golden?: { readonly file: string; actual(program: P): Uint8Array | undefined };
  /** For `wait until`, where `miss` would cost too much at each tick: a test of whether it holds, good for one wait. */
  watch?(program: P): () => boolean;
  /** Why it does not hold, if it does not. After its first line, the message may show what differs. */
  miss(program: P, golden?: Uint8Array): string | undefined;
}

export interface OwnStatement<P> {
  /** As in `load FILE`. */
  readonly usage: string;
  readonly help: string;
  /** Reads what follows the keywords. Throws a `SyntaxError`. */
  parse(text: string): OwnAction<P> | OwnExpectation<P>;
}

/** For software that would lose keys at a reel's pace: `press` and `type` then wait before each one. */
export interface Pacing<P> {
  isReady(program: P): boolean;
  /** How long a key is held. */
  readonly holdTicks: number;
  /** How long to wait before the line fails. */
  readonly patienceTicks: number;
  /**
   * For a program whose speed may change from build to build: a condition that holds while it stands still, such as
   * `waiting = 1`, or nothing while it is busy. Recordings wait for it, and checks are put only where there is one.
   */
  restingOn?(program: P): string | undefined;
  /** How many keys it has thrown away unseen. It never does that to a paced one. */
  keysLost?(program: P): number;
  /** The chords that type a text, in turn, where one chord a character will not do. Throws a `SyntaxError`. */
  spell?(text: string): readonly (readonly string[])[];
}

/** For a user's program, which may still be at work when a reel's input ends. */
export interface Ending<P> {
  /** A condition that holds while the program wants a key or has ended. */
  restingOn(program: P): string | undefined;
  /** How many ticks to run it for, at most. It is 0 where only input can change anything. */
  horizon(program: P): number;
}
