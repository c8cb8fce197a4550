// The typed wrapper of the ROM's kernel: the engine's game, and the screen that is composed from it.
import type { Kernel } from '#kernels/snipes';
import { SnipesEngine } from '../../engines/snipes/game';
import { levelNamed } from '../../engines/snipes/levels';
import type { Recording } from '../../engines/snipes/recording';
import { DISPLAYS, type Display } from './displays';
import { kernels } from './machine';

export class ShownGame extends SnipesEngine {
  /** What `compose` draws on: the first page of the text buffer of the kernel's VGA. */
  readonly screen: Uint8Array;
  readonly pairs: Uint32Array;

  constructor(
    private readonly display: Display,
    private readonly linked: Kernel = kernels.take(),
  ) {
    super(linked);
    this.screen = new Uint8Array(
      linked.memory.buffer,
      linked.SCREEN.value,
      2 * display.columns * linked.SCREEN_ROWS.value,
    );
    this.pairs = new Uint32Array(linked.memory.buffer, linked.PAIRS.value, 256);
  }

  /** Call after each `start`. */
  openView(level: string, isJenny: boolean): void {
    this.linked.openView(this.display.columns, this.display.width, isJenny, level.charCodeAt(0), level.charCodeAt(1));
  }

  /** Call after every frame, since the view follows the player. */
  compose(): void {
    this.linked.compose();
  }

  /** Plays a frame and composes it. Gives its happenings, and from `TONE_SHIFT` up its tone. */
  playShownFrame(input: number, withShotSounds: boolean): number {
    return this.linked.playShownFrame(input, withShotSounds ? 1 : 0);
  }

  /** The cell of the field at the view's top left. */
  get origin(): { x: number; y: number } {
    return { x: this.linked.originX(), y: this.linked.originY() };
  }

  /** Only for a game that was made with no kernel given. */
  dispose(): void {
    kernels.give(this.linked);
  }
}

/** A recorded game just after its setup, with the 1982 screen. */
export function openRecording({ level, random }: Recording): ShownGame {
  const game = new ShownGame(DISPLAYS.svgalib);
  game.start(levelNamed(level, 'dos'), random);
  game.openView(level, false);
  return game;
}
