// The one contract between a game and everything else. Commands, reels and players all derive from it.
import type { Input, Machine, Model } from './machine';
import type { Options, Values } from './options';
import type { Stateful } from './snapshot';

export type Json = string | number | boolean | null | readonly Json[] | { readonly [name: string]: Json | undefined };
export type ProbeValue = number | string;

/** Reports that something happened, for `expect event`. It never affects the game. */
export type Report = (event: string, ...args: ProbeValue[]) => void;

/** The parts of a file that a run depends on, in the order of first use. */
export interface Usage {
  readonly used: readonly Json[];
  /** What a run that got further would have used next. With it, a run that stops short does not blame the file. */
  readonly ahead?: Iterable<Json>;
}

/** A game that is running on a machine. */
export interface Program extends Stateful {
  /** Reads the input devices, runs the rules and updates display memory. */
  tick(): void;
  /** The game's state in its canonical form. The GAME digest is taken over this JSON, so its fields are frozen. */
  describe(): Json;
  /** For `pin`: what has been used of the file that this option names. The default is all of its parsed content. */
  usage?(option: string): Usage | undefined;
  /** The text on show, if the machine has no text of its own. */
  text?(): readonly string[];
  /** A line for a player to show beside the screen, such as the level's title. It may hold users' text. */
  caption?(): string;
  /** For a game of turns: whether nothing will happen until there is input. A live player then stops the clock. */
  idle?(): boolean;
  /** Whether the game has quit, so that a player should close. Ticks must still be harmless. */
  finished?(): boolean;
  /** The bytes that a peer should get if the player closes now. */
  farewell?(): string;
  /** What should last between runs: the contents to give each of these file options next time. */
  keep?(): Readonly<Record<string, string>>;
  /** Gives kernel instances back for reuse. */
  dispose?(): void;
}

export interface Probe<P> {
  readonly help: string;
  /** The words that it can give, if it gives one of a few. */
  readonly values?: readonly string[];
  read(program: P): ProbeValue;
}

/** A player outside the machine, such as a bot. It may look at the game, but acts through ordinary input. */
export interface Pilot extends Stateful {
  /** Called before every tick. */
  act(send: (input: Input) => void): void;
  dispose?(): void;
}

export interface Hint {
  readonly message: string;
  /** Keys to press on the player's behalf, in order. */
  readonly keys?: readonly string[];
}

export interface Control {
  /** The machine's keys, by name. */
  readonly keys: readonly string[];
  readonly does: string;
}

/** How to stand in for held keys in a terminal that reports no releases. */
export interface Latching<P> {
  /** Pairs of opposite keys. One stays down until the other, or `stop`, is pressed. */
  readonly axes: readonly (readonly [string, string])[];
  readonly stop: string;
  /** Keys that hold a chord down for a few ticks. */
  readonly bursts: Readonly<Record<string, readonly string[]>>;
  /** A key that each press switches on or off, and that any burst switches off. */
  readonly toggle: string;
  /** False at a prompt or in a pause, where keys are plain taps and none stays down. */
  applies(program: P): boolean;
}

/** A one-letter flag of the original program: it sets options, or asks something of the player. */
export interface ShortFlag {
  readonly help: string;
  readonly set?: Readonly<Record<string, string>>;
  readonly asks?: 'version' | 'plain-keyboard';
}

export interface Rom<M extends Machine = Machine, O extends Options = Options, P extends Program = Program> {
  readonly name: string;
  readonly summary: string;
  readonly machine: Model<M>;
  readonly options: O;
  readonly probes: Readonly<Record<string, Probe<P>>>;
  /** Each event's name, and what it and its arguments mean. */
  readonly events?: Readonly<Record<string, string>>;
  /** Statements that hold after every tick, whatever the input. */
  readonly invariants?: Readonly<Record<string, (program: P) => boolean>>;
  readonly controls: readonly Control[];
  /** Sets the machine up and draws the first frame. Throws a `SyntaxError` if the options do not go together. */
  boot(machine: M, options: Values<O>, report: Report): P;

  pilot?(program: P, options: Values<O>): Pilot | undefined;
  /** Advice for a live player, worked out within a fixed budget. It changes nothing. */
  hint?(program: P): Hint;
  /** One random reel statement for the fuzzer, beyond what the controls offer. `pick(n)` is from 0 to n - 1. */
  randomStatement?(pick: (below: number) => number): string;
  /** Turns other programs' recordings into reels, by file ending in lower case. */
  readonly importers?: Readonly<Record<string, (bytes: Uint8Array) => string>>;
  /** Options that suit a person better than the defaults do, such as opponents. The players start from them. */
  readonly liveSettings?: Readonly<Record<string, string>>;
  readonly latching?: Latching<P>;
  /** The original's own command line: its flags by letter, and the option that a bare argument sets. */
  readonly commandLine?: { readonly flags: Readonly<Record<string, ShortFlag>>; readonly argument?: string };
}

/** Checks a ROM's parts against each other, then forgets their types so that all ROMs fit one list. */
export function defineRom<M extends Machine, O extends Options, P extends Program>(rom: Rom<M, O, P>): Rom {
  return rom as unknown as Rom;
}
