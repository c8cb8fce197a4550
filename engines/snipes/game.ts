// The typed wrapper of the Snipes kernel.
import type { Level } from './levels';
import type { RandomState } from './seed';
import { COLUMNS, Gauge, Happening, Kind, ROWS } from './terms';

/** What `kernel/game.ts` and `kernel/inspect.ts` export, and where the ROM's module, which links them, has put their data. */
export interface GameKernel
  extends Record<'FIELD' | 'LISTING' | 'STATE_START' | 'STATE_END', { readonly value: number }> {
  readonly memory: WebAssembly.Memory;
  setLevel(features: number, hives: number, cap: number, lives: number, accuracy: number, biteMask: number): void;
  setAim(across: number, down: number, slack: number): void;
  start(a: number, b: number): void;
  playFrame(input: number): number;
  playOutLoss(): void;
  giveUp(): void;
  takesInput(): number;
  tone(withShotSounds: boolean): number;
  read(gauge: Gauge): number;
  count(kind: Kind): number;
  list(kind: Kind): void;
}

/** In the order of `Outcome`. */
export const OUTCOMES = ['playing', 'won', 'lost'] as const;

/** The happenings that end a game. */
export const DECIDED: number = (1 << Happening.Won) | (1 << Happening.Lost);

const LISTING_BYTES = 6;
const NUMBERS_LISTED: Readonly<Record<Kind, number>> = {
  [Kind.Hives]: 4,
  [Kind.Snipes]: 5,
  [Kind.Ghosts]: 6,
  [Kind.Shots]: 6,
  [Kind.Explosions]: 4,
};

export class SnipesEngine {
  /** All of the kernel's state. */
  readonly memory: Uint8Array;
  /** A character and an attribute for each cell, in reading order. */
  readonly field: Uint8Array;
  private readonly listing: Uint8Array;

  constructor(private readonly kernel: GameKernel) {
    const { buffer } = kernel.memory;
    this.memory = new Uint8Array(buffer).subarray(kernel.STATE_START.value, kernel.STATE_END.value);
    this.field = new Uint8Array(buffer, kernel.FIELD.value, 2 * COLUMNS * ROWS);
    this.listing = new Uint8Array(buffer, kernel.LISTING.value);
  }

  start({ features, hives, cap, lives, accuracy, biteMask, aim }: Level, { a, b }: RandomState): void {
    this.kernel.setLevel(features, hives, cap, lives, accuracy, biteMask);
    this.kernel.setAim(...aim);
    this.kernel.start(a, b);
  }

  /** Plays a frame of a game that is undecided. Gives a bit for each `Happening` in it. */
  playFrame(input: number): number {
    return this.kernel.playFrame(input);
  }

  /** Plays the part of a frame that follows the loss of the last life. */
  playOutLoss(): void {
    this.kernel.playOutLoss();
  }

  giveUp(): void {
    this.kernel.giveUp();
  }

  /** Whether the next frame will look at its input. */
  get takesInput(): boolean {
    return this.kernel.takesInput() !== 0;
  }

  get outcome(): (typeof OUTCOMES)[number] {
    return OUTCOMES[this.read(Gauge.Outcome)];
  }

  get random(): RandomState {
    return { a: this.read(Gauge.RandomA), b: this.read(Gauge.RandomB) };
  }

  /** The timer divisor to play after the last frame, or 0. */
  tone(withShotSounds: boolean): number {
    return this.kernel.tone(withShotSounds);
  }

  read(gauge: Gauge): number {
    return this.kernel.read(gauge);
  }

  count(kind: Kind): number {
    return this.kernel.count(kind);
  }

  /** Oldest first: each thing's x and y, then the numbers that docs/3-games/snipes.md gives for its kind. */
  list(kind: Kind): number[][] {
    this.kernel.list(kind);
    const things: number[][] = [];
    for (let at = 0, left = this.count(kind); left > 0; at += LISTING_BYTES, left--) {
      const thing: number[] = [];
      for (let number = 0; number < NUMBERS_LISTED[kind]; number++) thing.push(this.listing[at + number]);
      things.push(thing);
    }
    return things;
  }
}
