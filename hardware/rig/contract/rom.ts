// The one contract between a game and everything else. Commands, reels and players all derive from it.

import type { Json } from '../base/json';
import type { Input, Machine, Model } from './machine';
import type { Options, Values } from './options';
import type { Ending, OwnExpectation, OwnStatement, Pacing } from './own-statement';
import type { Region } from './picture';
import type { Stateful } from './snapshot';

export type ProbeValue = number | string;

/** Reports that something happened, for `expect event`. It never affects the game. */
export interface Report {
  (event: string, ...args: ProbeValue[]): void;
  /** False while nobody listens, when a busy game may save itself the reporting. */
  isHeard?(): boolean;
}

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
  /** The text on show, if the machine has no text of its own. Nothing if it cannot be read. One that reads pixels leaves the `hidden` ones out. */
  text?(hidden?: readonly Region[]): readonly string[] | undefined;
  /** What has gone wrong without stopping the run, a line each. Every failure repeats it. */
  complaints?(): readonly string[];
  /** A line for a player to show beside the screen, such as the level's title. It may hold users' text. */
  caption?(): string;
  /** Something that a live player should be told when it first applies. */
  advice?(): string | undefined;
  /** For a game of turns: whether nothing will happen until there is input. A live player then stops the clock. */
  idle?(): boolean;
  /** Whether the game has quit, so that a player should close. Ticks must still be harmless. */
  finished?(): boolean;
  /** What should last between runs: the contents to give each of these file options next time. */
  keep?(): Readonly<Record<string, string>>;
  /** All that the user's program has written to its standard output. */
  output?(): Uint8Array;
  /** The same, in Unicode. */
  outputText?(): string;
  /** The files that the user's program has made or changed, by path, with `/` between folders. */
  written?(): ReadonlyMap<string, Uint8Array>;
  /** Gives kernel instances back for reuse. */
  dispose?(): void;
}

/** What a reel compares a probe with. */
export interface Expected {
  readonly value: string;
  /** A bare word matches in any letter case, and quoted text only in its own. */
  readonly isBare: boolean;
  /** The value, or NaN if it is no number. */
  readonly number: number;
}

export interface Probe<P> {
  /** For messages, if that is not the name in lower case. */
  readonly name?: string;
  readonly help: string;
  /** What it gives. A reel is refused if it compares the probe with something that it can never be. */
  readonly type?: 'integer' | 'number' | 'text' | 'mixed';
  /** The form of its text, if that is not just any. */
  readonly pattern?: RegExp;
  /** The words that it can give, if it gives one of a few. */
  readonly values?: readonly string[];
  /** For a register or an address, which reports show in hexadecimal. */
  readonly hexDigits?: number;
  /** What it gives while it has no value yet. Then nothing holds of it but `=` with this. */
  readonly unknown?: { readonly value: number; readonly because: string };
  /** For a value that goes by more than one text: whether `=` holds. */
  equals?(program: P, expected: Expected): boolean;
  /** What `expect PROBE like FILE` is, if it has such a form. */
  like?(file: string): OwnExpectation<P>;
  read(program: P): ProbeValue;
}

/** Probes that are too many to list, such as one for each address. */
export interface ProbeFamily<P> {
  readonly help: string;
  /** Nothing if the name, which is in lower case, is not of this family. A `SyntaxError` if it is, but is wrong. */
  find(name: string, asWritten: string): Probe<P> | undefined;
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

export interface Control<P = Program> {
  /** The machine's keys, by name. */
  readonly keys: readonly string[];
  readonly does: string;
  /** For a key that cannot be taken back: what a live player asks first, if anything. Random play leaves it out. */
  asks?(program: P): string | undefined;
}

/** A one-letter flag of the original program: it sets options, or asks something of the player. */
export interface ShortFlag {
  readonly help: string;
  readonly set?: Readonly<Record<string, string>>;
  readonly asks?: 'version' | 'plain-keyboard';
}

/** The original's own command line. */
export interface CommandLine {
  /** By letter. */
  readonly flags: Readonly<Record<string, ShortFlag>>;
  /** The option that a bare argument sets. */
  readonly argument?: string;
  /** The option that it sets instead if it names a folder, and what else is then set. */
  readonly folder?: { readonly option: string; readonly set: Readonly<Record<string, string>> };
}

export interface Rom<M extends Machine = Machine, O extends Options = Options, P extends Program = Program> {
  readonly name: string;
  readonly summary: string;
  readonly machine: Model<M>;
  readonly options: O;
  readonly probes: Readonly<Record<string, Probe<P>>>;
  /** By the form of their names, such as `stack.N`. */
  readonly probeFamilies?: Readonly<Record<string, ProbeFamily<P>>>;
  /** By their keywords: one, such as `load`; or `expect` or `expect no`, and one more. */
  readonly statements?: Readonly<Record<string, OwnStatement<P>>>;
  readonly pacing?: Pacing<P>;
  readonly ending?: Ending<P>;
  /** Each event's name, and what it and its arguments mean. */
  readonly events?: Readonly<Record<string, string>>;
  /** Statements that hold after every tick, whatever the input. */
  readonly invariants?: Readonly<Record<string, (program: P) => boolean>>;
  /** What a player is to do, in a sentence. */
  readonly aim?: string;
  readonly controls: readonly Control<P>[];
  /** Sets the machine up and draws the first frame. Throws a `SyntaxError` if the options do not go together. */
  boot(machine: M, options: Values<O>, report: Report): P;

  pilot?(program: P, options: Values<O>): Pilot | undefined;
  /** Advice for a live player, worked out within a fixed budget. It changes nothing. */
  hint?(program: P): Hint;
  /** One random reel statement for the fuzzer, beyond what the controls offer. `pick(n)` is from 0 to n - 1. */
  randomStatement?(pick: (below: number) => number): string;
  /** Options that suit a person better than the defaults do, such as opponents. The players start from them. */
  readonly liveSettings?: Readonly<Record<string, string>>;
  /** For a user's program, which may want any key: a player then keeps as few for itself as it can. */
  readonly takesEveryKey?: boolean;
  readonly commandLine?: CommandLine;
}

/** Checks a ROM's parts against each other, then forgets their types so that all ROMs fit one list. */
export function defineRom<M extends Machine, O extends Options, P extends Program>(rom: Rom<M, O, P>): Rom {
  return rom as unknown as Rom;
}
